import type { Object3D } from 'three'
import type { FrameHistory } from '../profiling/frame-history.ts'
import type { ShapeLayer } from '../draw/shape-layer.ts'
import type { WatchedWorld } from '../physics/physics-worlds.ts'
import type { GameClock } from '../time/game-clock.ts'
import type { GameState } from './game-state.ts'
import type { Stage } from './stage.ts'
import type { Storage } from '../base/storage.ts'

/** A panel's function. Its argument is the `PanelUi` of `wirehud`. */
export type PanelBuild = (ui: never) => void

/** A copy of the debug shapes that one tick showed. */
export interface TickShapes {
  readonly layers: readonly { readonly channel: string; readonly layer: ShapeLayer }[]
  /** Shapes that were over the limit for one tick, and are not in it. */
  readonly dropped: number
  /** Whether it also has the shapes that were drawn outside the tick, for one frame. */
  readonly wholeFrame?: boolean
}

/** What the page's first overlay shares with the store, so that there is one clock, one history and one list of panels. */
export interface OverlayLink {
  readonly clock: GameClock
  readonly history: FrameHistory
  readonly storage: Storage
  readonly golden: boolean
  readonly gameState: GameState
  /** The same array until it changes. */
  readonly panels: readonly { readonly name: string }[]
  stage(): Stage | null
  /** The component that made each object, or '', under `<Overlay>`. */
  componentNames(): ReadonlyMap<Object3D, string> | null
  addPanel(name: string, build: PanelBuild): () => void
  /** Shows a world on the physics panel. Returns the undo. */
  addPhysics(source: WatchedWorld): () => void
  wantGpuTime(): void
  copyShapes(): TickShapes
  /** Makes these the shapes of the last tick, after a rewind. */
  showShapes(shapes: TickShapes | null): void
  /** Runs render calls that are no part of the game's frames, and then has the game's picture painted again. */
  aside(work: () => void): void
  /** Loads the overlay's code that comes on demand, such as its free camera. Null once there is none left. */
  loadAll(): Promise<unknown> | null
  /** Holds back `hud.ready`. */
  waitFor(work: Promise<unknown>): void
  /** The store has changed something that may show. */
  changed(): void
}
