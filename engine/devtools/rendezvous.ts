import type { OverlayLink } from './overlay-link.ts'

// The overlay does not load the store until it is needed, and a game on the engine brings it along. Whichever of the
// two comes second joins them, at once, so that `?hold` is in force before the first tick.

let offered: { link: OverlayLink; joined(): void; undo?: () => void } | null = null
let join: ((link: OverlayLink) => () => void) | null = null

function meet(): void {
  if (!offered || !join || offered.undo) return
  offered.undo = join(offered.link)
  offered.joined()
}

/** Returns the undo. */
export function offerLink(link: OverlayLink, joined: () => void): () => void {
  const offer: typeof offered = (offered = { link, joined })
  meet()
  return () => {
    offered = null
    offer.undo?.()
  }
}

export function acceptLinks(by: (link: OverlayLink) => () => void): void {
  join = by
  meet()
}
