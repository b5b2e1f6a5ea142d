// A page can hold several copies of wirehud: an injected one, a script tag's, and the one in its own bundle. They share
// no module, so they tell each other by an event.

/** A copy gives way to one of the same or a higher rank. */
export const Rank = { injected: 0, script: 1, module: 2 } as const
export type Rank = (typeof Rank)[keyof typeof Rank]

const EVENT = 'wirehud:claim'
const COPY = {}

/** Tells the other copies that this one is about to take a renderer, or with null, all that are to come. */
export function announce(rank: Rank, renderer: object | null): void {
  dispatchEvent(new CustomEvent(EVENT, { detail: { rank, renderer, copy: COPY } }))
}

/** Returns the undo. */
export function onRival(heard: (rank: Rank, renderer: object | null) => void): () => void {
  const listener = ({ detail }: CustomEventInit): void => {
    if (detail.copy !== COPY) heard(detail.rank, detail.renderer)
  }
  addEventListener(EVENT, listener)
  return () => removeEventListener(EVENT, listener)
}
