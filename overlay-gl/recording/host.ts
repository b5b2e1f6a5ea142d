import type { Camera, Object3D } from 'three'
import type { GameClock } from '../../engine/time/game-clock.ts'

/** What an overlay does for the page's recording. A page may have none for a while, as when a menu comes before the game. */
export interface Host {
  readonly clock: GameClock
  /** What the latest frame drew. */
  scenes(): readonly Object3D[]
  camera(): Camera | undefined
  /** Runs one of the game's own verbs. Resolves to why it could not, or ''. */
  run(line: string): Promise<string>
  holds(expression: string): boolean
  /** A replay is about to run a frame. Resolves when the GPU has room for it. */
  beforeFrame(drawn: boolean, frame: number, frames: number): Promise<void>
  /** A replay is over. Pauses the game, and shows its last frame. */
  played(): void
}
