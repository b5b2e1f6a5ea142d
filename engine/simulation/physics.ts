import { PhysicsState, type SavedPhysics } from './physics-state.ts'
import type { Rapier } from './rapier.ts'

/** A snapshot takes milliseconds, so one is taken this many steps apart, and the steps after it are run again. */
const STEPS_BETWEEN_SNAPSHOTS = 15

const step = (state: PhysicsState): void => state.world.step()
const readPoses = (state: PhysicsState): void => state.readPoses()

interface Segment {
  readonly start: SavedPhysics | undefined
  readonly calls: ((state: PhysicsState) => unknown)[]
  readonly firstStep: number
}

/** A past state: a snapshot, and how many of the calls after it had been made. */
export interface PhysicsMark {
  readonly segment: Segment
  readonly calls: number
  readonly steps: number
}

/** The game's Rapier world. Every change goes through `call`, so that a past state can be built again. */
export class Physics {
  state: PhysicsState
  steps = 0
  /** Why a past state would not run on as it did, or ''. */
  readonly problem: string
  readonly #create: (saved?: SavedPhysics) => PhysicsState
  #segment: Segment | null = null

  constructor(rapier: Rapier, tickSeconds: number) {
    this.#create = (saved) => new PhysicsState(rapier, tickSeconds, saved)
    this.state = this.#create()
    this.problem = /^0\.(1?\d|20)\./.test(rapier.version())
      ? `Rapier ${rapier.version()} does not restore exactly. Install 0.21 or later`
      : ''
  }

  /** `work` may be run again on another state, so it must read nothing that changes. */
  call<T>(work: (state: PhysicsState) => T): T {
    this.#segment?.calls.push(work)
    return work(this.state)
  }

  step(): void {
    this.call(step)
    this.call(readPoses)
    this.steps++
  }

  /** From here until `forget`, calls are kept. */
  mark(): PhysicsMark {
    const { steps } = this
    if (!this.#segment || steps - this.#segment.firstStep >= STEPS_BETWEEN_SNAPSHOTS)
      this.#segment = { start: this.state.save(), calls: [], firstStep: steps }
    return { segment: this.#segment, calls: this.#segment.calls.length, steps }
  }

  forget(): void {
    this.#segment = null
  }

  /** A new state, for the caller to free. */
  rebuild({ segment, calls }: PhysicsMark): PhysicsState {
    const state = this.#create(segment.start)
    const lastRead = segment.calls.lastIndexOf(readPoses, calls - 1)
    for (let i = 0; i < calls; i++) if (segment.calls[i] !== readPoses || i === lastRead) segment.calls[i](state)
    return state
  }

  /** Goes back to a mark, or with none to an empty world. */
  restore(mark?: PhysicsMark): void {
    const state = mark ? this.rebuild(mark) : this.#create()
    this.state.free()
    this.state = state
    this.steps = mark?.steps ?? 0
    this.forget()
  }
}
