import { GameState } from '../../engine/devtools/game-state.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import type { LogRing } from '../../engine/log/log-ring.ts'
import { pageLog } from '../../engine/log/page-log.ts'
import { PhysicsWorlds } from '../../engine/physics/physics-worlds.ts'
import { Budgets } from '../../engine/profiling/budgets.ts'
import { FrameHistory } from '../../engine/profiling/frame-history.ts'
import { Streaming } from '../../engine/profiling/streaming.ts'
import { AudioWatchers } from '../features/audio/audio-watchers.ts'

/** What an overlay collects from the game, also before the panels that show it have loaded. */
export interface Watched {
  readonly shapes: DrawStore
  readonly history: FrameHistory
  readonly budgets: Budgets
  readonly worlds: PhysicsWorlds
  readonly streaming: Streaming
  readonly audio: AudioWatchers
  readonly gameState: GameState
  /** Null where the game has switched the capture off. */
  readonly log: LogRing | null
}

export function createWatched(shapes: DrawStore, capturesLog: boolean, onLoadProgress: () => void): Watched {
  const history = new FrameHistory()
  const worlds = new PhysicsWorlds(history.profiler)
  return {
    shapes,
    history,
    budgets: new Budgets(history),
    worlds,
    streaming: new Streaming(onLoadProgress),
    audio: new AudioWatchers(),
    gameState: new GameState(worlds),
    log: capturesLog ? pageLog.ring : null,
  }
}
