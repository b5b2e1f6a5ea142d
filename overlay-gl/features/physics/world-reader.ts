import type { World } from '@dimforge/rapier3d-compat'
import { errorText } from '../../../engine/base/text.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { ShapeLayer } from '../../../engine/draw/shape-layer.ts'
import { PhysicsView } from '../../../engine/physics/rapier/physics-view.ts'
import type { PhysicsWorlds, WatchedWorld } from '../../../engine/physics/rapier/physics-worlds.ts'
import { theme } from '../../ui/theme.ts'

/** One world as the physics panel shows it. */
export interface WorldReading<Layer = ShapeLayer> {
  readonly steps: number
  /** Why the world could not be read, or ''. */
  readonly problem: string
  /** Null with a problem, and once the world was freed. */
  readonly layers: Readonly<Record<'bounds' | 'colliders' | 'marks', Layer>> | null
  /** Colliders in each state. */
  readonly counts: ArrayLike<number>
  /** Null where that part is switched off. */
  readonly contacts: { readonly count: number; readonly complete: boolean } | null
  readonly joints: number | null
  readonly asBoundsCount: number
  /** Whether its colliders have yet to follow their bodies. */
  readonly lags: boolean
}

const NOTHING = { layers: null, counts: [], contacts: null, joints: null, asBoundsCount: 0, lags: false }

interface Kept {
  readonly view: PhysicsView
  revision: number
  /** With one, the view is half updated, and is not shown. */
  problem: string
}

/** Reads an overlay's physics worlds, for the panel and for the timeline. */
export class WorldReader {
  /** The worlds of a scrubbed frame, which the panel then shows. */
  past: readonly WorldReading[] | null = null
  static readonly #all = new WeakMap<PhysicsWorlds, WorldReader>()
  readonly #worlds: PhysicsWorlds
  /** By a world's collider set, since a proxy can stand for one world after another. */
  readonly #views = new WeakMap<object, Kept>()
  /** What the timeline has read of the frame that is about to be painted. */
  #ahead: { readonly readings: readonly WorldReading[]; readonly revision: number } | null = null

  static of(worlds: PhysicsWorlds): WorldReader {
    if (!WorldReader.#all.has(worlds)) WorldReader.#all.set(worlds, new WorldReader(worlds))
    return WorldReader.#all.get(worlds)!
  }

  private constructor(worlds: PhysicsWorlds) {
    this.#worlds = worlds
  }

  /** Reads the present. Until the running callback ends, the panel takes this and does not read again. */
  readAhead(eye: Vec3): readonly WorldReading[] {
    const readings = this.#read(eye)
    if (readings.length === 0) return readings
    this.#ahead = { readings, revision: this.#worlds.revision }
    queueMicrotask(() => {
      this.#ahead = null
    })
    return readings
  }

  shown(eye: Vec3): readonly WorldReading[] {
    if (this.past) return this.past
    return this.#ahead?.revision === this.#worlds.revision ? this.#ahead.readings : this.#read(eye)
  }

  #read(eye: Vec3): WorldReading[] {
    return this.#worlds.list.map((watched) => this.#readOne(watched, eye))
  }

  #readOne({ world, steps }: WatchedWorld, eye: Vec3): WorldReading {
    if (!world) return { ...NOTHING, steps, problem: '' }
    const { view, problem } = this.#update(world, eye)
    if (problem) return { ...NOTHING, steps, problem }
    const { parts } = this.#worlds
    const { table, contacts } = view
    return {
      steps,
      problem,
      layers: { bounds: view.bounds, colliders: table.layer, marks: view.marks },
      counts: [...table.counts],
      contacts: parts.contacts ? { count: contacts.count, complete: contacts.complete } : null,
      joints: parts.joints ? view.jointCount : null,
      asBoundsCount: table.asBoundsCount,
      lags: steps === 0 && table.entries[0]?.followsBody === false,
    }
  }

  #update(world: World, eye: Vec3): Kept {
    const { revision, stepping, parts } = this.#worlds
    let kept = this.#views.get(world.colliders)
    // After a failure the world is left alone until a command, so that a call that fails is not made on every frame.
    if (!kept || (kept.problem && kept.revision !== revision)) {
      kept = { view: new PhysicsView(theme.physics), revision, problem: '' }
      this.#views.set(world.colliders, kept)
    }
    if (kept.revision !== revision) kept.view.invalidate()
    kept.revision = revision
    try {
      if (!stepping && !kept.problem) kept.view.update(world, parts, eye)
    } catch (error) {
      kept.problem = `physics cannot be shown: ${errorText(error)}`
    }
    return kept
  }
}
