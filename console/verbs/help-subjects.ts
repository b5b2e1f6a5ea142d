import type { Registry } from '../registry.ts'
import type { Verb } from '../verb.ts'

export interface HelpSubject {
  readonly name: string
  readonly about: string
  /** The most useful first. */
  readonly verbs: readonly Verb[]
}

/**
 * The first word of each built-in verb, by subject. `hud` stands for the variables such as `hud.scale`. With one more
 * subject, `help` would have to scroll on a phone.
 */
const BUILT_IN: Record<string, readonly [about: string, words: string]> = {
  time: ['Hold the game, step it and slow it', 'pause resume step speed until'],
  panels: ['Choose what the overlay shows', 'overlay overlays panel click channel physics watch unwatch'],
  profile: [
    'Find what is slow, large or failing',
    'frame doctor draws memory log hitches hitch trace budget pixel view views',
  ],
  scene: [
    'Find and look at objects',
    'tree select why viewmode freecam describe pick solo search hover actions focus unfocus culling',
  ],
  editing: [
    'Change objects while the game runs',
    'edit set hide show delete undo redo revert add duplicate props preset',
  ],
  history: [
    'Look back, replay, and stop on a condition or at a line of the source',
    'back rewind seek break breaks changes plot dump replay continue stack locals print source',
  ],
  play: [
    'Play the game from here, and test the link to its room',
    'keys mouse gamepad walk goto restart dismiss map net',
  ],
  share: ['Save pictures, and brief an agent', 'screenshot capture copy agent'],
  scripts: ['Name, bind and run lines', 'alias bind exec wait echo unalias unbind'],
  console: ['Find verbs, and change settings', 'find clear variables toggle reset help forget hud'],
}

export const firstWord = ({ name }: Verb): string => name.split(' ')[0]

/** Every verb, under one subject each. The game's come first, and a subject with no verbs is left out. */
export function helpSubjects(registry: Registry): HelpSubject[] {
  const { all } = registry
  const from = (origin: string): Verb[] => all.filter((verb) => registry.originOf(verb) === origin)
  const builtIn = from('built-in')
  const listed = Object.entries(BUILT_IN).map(([name, [about, words]]) => ({
    name,
    about,
    verbs: words.split(' ').flatMap((word) => builtIn.filter((verb) => verb.name.split(/[ .]/)[0] === word)),
  }))
  const unlisted = builtIn.filter((verb) => !listed.some(({ verbs }) => verbs.includes(verb)))
  return [
    { name: 'game', about: "This game's own verbs and variables", verbs: from('game') },
    { name: 'aliases', about: 'The lines that you have named', verbs: from('alias') },
    ...listed,
    { name: 'other', about: 'The remaining verbs', verbs: unlisted },
  ].filter(({ verbs }) => verbs.length > 0)
}
