import type { RenderTarget } from 'three'

/** The game's target whose place one of a view mode's has taken. Null for the canvas. */
export const standsFor = new WeakMap<RenderTarget, RenderTarget | null>()
