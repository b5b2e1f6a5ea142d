import type { Entity, Trait, World } from 'koota'
import { errorText, quote } from '../base/text.ts'
import { pluginLink } from '../debugger/plugin-link.ts'
import { fileInStack } from '../log/log-format.ts'
import { pageLog } from '../log/page-log.ts'
import type { Profiler } from '../profiling/profiler.ts'
import { Kind } from '../profiling/scope-ring.ts'
import type { ClockScheduler } from '../time/clock-scheduler.ts'
import type { TickInput } from './input.ts'
import type { Random } from './random.ts'

export interface TickContext {
  /** Seconds. */
  readonly dt: number
  /** From 0. */
  readonly tick: number
  readonly random: Random
  readonly input: TickInput
  /** In a room, the keys of the player who has this hero. Otherwise `input`. */
  readonly inputOf: (hero: Entity) => TickInput
  /** Timers in simulated seconds. They run at the start of a tick. */
  readonly timers: ClockScheduler
}

export type System = (world: World, context: TickContext) => void

/** With `traits`, `describe` lists it for each entity that has them all. */
interface NamedSystem {
  readonly name: string
  readonly run: System
  readonly traits?: readonly Trait[]
}

/** A list, in which a function goes by its own name, or an object whose keys name them. */
export type Systems = readonly (System | NamedSystem)[] | Readonly<Record<string, System>>

export interface ScheduledSystem {
  readonly name: string
  readonly run: System
  /** True for one of the game's own. */
  readonly own?: boolean
  /** Whether it has nothing to do in this tick. */
  idle?(): boolean
  touches(entity: Entity): boolean
}

export interface Failure {
  readonly system: string
  readonly error: unknown
}

export function scheduled(systems: Systems): ScheduledSystem[] {
  if (typeof systems !== 'object' || !systems)
    throw new TypeError(`systems takes a list of functions, got ${quote(systems)}`)
  return Object.entries<System | NamedSystem>(systems as Record<string, System>).map(([key, given]) => {
    const { name, run, traits }: Partial<NamedSystem> =
      typeof given === 'function' ? { name: given.name, run: given } : { ...given }
    if (typeof run !== 'function') throw new TypeError(`system ${key} is no function, and has no run function`)
    return {
      name: Array.isArray(systems) ? name || `system ${Number(key) + 1}` : key,
      run,
      own: true,
      touches: (entity) => traits?.every((trait) => entity.has(trait)) ?? false,
    }
  })
}

/** Runs a tick's systems in order. It can stop between two, and go on from there. */
export class Schedule {
  systems: readonly ScheduledSystem[] = []
  /** The index of the system to run next. */
  next = 0
  running: ScheduledSystem | null = null
  profiler: Profiler | null = null
  /** Returns true to stop the tick at a system that threw. The error is then logged when the tick goes on. */
  catcher: ((failure: Failure) => boolean) | null = null
  onFailure: ((failure: Failure) => void) | null = null
  #caught: Failure | null = null
  /** The last message of each system, so that one that throws on every tick does not flood the browser's console. */
  readonly #reported = new Map<string, string>()

  /** Runs up to `most` systems. Returns the name of the last, or '' if none was left. */
  run(world: World, context: TickContext, most: number): string {
    this.release()
    let last = ''
    while (this.next < this.systems.length && most > 0 && !this.#caught) {
      const system = this.systems[this.next]
      this.next++
      if (system.idle?.()) continue
      most--
      last = system.name
      this.running = system
      const token = this.profiler?.open(system.name, Kind.tick)
      try {
        system.run(world, context)
      } catch (error) {
        this.#caught = { system: system.name, error }
        this.onFailure?.(this.#caught)
        if (!this.catcher?.(this.#caught)) this.release()
      }
      this.profiler?.close(token!)
      this.running = null
    }
    return last
  }

  get finished(): boolean {
    return !this.#caught && this.systems.every((system, i) => i < this.next || system.idle?.())
  }

  /** Logs the error that a tick was stopped at. */
  release(): void {
    if (!this.#caught) return
    const { system, error } = this.#caught
    this.#caught = null
    const text = `system "${system}" threw: ${errorText(error)}`
    const origin = pluginLink() && { error: error instanceof Error ? error : undefined }
    pageLog.add('error', text, fileInStack((error as Error | null)?.stack, 0), origin)
    if (this.#reported.get(system) !== text) pageLog.unheard(() => console.error(text, error))
    this.#reported.set(system, text)
  }
}
