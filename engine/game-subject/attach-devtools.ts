import { showAll } from '../devtools/actions.ts'
import { devtools } from '../devtools/devtools.ts'
import { publish } from '../devtools/publish.ts'
import { bound, get, set, UNBOUND } from '../devtools/state.ts'
import { type KeyValueStore, Storage } from '../base/storage.ts'
import { quote } from '../base/text.ts'
import { pageLog } from '../log/page-log.ts'
import { Game } from '../simulation/game.ts'
import { GameSubject } from './game-subject.ts'

export interface DevtoolsOptions {
  /** Where presets are kept. By default the overlay's storage, else `localStorage`, else nowhere. */
  readonly storage?: KeyValueStore | Map<string, string> | undefined
}

function storageIn(given: DevtoolsOptions['storage']): Storage {
  const store: KeyValueStore | undefined =
    given instanceof Map
      ? {
          getItem: (key) => given.get(key) ?? null,
          setItem: (key, text) => given.set(key, text),
          removeItem: (key) => given.delete(key),
        }
      : given
  const open = store ? () => store : 'document' in globalThis ? () => localStorage : null
  return new Storage(open, 'wirehud', (text) => text && pageLog.add('warn', text, ''))
}

let detachCurrent: (() => void) | null = null

/** Has the store, and the overlay if there is one, act on this game in place of any other. Returns the undo. */
export function attachDevtools(game: Game, { storage }: DevtoolsOptions = {}): () => void {
  if (!(game instanceof Game))
    throw new TypeError(`attachDevtools takes what createHeadlessGame resolves to, got ${quote(game)}`)
  if (game.disposed) throw new Error('attachDevtools cannot take a game that was disposed')
  detachCurrent?.()
  showAll()
  const subject = (bound.game = new GameSubject(game, storageIn(storage), storage !== undefined))
  const detach = (): void => {
    if (bound.game !== subject) return
    game.changed = () => {}
    showAll()
    subject.dispose()
    bound.game = detachCurrent = pageLog.gameSeconds = null
    // Edit mode belongs to the overlay, and outlasts a game that remounts under it.
    set({ ...UNBOUND, editing: get().editing && bound.link !== null })
    publish()
  }
  detachCurrent = detach
  pageLog.gameSeconds = () => game.tickCount * game.tickDuration
  subject.join(bound.link)
  game.changed = () => (game.disposed ? detach() : publish())
  set(UNBOUND)
  subject.recorder.setOn(devtools.getState().editing)
  publish()
  return detach
}
