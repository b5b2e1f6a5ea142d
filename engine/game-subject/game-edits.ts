import { detach } from '../base/detach.ts'
import type { Reversal } from '../devtools/subject.ts'
import type { Game } from '../simulation/game.ts'
import type { WorldEdit } from '../simulation/journal.ts'
import { entityAt, WORLD_ID } from '../simulation/world-frame.ts'
import { traitOfCard } from './local-traits.ts'

export type Undoable = Extract<WorldEdit, { kind: 'set' | 'add' | 'remove' | 'delete' | 'restore' }>

const OPPOSITES = { add: 'remove', remove: 'add', delete: 'restore', restore: 'delete' } as const

export function recordOf(game: Game, id: number, name: string): Record<string, unknown> | undefined {
  const entity = entityAt(game, id)
  const trait = entity === undefined ? undefined : traitOfCard(game, entity, name)
  return trait && (entity!.get(trait) ?? {})
}

export function oppositeOf(game: Game, edit: Undoable): Undoable {
  if (edit.kind !== 'set') return { ...edit, kind: OPPOSITES[edit.kind] } as Undoable
  return { ...edit, value: detach(recordOf(game, edit.id, edit.trait)?.[edit.field]) }
}

export function problemWith(game: Game, edit: Undoable): string {
  if (edit.kind === 'restore') return ''
  if (edit.id !== WORLD_ID && game.ids.get(edit.id) === undefined) return `entity #${edit.id} is no longer alive`
  if (!('trait' in edit)) return ''
  const has = recordOf(game, edit.id, edit.trait) !== undefined
  if (edit.kind === 'add') return has ? `#${edit.id} has ${edit.trait} again` : ''
  return has ? '' : `#${edit.id} no longer has ${edit.trait}`
}

/** Makes an edit. Its reversal is another edit in the journal, so a replay repeats an undo too. */
export function editGame(game: Game, edit: Undoable): Reversal {
  const opposite = oppositeOf(game, edit)
  game.edit(edit)
  const entry = game.journal.at(-1)!
  return {
    ...(edit.kind === 'set' && { target: [edit.id, edit.trait, edit.field] }),
    problem: () =>
      game.journal.includes(entry) ? problemWith(game, opposite) : 'the game has since been restarted or rewound',
    apply: () => editGame(game, opposite),
  }
}

/** Several reversals as one. They are applied last first. */
export function together(reversals: readonly Reversal[]): Reversal {
  const answers = reversals.flatMap(({ answer }) => answer ?? [])
  return {
    answer: answers.length > 0 ? Promise.all(answers) : undefined,
    problem: () => reversals.map((reversal) => reversal.problem()).find(Boolean) ?? '',
    apply: () => together(reversals.toReversed().map((reversal) => reversal.apply())),
  }
}
