import { Rendezvous } from '../base/rendezvous.ts'
import type { OverlayLink } from './overlay-link.ts'

/**
 * Where the overlay meets the store, which it does not load until it is needed. They are joined as soon as both are
 * there, so that `?hold` is in force before a game's first tick.
 */
export const offeredLinks = /* @__PURE__ */ new Rendezvous<{ link: OverlayLink; joined: () => void }>()

/** Offers an overlay to the store, and calls `joined` once the store has taken it. Returns the undo. */
export function offerLink(link: OverlayLink, joined: () => void): () => void {
  return offeredLinks.offer({ link, joined })
}
