import type { Registry } from '../../../console/registry.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { ComponentNames } from '../../../engine/scene-subject/object-names.ts'
import type { RendererBackend } from '../../backends/backend.ts'
import type { DrawProbe } from '../../backends/draw-probe.ts'
import type { FrameTracker } from '../../frame/frame-tracker.ts'
import type { CanvasAccess } from '../../input/canvas-access.ts'

export interface DrawsNeeds {
  readonly backend: RendererBackend
  readonly probe: DrawProbe
  readonly frames: FrameTracker
  readonly history: FrameHistory
  readonly verbs: Registry
  readonly notices: Notices
  readonly access: CanvasAccess
  readonly golden: boolean
  readonly panelShown: () => boolean
  readonly pointerOnPanel: () => boolean
  readonly componentNames: () => ComponentNames | null
  /** Has `hud.ready` wait for some work. */
  readonly waitFor: (work: Promise<unknown>) => void
  /** Asks for a new frame, or else for the held one to be drawn again, and resolves when that is painted. */
  readonly redraw: () => Promise<void>
}
