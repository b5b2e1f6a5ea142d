import { attachSubject, whenLinked } from '../devtools/attach.ts'
import { publish } from '../devtools/publish.ts'
import { type KeyValueStore, Storage } from '../base/storage.ts'
import { quote } from '../base/text.ts'
import { pageLog } from '../log/page-log.ts'
import { startStore } from '../scene-subject/default-store.ts'
import { Game } from '../simulation/game.ts'
import { realDelay } from '../time/real-time.ts'
import { GameSubject } from './game-subject.ts'
import { joinOverlay } from './join-overlay.ts'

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
  const warn = (text: string): void => {
    if (text) pageLog.add('warn', text, '')
  }
  if (store && !('document' in globalThis && store instanceof globalThis.Storage))
    return new Storage(() => store, 'wirehud', warn)
  return new Storage('document' in globalThis ? () => store ?? localStorage : null, 'wirehud', warn, realDelay)
}

/** Has the store, and the overlay if there is one, act on this game in place of any other. Returns the undo. */
export function attachDevtools(game: Game, { storage }: DevtoolsOptions = {}): () => void {
  if (!(game instanceof Game))
    throw new TypeError(`attachDevtools takes what createHeadlessGame resolves to, got ${quote(game)}`)
  if (game.disposed) throw new Error('attachDevtools cannot take a game that was disposed')
  const subject = new GameSubject(game, storageIn(storage), storage !== undefined)
  // A bundle that uses only this function must still have the store, which is what links the overlay.
  startStore()
  return attachSubject(subject, (detach) => {
    pageLog.gameSeconds = () => game.tickCount * game.tickDuration
    subject.room?.start()
    const leaveOverlay = whenLinked((link) => joinOverlay(game, link, subject))
    game.changed = () => {
      if (game.disposed) return detach()
      subject.room?.followClock()
      publish()
    }
    return () => {
      game.changed = () => {}
      subject.dispose()
      leaveOverlay()
      pageLog.gameSeconds = null
    }
  })
}
