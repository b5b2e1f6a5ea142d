import type { DrawTimes } from '../../backends/draw-probe.ts'
import type { DrawWatcher } from './draw-watcher.ts'
import { type Draw, type FrameDraws, turnsOf } from './frame-draws.ts'
import type { DrawsNeeds } from './needs.ts'

const QUERIES_PER_FRAME = 1000
/** Each draw call is timed this often, and the median counts. */
const ROUNDS = 3
const LENT = 'the GPU timer was timing single draw calls'

/** A draw call keeps its key while the frames around it change. Other work for the GPU gives it another. */
function keysOf({ draws }: FrameDraws): string[] {
  const turns = turnsOf(
    draws,
    ({ call }) => call.object,
    ({ pass }) => pass,
  )
  return draws.map(
    ({ pass, call }, i) => `${call.object.id} ${call.geometry.id} ${call.material.uuid} ${turns[i]} ${pass}`,
  )
}

const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1]

/** Times each draw call on the GPU when asked, and keeps the results until it is asked again. */
export class DrawTimer {
  readonly #needs: DrawsNeeds
  readonly #watcher: DrawWatcher
  #samples = new Map<string, number[]>()
  #keys = new WeakMap<FrameDraws, string[]>()
  #running: Promise<FrameDraws> | null = null

  constructor(needs: DrawsNeeds, watcher: DrawWatcher) {
    this.#needs = needs
    this.#watcher = watcher
  }

  get running(): boolean {
    return this.#running !== null
  }

  get hasTimes(): boolean {
    return this.#samples.size > 0
  }

  /** Null for a draw call that was not there when the frame was timed. */
  msOf(list: FrameDraws, { n }: Draw): number | null {
    if (!this.hasTimes) return null
    const keys = this.#keys.get(list) ?? keysOf(list)
    this.#keys.set(list, keys)
    const samples = this.#samples.get(keys[n - 1])
    return samples ? median(samples) : null
  }

  /** Resolves to the last frame that was timed. */
  run(): Promise<FrameDraws> {
    this.#running ??= this.#run().finally(() => {
      this.#running = null
    })
    return this.#running
  }

  async #run(): Promise<FrameDraws> {
    const { frames, history } = this.#needs
    const problem = frames.gpuTimes.allowed ? history.gpuProblem : 'GPU timers are switched off'
    if (problem && problem !== LENT) throw new Error(`nothing was timed: ${problem}`)
    const samples = new Map<string, number[]>()
    let list: FrameDraws | undefined
    for (let round = 0; round < ROUNDS; round++) {
      for (let first = 0; first === 0 || first < list!.draws.length; first += QUERIES_PER_FRAME)
        list = await this.#timeFrame(first, samples)
    }
    if (samples.size === 0 && list!.draws.length > 0) throw new Error('nothing was timed: the GPU changed its clock')
    this.#samples = samples
    return list!
  }

  async #timeFrame(first: number, samples: Map<string, number[]>): Promise<FrameDraws> {
    const { frames, history, probe } = this.#needs
    let reading!: Promise<DrawTimes>
    const list = await this.#watcher.next((indexOfNext) => {
      // Only one query can be open, so the frame's own timer sits this frame out.
      const { allowed } = frames.gpuTimes
      const { count } = history
      frames.gpuTimes.allowed = false
      const stop = probe.time(() => {
        const index = indexOfNext()
        return index >= first && index < first + QUERIES_PER_FRAME ? index : -1
      })
      return () => {
        reading = stop()
        frames.gpuTimes.allowed = allowed
        if (history.count !== count) history.gpuProblem = LENT
      }
    })
    const times = await reading
    if (typeof times === 'string') throw new Error(`nothing was timed: ${times}`)
    const keys = keysOf(list)
    for (const [index, ms] of times) samples.set(keys[index], [...(samples.get(keys[index]) ?? []), ms])
    return list
  }
}
