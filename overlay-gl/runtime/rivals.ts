// A page can hold several copies of wirehud: an injected one, a script tag's, and the one in its own bundle. They share
// no module, so they tell each other by an event.

import { PAGE_TIME_VERSION } from '../page-time/page-time.ts'

/** A copy gives way to one of the same or a higher rank. */
export const Rank = { injected: 0, script: 1, module: 2 } as const
export type Rank = (typeof Rank)[keyof typeof Rank]

export interface Claim {
  readonly rank: Rank
  /** Null for all that are to come. */
  readonly renderer: object | null
  /** Whether that copy can take over the page's time as it stands, so that no frame runs in between. */
  readonly sharesTime: boolean
}

const EVENT = 'wirehud:claim'
const COPY = {}

/** Tells the other copies that this one is about to take a renderer, or with null, all that are to come. */
export function announce(rank: Rank, renderer: object | null): void {
  dispatchEvent(new CustomEvent(EVENT, { detail: { rank, renderer, copy: COPY, pageTime: PAGE_TIME_VERSION } }))
}

/** Returns the undo. */
export function onRival(heard: (claim: Claim) => void): () => void {
  const listener = ({ detail }: CustomEventInit): void => {
    const { copy, rank, renderer, pageTime } = detail
    if (copy !== COPY) heard({ rank, renderer, sharesTime: pageTime === PAGE_TIME_VERSION })
  }
  addEventListener(EVENT, listener)
  return () => removeEventListener(EVENT, listener)
}
