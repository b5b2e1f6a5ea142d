import type { PanelUi } from '../ui/panels/panel-ui.ts'

/** What a feature's set-up returns: its panels, and the moments of the frame that it takes part in. */
export interface Feature {
  /** The function of each panel, by the panel's name. */
  readonly panels: Readonly<Record<string, (ui: PanelUi) => void>>
  /** True while it needs frames to be measured even if nothing is shown. */
  readonly busy?: boolean
  /** The game has made the first render call of a frame. */
  frameStarted?(): void
  /** The game has finished a frame, and the overlay is about to paint it. */
  frameEnded?(): void
  /** The held frame has been drawn again, and the overlay is about to paint it. */
  redrawn?(): void
  /** Draws shapes that belong to no panel. It runs in each paint, before the panels. */
  drawShapes?(): void
  /** A command or a click may have changed anything. */
  changed?(): void
  /** The game has drawn and its loads have settled. Returns whether this call changed the picture. */
  gameLoaded?(): boolean
  /** Escape was pressed. Returns whether that stopped long work, in which case nothing else hears the key. */
  interrupt?(): boolean
  /** Everything on the GPU is gone. */
  contextLost?(): void
  dispose?(): void
}
