// What `WebGPURenderer` moves on by itself, outside the scene graph: the time that shaders read, and compute passes.

/** TSL's `time` and `deltaTime`. The renderer's own animation loop takes them from the page's clock. */
export interface ShaderTime {
  /** In seconds: as it stands, and as the game's last render call saw it. */
  readonly now: number
  readonly drawn: number
  /** Starts again from 0. */
  restart(): void
  /** Asks `rate` in each frame how fast the time runs. On null it is left alone. Returns the undo. */
  follow(rate: () => number | null): () => void
  /** Call around a tick that is stepped by hand. It and the next frame see `seconds` as their delta. */
  beginTick(seconds: number): void
  endTick(): void
  /** Runs `work`, whose replays see another time than their frame had. */
  showing<Result>(seconds: number, work: () => Result): Result
}

/** A compute shader that the game has just run. Those with which the renderer sorts its lights are left out. */
export interface ComputePass {
  readonly name: string
  /** Whether it goes by `deltaTime`, so that it stands still with the time. */
  readonly readsDelta: boolean
  /** Whether it reads something that draw calls made. */
  readonly readsTarget: boolean
}

/** Each subscription returns its undo. */
export interface Computes {
  onPass(hook: (pass: ComputePass) => void): () => void
  /** The game has asked for a buffer's or a texture's content, which arrives by itself, without any frame or timer. */
  onRead(hook: (arrived: Promise<unknown>) => void): () => void
}
