import { errorText } from '../../../engine/base/text.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { ShapeLayer } from '../../../engine/draw/shape-layer.ts'
import type { FoundBody } from '../../../engine/physics/bodies/body-finder.ts'
import type { PhysicsWorlds, WatchedWorld } from '../../../engine/physics/physics-worlds.ts'
import { openWorld } from '../../../engine/physics/readers/open-world.ts'
import type { OpenWorld, WorldPicture, WorldView } from '../../../engine/physics/world-view.ts'
import { theme } from '../../ui/theme.ts'

/** One world as the physics panel shows it. */
export interface WorldReading<Layer = ShapeLayer> {
  readonly steps: number | null
  readonly freed: boolean
  /** Why the world could not be read, or ''. */
  readonly problem: string
  /** Null with a problem, and once the world was freed. */
  readonly picture: WorldPicture<Layer> | null
}

interface Kept {
  readonly view: WorldView
  revision: number
  /** With one, the view is half updated, and is not shown. */
  problem: string
  /** The latest, which stands while the world is in a step. */
  picture: WorldPicture | null
}

/** Reads an overlay's physics worlds, for the panel and for the timeline. */
export class WorldReader {
  /** The worlds of a scrubbed frame, which the panel then shows. */
  past: readonly WorldReading[] | null = null
  /** In a large world, contacts are read near this in place of the camera. */
  focus: Vec3 | null = null
  static readonly #all = new WeakMap<PhysicsWorlds, WorldReader>()
  readonly #worlds: PhysicsWorlds
  readonly #views = new WeakMap<OpenWorld, Kept>()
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

  /** Adds the colliders of those bodies that are in one of the worlds to a layer, and returns the bodies' positions. */
  drawAlone(worldIndex: number, found: readonly FoundBody[], layer: ShapeLayer): Vec3[] {
    const open = openWorld(this.#worlds.list[worldIndex].world)
    const bodies = found.filter(({ world }) => world === open).map(({ body }) => body)
    if (!open || bodies.length === 0) return []
    this.#views.get(open)?.view.drawAlone(new Set(bodies.flatMap((body) => body.colliders())), layer)
    return bodies.flatMap(({ position }) => position ?? [])
  }

  #read(eye: Vec3): WorldReading[] {
    return this.#worlds.list.map((watched) => this.#readOne(watched, this.focus ?? eye))
  }

  #readOne({ world, steps }: WatchedWorld, eye: Vec3): WorldReading {
    const open = openWorld(world)
    if (!open) return { steps, freed: true, problem: '', picture: null }
    const { problem, picture } = this.#update(open, eye, steps)
    return { steps, freed: false, problem, picture: problem ? null : picture }
  }

  #update(world: OpenWorld, eye: Vec3, steps: number | null): Kept {
    const { revision, stepping, parts } = this.#worlds
    let kept = this.#views.get(world)
    // After a failure the world is left alone until a command, so that a call that fails is not made on every frame.
    if (!kept || (kept.problem && kept.revision !== revision)) {
      kept = { view: world.createView(theme.physics), revision, problem: '', picture: null }
      this.#views.set(world, kept)
    }
    if (kept.revision !== revision) kept.view.invalidate()
    kept.revision = revision
    try {
      if (!stepping && !kept.problem) kept.picture = kept.view.update(parts, eye, steps)
    } catch (error) {
      kept.problem = `physics cannot be shown: ${errorText(error)}`
    }
    return kept
  }
}
