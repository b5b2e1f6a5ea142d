import type { Query, QueryParameter, Trait, World } from 'koota'
import type { Game } from '../simulation/game.ts'
import type { GameInput } from '../simulation/input.ts'
import { traitLabel } from '../base/trait-names.ts'
import { ClockScheduler } from '../time/clock-scheduler.ts'
import type { PresentationClock } from '../time/presentation-clock.ts'
import { SimulationClock } from '../time/simulation-clock.ts'
import { canonical, detach, type Detached } from '../base/detach.ts'
import { type Difference, difference } from '../base/difference.ts'

export interface ClockReport {
  kind: 'simulation' | 'presentation' | 'scheduler'
  time: number
  timeScale: number
  paused: boolean
  /** Null for a clock without ticks. */
  tickCount: number | null
  interpolation: number | null
  activeCount: number
}

export interface WorldReport {
  /** In koota's own order, with its hidden world entity first. */
  entities: { entity: number; traits: Record<string, unknown> }[]
  traits: string[]
}

function parameterLabel(parameter: QueryParameter): string {
  if (typeof parameter === 'function') return traitLabel(parameter)
  if ('relation' in parameter) return `${traitLabel(parameter.relation)}(…)`
  return `${parameter.type.replace(/-\d+$/, '')}(${parameter.traits.map(traitLabel).join(', ')})`
}

/** Descriptions for tests to compare. Each is a copy, and none changes or runs what it describes. */
export class DebugTools {
  /** Keys are sorted, functions are left out, and an object that has come up before is `[circular]`. */
  static inspect<T>(value: T): Detached<T> {
    return detach(value, true)
  }

  static inspectWorld(world: World): WorldReport {
    const traits = [...world.traits] as Trait[]
    const entities = world.entities.map((entity) => {
      const own = traits.filter((trait) => entity.has(trait))
      const fields = own.map((trait) => [traitLabel(trait), entity.get(trait) ?? {}] as const)
      return { entity: entity.id(), traits: detach(Object.fromEntries(fields)) }
    })
    return { entities, traits: traits.map(traitLabel) }
  }

  /** Takes what koota's `createQuery` returns. */
  static inspectQuery(query: Query): { required: string[] } {
    return { required: query.parameters.map(parameterLabel) }
  }

  /** The systems of a tick in order, the one that is running, and the one that a stopped tick goes on with. */
  static inspectPhases({ schedule }: Game): { systems: string[]; running: string | null; next: string | null } {
    const systems = schedule.systems.map(({ name }) => name)
    return { systems, running: schedule.running?.name ?? null, next: systems[schedule.next] ?? null }
  }

  static inspectClock(clock: SimulationClock | PresentationClock | ClockScheduler): ClockReport {
    const bare = clock instanceof ClockScheduler
    const ticked = clock instanceof SimulationClock
    return {
      kind: bare ? 'scheduler' : ticked ? 'simulation' : 'presentation',
      time: clock.time,
      timeScale: bare ? 1 : clock.timeScale,
      paused: !bare && clock.paused,
      tickCount: ticked ? clock.tickCount : null,
      interpolation: ticked ? clock.interpolation : null,
      activeCount: (bare ? clock : clock.scheduler).activeCount,
    }
  }

  /** The keys that are down, those that the last tick saw, and whether the free camera has taken them. */
  static inspectInputRouter(input: GameInput): { held: string[]; sampled: string[]; captured: boolean } {
    return { held: input.held, sampled: [...input.keys], captured: input.muted }
  }

  /** The scene, and then the modals over it from the bottom up. */
  static inspectScenes({ sceneName, modals }: Game): { names: string[]; count: number; paused: boolean } {
    const names = [sceneName, ...modals.stack.map(({ title }) => title)]
    return { names, count: names.length, paused: modals.pausing !== undefined }
  }

  static canonicalSnapshot(value: unknown): string {
    return canonical(value)
  }

  static diff<Before, After>(before: Before, after: After): Difference<Before, After> {
    return difference(before, after)
  }

  static assertTranscript<T>(actual: T, expected: T): void {
    const got = canonical(actual)
    const wanted = canonical(expected)
    if (got !== wanted) throw new Error(`the transcripts differ\nexpected ${wanted}\nactual   ${got}`)
  }
}
