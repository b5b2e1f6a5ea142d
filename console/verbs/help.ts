import type { PanelSwitches } from '../panel-switches.ts'
import { quote } from '../../engine/base/text.ts'
import { didYouMean } from '../../engine/base/suggest.ts'
import { describeType } from '../argument-types.ts'
import { firstSteps } from '../first-steps.ts'
import type { Prompt } from '../prompt.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import { wrapText } from '../text-cells.ts'
import type { Reply, Verb } from '../verb.ts'
import { firstWord, type HelpSubject, helpSubjects } from './help-subjects.ts'
import { helpOf } from './panel-help.ts'

/** What is left for a subject's verbs on a phone that is 360 pixels wide. */
const NAME_CELLS = 36

function listVerbs(verbs: readonly Pick<Verb, 'name' | 'usage' | 'help'>[]): Partial<Reply> {
  return {
    text: table(verbs.map(({ usage, help }) => [usage, help])),
    data: verbs.map(({ name, usage, help }) => ({ name, usage, help })),
  }
}

function explain(verb: Verb): string {
  const rows = verb.args.map((arg) => [
    `  ${arg.name}`,
    [arg.help, describeType(arg), arg.default !== undefined && `${JSON.stringify(arg.default)} if left out`]
      .filter(Boolean)
      .join('; '),
  ])
  return [verb.usage, verb.help, table(rows)].filter(Boolean).join('\n')
}

/** As many names as fit in `cells`, and an ellipsis if there are more. */
function someNames(verbs: readonly Verb[], cells: number): string {
  const names = [...new Set(verbs.map(firstWord))]
  const whole = names.join(' ')
  return whole.length <= cells ? whole : `${wrapText(whole, cells - 2)[0]} …`
}

function overview(registry: Registry): string {
  const steps = firstSteps(registry).map(([line, does]) => [`  ${line}`, does])
  const subjects = helpSubjects(registry).map(({ name, verbs }) => [
    `  ${name}`,
    someNames(verbs, name === 'game' ? 2 * NAME_CELLS - 8 : NAME_CELLS),
  ])
  return ['First steps:', table(steps), 'More: help <subject>, help <verb>, help all', table(subjects)]
    .filter(Boolean)
    .join('\n')
}

function listSubject({ name, about, verbs }: HelpSubject): string {
  return `${name}: ${about}\n${table(verbs.map(({ usage, help }) => [`  ${usage}`, help]))}`
}

/** Where a word names both a subject and a verb, the reply has both, and its data is the verb's. */
function helpOn(registry: Registry, topic: string): Partial<Reply> {
  const wanted = topic.toLowerCase()
  const everySubject = helpSubjects(registry)
  const subjects = everySubject.filter(({ name }) => wanted === 'all' || name === wanted)
  const family = registry.all.filter(({ name }) => `${name} `.toLowerCase().startsWith(`${wanted} `))
  if (subjects.length === 0 && family.length === 0) {
    if (wanted === 'game') return { text: 'this game has no verbs or variables. hud.verb(…) adds one', data: [] }
    if (registry.panels?.get(topic)) throw registry.unknown(topic)
    const known = [...everySubject.map(({ name }) => name), ...registry.nextWords([])]
    const advice = didYouMean(topic, known) || ' Type help for the subjects.'
    throw new Error(`unknown verb or subject ${quote(topic)}.${advice}`)
  }
  const inSubjects = registry.all.filter((verb) => subjects.some(({ verbs }) => verbs.includes(verb)))
  return {
    ...listVerbs(family.length > 0 ? family : inSubjects),
    text: [...family.map(explain), ...subjects.map(listSubject)].join('\n'),
  }
}

export function addHelpVerbs(registry: Registry, switches: PanelSwitches, prompt?: Prompt): void {
  const topics = (): string[] => [...helpSubjects(registry).map(({ name }) => name), 'all', ...registry.nextWords([])]
  registry.add({
    name: 'help',
    help: 'List the verbs, or explain one',
    args: { verb: { type: 'rest', optional: true, help: 'a verb, a subject, or all', complete: topics } },
    run: async ({ verb }) => {
      // A panel may have loaded some of the built-in verbs, and not the rest.
      await prompt?.loadVerbs()
      if (prompt) prompt.scrollToStart = true
      return verb === undefined ? { ...listVerbs(registry.all), text: overview(registry) } : helpOn(registry, verb)
    },
  })
  registry.add({
    name: 'find',
    help: 'Search the names and help of verbs, variables, aliases and overlays',
    args: { words: 'rest' },
    run: ({ words }) => {
      const panels = switches.all.map((panel) => ({
        name: `overlay ${panel.name}`,
        usage: `overlay ${panel.name}`,
        help: helpOf(panel),
      }))
      const wanted = words.toLowerCase().split(/\s+/)
      const found = [...registry.all, ...panels].filter(({ name, help }) =>
        wanted.every((word) => `${name} ${help}`.toLowerCase().includes(word)),
      )
      return found.length > 0 ? listVerbs(found) : { text: `nothing mentions ${quote(words)}`, data: [] }
    },
  })
}
