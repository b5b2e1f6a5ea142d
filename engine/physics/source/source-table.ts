import { Placement, type Vec3 } from '../../draw/placement.ts'
import { packStyle, type ShapeBuffer } from '../../draw/shape-buffer.ts'
import { ShapeLayer } from '../../draw/shape-layer.ts'
import { type Outline, outlineOf } from '../outline.ts'
import type { PhysicsCollider, PhysicsShape } from '../physics-source.ts'
import { COLLIDER_STATES, State } from '../states.ts'
import { WirePool } from '../wire-pool.ts'
import { checkPose, checkShape, stateIndex } from './check-source.ts'

const LINE = packStyle(2)
const ORIGIN = { x: 0, y: 0, z: 0 }
const at = new Placement()

/** The colliders of a `PhysicsSource`. Every pose is read on each frame, and a shape only when it is a new object. */
export class SourceTable {
  readonly layer = new ShapeLayer()
  /** Colliders in each `State`. */
  readonly counts = new Uint32Array(COLLIDER_STATES.length)
  asBoundsCount = 0
  /** Colliders whose pose has NaN or Infinity in it. */
  lostCount = 0
  entries: readonly PhysicsCollider[] = []

  readonly #colors: readonly number[]
  readonly #wires = new WirePool()
  readonly #known = new WeakMap<PhysicsShape, Outline>()
  // By index in `entries`. A list seldom changes, so this saves two map look-ups for each collider.
  readonly #shapes: PhysicsShape[] = []
  readonly #outlines: Outline[] = []
  readonly #buffers: ShapeBuffer[] = []

  /** `colors` has one for each `State`. */
  constructor(colors: readonly number[]) {
    this.#colors = colors
  }

  /** Returns whether a shape in the list has changed. */
  read(colliders: readonly PhysicsCollider[]): boolean {
    this.entries = colliders
    const changed = this.#readShapes()
    const { counts } = this
    this.layer.clear()
    counts.fill(0)
    this.asBoundsCount = 0
    this.lostCount = 0
    for (let i = 0; i < colliders.length; i++) {
      const state = stateIndex(colliders[i].state)
      counts[state]++
      if (state === State.disabled) continue
      if (this.place(i, at).finite) {
        this.#buffers[i].push(at, this.#colors[state], 255, LINE)
        if (this.#outlines[i].asBounds) this.asBoundsCount++
      } else {
        checkPose(colliders[i])
        this.lostCount++
      }
    }
    return changed
  }

  /** Fills in where a collider is now. */
  place(index: number, out: Placement): Placement {
    const { position, rotation } = this.entries[index]
    const { scale, stretch } = this.#outlines[index]
    out.at(position ?? ORIGIN).scale(scale)
    out.stretch = stretch
    return rotation ? out.rotate(rotation) : out
  }

  drawAlone(indices: Iterable<number>, layer: ShapeLayer): void {
    for (const i of indices) {
      const state = i < this.entries.length ? stateIndex(this.entries[i].state) : State.disabled
      if (state !== State.disabled && this.place(i, at).finite)
        layer.bufferFor(this.#outlines[i].wire).push(at, this.#colors[state], 255, LINE)
    }
  }

  outline(index: number): Outline {
    return this.#outlines[index]
  }

  isAwake(index: number): boolean {
    return this.entries[index].state === 'awake'
  }

  distanceSquared(index: number, point: Vec3): number {
    const { x, y, z } = this.entries[index].position ?? ORIGIN
    return (x - point.x) ** 2 + (y - point.y) ** 2 + (z - point.z) ** 2
  }

  #readShapes(): boolean {
    const { entries } = this
    const shapes = this.#shapes
    let changed = shapes.length !== entries.length
    for (let i = 0; i < entries.length; i++) {
      const shape = entries[i]?.shape
      if (shape === shapes[i] && shape !== undefined) continue
      this.#outlines[i] = this.#known.get(shape) ?? this.#learn(shape)
      this.#buffers[i] = this.layer.bufferFor(this.#outlines[i].wire)
      shapes[i] = shape
      changed = true
    }
    if (!changed) return false
    for (const list of [shapes, this.#outlines, this.#buffers]) list.length = entries.length
    const used = new Set(this.#buffers)
    this.layer.keepOnly([...used])
    this.#wires.keepOnly(new Set(this.layer.buffers.map((buffer) => buffer.wire)))
    return true
  }

  #learn(shape: PhysicsShape): Outline {
    checkShape(shape)
    const outline = this.#wires.share(outlineOf(shape))
    this.#known.set(shape, outline)
    return outline
  }
}
