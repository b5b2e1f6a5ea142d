// A delete keeps what it ended, so that a later edit can restore it. A replay makes both edits again, and holds no entity.
import type { Entity } from 'koota'
import { copyValue } from '../base/copy-value.ts'
import { type Remains, remainsOf, restoreRemains } from '../base/entity-remains.ts'
import type { Game } from './game.ts'
import type { WorldEdit } from './journal.ts'
import { KeptHandles } from './kept-handles.ts'
import { allOrNothing } from './moment.ts'
import { entityAt, WORLD_ID } from './world-frame.ts'

interface Deletion {
  readonly remains: Remains
  readonly handles: ReadonlyMap<number, Entity>
  /** The path of the component that spawned each. */
  readonly origins: ReadonlyMap<number, string>
}

/** By the edit in the journal, so a rewind or a restart drops a deletion with its edit. */
const deletions = new WeakMap<WorldEdit, Deletion>()

/** Runs `destroy`, which makes the edit. */
export function keepDeleted({ world, ids, nodes }: Game, edit: WorldEdit, destroy: () => void): void {
  nodes.settle()
  const { origins } = nodes
  const handles = Array.from(ids.list.ids, (id) => [id, ids.get(id)!] as const)
  const remains = remainsOf(world, (entity) => ids.idOf(entity) ?? WORLD_ID, destroy)
  const ended = ([id]: readonly [number, unknown]): boolean => remains.traits.has(id)
  deletions.set(edit, {
    remains,
    handles: new Map(handles.filter(ended)),
    origins: new Map([...origins].filter(ended)),
  })
}

function bringBack(game: Game, { remains, handles, origins }: Deletion): void {
  const { world, ids, nodes } = game
  const mounted = [...nodes.byId.keys(), ...origins.keys()]
  nodes.awaited = new Map([...origins].map(([id, path]) => [path, id]))
  try {
    game.commit(() => {
      ids.keeping(new KeptHandles(world, handles), () => {
        for (const id of handles.keys()) ids.revive(id)
      })
      restoreRemains(remains, (id) => entityAt(game, id), copyValue)
      nodes.origins = new Map([...nodes.origins, ...origins])
      for (const id of origins.keys()) nodes.byId.get(id)?.lifeChanged()
    })
  } finally {
    nodes.awaited = null
    nodes.version++
  }
  const unmounted = mounted.find((id) => !nodes.byId.has(id))
  if (unmounted !== undefined) throw new Error(`the component of #${unmounted} is no longer mounted`)
  if ([...nodes.all].some(({ id }) => id === -1)) throw new Error('its components now spawn other entities')
}

/** Brings back all that the last delete of an id ended. If it throws, the game stays as it was. */
export function restoreDeleted(game: Game, id: number): void {
  const edits = game.journal.flatMap((entry) => ('edit' in entry ? [entry.edit] : []))
  const edit = edits.findLast((each) => each.kind === 'delete' && each.id === id)
  const deletion = edit && deletions.get(edit)
  if (!deletion) throw new Error(`entity #${id} was not deleted`)
  const living = [...deletion.handles.keys()].find((each) => game.ids.get(each) !== undefined)
  if (living !== undefined) throw new Error(`entity #${living} is alive`)
  allOrNothing(game, () => bringBack(game, deletion))
}
