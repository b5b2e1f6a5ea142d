import type Jolt from 'jolt-physics'
import { Vector3 } from 'three'
import { plural } from '../../base/text.ts'
import { boundsNotes } from '../outline.ts'
import type { PhysicsShape } from '../physics-source.ts'
import { Turns } from '../turns.ts'
import { Floats, type JoltHeap } from './jolt-heap.ts'
import { readParts, type ShapePart, TRIANGLES_NEED_BYTES } from './read-shape.ts'

/** Shapes are read again in turn, at this many vertices for each read of the world. Each part counts as some more. */
const VERTICES_PER_READ = 2048
const VERTICES_PER_PART = 128
/** What a part that was too large is taken to have cost. */
const VERTICES_OF_BOUNDS = 100_000

/** A Jolt shape as it was last read. */
export interface KnownShape {
  readonly source: Jolt.Shape
  /** A new object after each change. */
  shape: PhysicsShape
  parts: readonly ShapePart[]
  readonly centreOfMass: Vector3
  /** The numbers of the last read that found it on a collider, and of the last that read it. */
  usedAt: number
  readAt: number
}

function equal(a: unknown, b: unknown): boolean {
  if (a instanceof Float32Array && b instanceof Float32Array)
    return a.length === b.length && a.every((value, i) => value === b[i])
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return Object.is(a, b)
  const entries = Object.entries(a)
  return entries.length === Object.keys(b).length && entries.every(([key, value]) => equal(value, Reflect.get(b, key)))
}

/** A lone part at the origin needs no compound, so a primitive keeps its shared outline. */
function join(parts: readonly ShapePart[]): PhysicsShape {
  if (parts.length !== 1) return { type: 'compound', parts }
  const [{ shape, position, rotation }] = parts
  const placed = position?.lengthSq() || rotation?.x || rotation?.y || rotation?.z
  return placed ? { type: 'compound', parts } : shape
}

function costOf({ shape, asBounds }: ShapePart): number {
  if (asBounds === 'too large') return VERTICES_OF_BOUNDS
  return VERTICES_PER_PART + ('vertices' in shape ? shape.vertices.length / 3 : 0)
}

/**
 * The shapes of a world's colliders. Holding a reference would keep the game's shapes alive, so they are known only by
 * address, and touched only in a read that has found them on a collider. An address can pass to a new shape, and a
 * height field can be edited, so all are read again in turn.
 */
export class JoltShapes {
  readonly #heap: JoltHeap
  /** Jolt keeps one wrapper for each address. */
  readonly #known = new Map<Jolt.Shape, KnownShape>()
  readonly #turns = new Turns(VERTICES_PER_READ)
  #read = 0
  /** Whether Jolt's heap has room for a copy of some triangles, once that has been asked in this read. */
  #room: boolean | null = null

  constructor(heap: JoltHeap) {
    this.#heap = heap
  }

  begin(): void {
    this.#read++
    this.#room = null
  }

  /** `last` is what the collider had in the read before. `deforms` is true for a soft body that is awake. */
  use(source: Jolt.Shape, last: KnownShape | null, deforms: boolean): KnownShape {
    const known = last?.source === source ? last : this.#find(source)
    known.usedAt = this.#read
    const mutable = source.GetSubType() === this.#heap.jolt.EShapeSubType_MutableCompound
    if (known !== last || deforms || mutable) this.#refresh(known)
    return known
  }

  /** Forgets the shapes that this read did not find, and reads some of the others again. */
  end(): void {
    for (const known of this.#known.values()) if (known.usedAt !== this.#read) this.#known.delete(known.source)
    this.#turns.take([...this.#known.values()], (known) => {
      this.#refresh(known)
      return known.parts.reduce((sum, part) => sum + costOf(part), 0)
    })
  }

  invalidate(): void {
    this.#turns.takeAll()
  }

  #find(source: Jolt.Shape): KnownShape {
    if (!this.#known.has(source))
      this.#known.set(source, { source, shape: join([]), parts: [], centreOfMass: new Vector3(), usedAt: 0, readAt: 0 })
    return this.#known.get(source)!
  }

  #refresh(known: KnownShape): void {
    if (known.readAt === this.#read) return
    known.readAt = this.#read
    known.centreOfMass.fromArray(this.#heap.value(known.source, 'GetCenterOfMass', Floats.vector))
    const parts = readParts(this.#heap, known.source, known.centreOfMass, this.#hasRoom)
    if (equal(parts, known.parts)) return
    known.parts = parts
    known.shape = join(parts)
  }

  readonly #hasRoom = (): boolean => {
    this.#room ??= this.#heap.jolt.JoltInterface.prototype.sGetFreeMemory() >= TRIANGLES_NEED_BYTES
    return this.#room
  }
}

/** The panel's notes on the colliders that are drawn as their bounds. */
export function shapeNotes(shapes: readonly KnownShape[]): string[] {
  const count = (why: ShapePart['asBounds']): number =>
    shapes.filter(({ parts }) => parts.some(({ asBounds }) => asBounds === why)).length
  const notes = boundsNotes(count('too large'))
  const starved = count('no memory')
  if (starved > 0) notes.push(`${plural(starved, 'collider')} drawn as bounds, since Jolt's heap is nearly full`)
  return notes
}
