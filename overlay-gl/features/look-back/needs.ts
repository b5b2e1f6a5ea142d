import type { Object3D } from 'three'
import type { Signal } from '../../../engine/base/signal.ts'
import type { GameState } from '../../../engine/devtools/game-state.ts'
import type { TickShapes } from '../../../engine/devtools/overlay-link.ts'
import type { Rerun } from '../../../engine/devtools/rerun.ts'
import type { DrawStore } from '../../../engine/draw/draw-store.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import type { RendererBackend } from '../../backends/backend.ts'
import type { LensNeeds } from '../../frame/tried-lens.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import type { WorldReader } from '../physics/world-reader.ts'

export interface LookBackNeeds extends LensNeeds {
  readonly backend: Pick<RendererBackend, 'shaderTime' | 'computes'>
  readonly clock: GameClock
  readonly clockChanged: Signal
  readonly tickStarted: Signal
  readonly views: ViewPicker
  readonly history: FrameHistory
  readonly shapes: DrawStore
  readonly worlds: WorldReader
  readonly gameState: GameState
  readonly notices: Notices
  /** Null unless the page runs under `?record`. */
  readonly rerun: Rerun | null
  readonly nameOf: (object: Object3D) => string
  /** Draws the held frame at once, unless something else is drawing. */
  readonly redrawNow: () => void
  /** Resolves when a game that has just been paused has drawn its last frame. */
  readonly settled: () => Promise<unknown>
  /** Shows these in place of the game's own shapes, until its next tick or a call with null. */
  readonly showRewoundShapes: (shapes: TickShapes | null) => void
}
