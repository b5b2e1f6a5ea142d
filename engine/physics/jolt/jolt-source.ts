import type Jolt from 'jolt-physics'
import { Vector3 } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import { TOUCHING_METRES } from '../contact-budget.ts'
import type { PhysicsCollider, PhysicsJoint } from '../physics-source.ts'
import type { LibrarySource } from '../source/library-source.ts'
import { JoltBody } from './jolt-body.ts'
import { JoltCollider } from './jolt-collider.ts'
import { Floats, JoltHeap, MATRIX_TRANSLATION } from './jolt-heap.ts'
import { JoltShapes, shapeNotes } from './jolt-shapes.ts'
import { characterAllocators, type JoltModule } from '../jolt-worlds.ts'
import { listConstraints, listManifolds } from './saved-state.ts'

/** The id of the stand-in body that a constraint has in place of the world. */
const WORLD_ID = 0xffffffff

/** `Jolt.destroy` takes a wrapper out of its class's cache. Asking the object itself would read freed memory. */
export const isAlive = (jolt: JoltModule, world: Jolt.JoltInterface): boolean =>
  jolt.getCache(jolt.JoltInterface)[jolt.getPointer(world)] === world

/** The bodies and characters of one `JoltInterface`. No address of a body is kept from one read to the next. */
export class JoltSource implements LibrarySource {
  /** Left out for a version of Jolt that cannot list them. */
  readonly contacts?: (awake: readonly PhysicsCollider[]) => Vec3[]
  readonly joints?: () => PhysicsJoint[]

  readonly #world: Jolt.JoltInterface
  readonly #system: Jolt.PhysicsSystem
  readonly #heap: JoltHeap
  readonly #shapes: JoltShapes
  readonly #colliders: JoltCollider[] = []
  readonly #bodies = new Map<number, JoltCollider>()
  readonly #characters = new WeakMap<Jolt.CharacterVirtual, JoltCollider>()

  constructor(jolt: JoltModule, world: Jolt.JoltInterface) {
    this.#world = world
    this.#system = world.GetPhysicsSystem()
    this.#heap = new JoltHeap(jolt, world)
    this.#shapes = new JoltShapes(this.#heap)
    if (!jolt.StateRecorderFilterJS) return
    this.contacts = (awake) => this.#contacts(awake)
    this.joints = () => this.#joints()
  }

  colliders(): readonly PhysicsCollider[] {
    this.#heap.check()
    this.#shapes.begin()
    this.#readBodies()
    this.#readCharacters()
    this.#shapes.end()
    return this.#colliders
  }

  notes(): string[] {
    const drawn = this.#colliders.filter(({ state }) => state !== 'disabled')
    const notes = shapeNotes(drawn.map(({ known }) => known!))
    if (!this.contacts) notes.push('This jolt-physics is too old to list contacts and joints.')
    else if (drawn.some(({ soft }) => soft)) notes.push("Jolt does not list a soft body's contacts.")
    return notes
  }

  invalidate(): void {
    this.#shapes.invalidate()
  }

  #readBodies(): void {
    const heap = this.#heap
    const { jolt } = heap
    const colliders = this.#colliders
    const locks = this.#system.GetBodyLockInterfaceNoLock()
    heap.borrow((own) => {
      const ids = own(new jolt.BodyIDVector())
      this.#system.GetBodies(ids)
      const count = ids.size()
      const first = count > 0 ? heap.wordOf(ids.at(0)) : 0
      for (let i = 0; i < count; i++) {
        const id = jolt.HEAPU32[first + i]
        // Jolt takes an address in place of a wrapper, which it would keep for ever.
        const body = locks.TryGetBody((4 * (first + i)) as unknown as Jolt.BodyID)
        if (colliders[i]?.id !== id) colliders[i] = this.#bodies.get(id) ?? this.#add(id, body)
        colliders[i].readBody(heap, this.#shapes, body)
      }
      colliders.length = count
    })
    if (this.#bodies.size === colliders.length) return
    this.#bodies.clear()
    for (const collider of colliders) this.#bodies.set(collider.id, collider)
  }

  #add(id: number, body: Jolt.Body): JoltCollider {
    const collider = new JoltCollider(new JoltBody(this.#heap, () => this.#findBody(id)))
    collider.id = id
    collider.soft = body.IsSoftBody()
    this.#bodies.set(id, collider)
    return collider
  }

  #findBody(id: number): Jolt.Body | undefined {
    const heap = this.#heap
    if (!isAlive(heap.jolt, this.#world)) return undefined
    const locks = this.#system.GetBodyLockInterfaceNoLock()
    const body = heap.borrow((own) => locks.TryGetBody(own(new heap.jolt.BodyID(id))))
    return heap.wordOf(body) === 0 ? undefined : body
  }

  #readCharacters(): void {
    const { jolt } = this.#heap
    const allocator = this.#world.GetTempAllocator()
    for (const character of Object.values(jolt.getCache(jolt.CharacterVirtual))) {
      if (characterAllocators.get(this.#world)?.get(character) !== allocator) continue
      const collider = this.#characters.get(character) ?? new JoltCollider({})
      this.#characters.set(character, collider)
      collider.readCharacter(this.#heap, this.#shapes, character)
      this.#colliders.push(collider)
    }
  }

  /** The points of the last step at which the solver pushed, or at which the bodies are now touching. */
  #contacts(awake: readonly PhysicsCollider[]): Vec3[] {
    const asked = new Set((awake as JoltCollider[]).map(({ id }) => id))
    if (asked.size === 0) return []
    const points = []
    for (const { firstId, secondId, vectors, impulses } of listManifolds(this.#heap, this.#system, asked)) {
      const first = this.#solid(firstId)
      const second = this.#solid(secondId)
      if (!first || !second) continue
      for (const [i, impulse] of impulses.entries()) {
        const onFirst = first.toWorld(vectors[2 * i + 1])
        const onSecond = second.toWorld(vectors[2 * i + 2])
        const normal = vectors[0].clone().applyQuaternion(second.rotation)
        const gap = onSecond.dot(normal) - onFirst.dot(normal)
        if (impulse > 0 || gap <= TOUCHING_METRES) points.push(asked.has(firstId) ? onFirst : onSecond)
      }
    }
    return points
  }

  /** Until the next step, Jolt keeps the contacts of bodies that were removed. It also keeps a sensor's overlaps. */
  #solid(id: number): JoltCollider | undefined {
    const collider = this.#bodies.get(id)
    return collider?.state === 'sensor' || collider?.state === 'disabled' ? undefined : collider
  }

  #joints(): PhysicsJoint[] {
    return listConstraints(this.#heap, this.#system)
      .filter((constraint) => constraint.GetEnabled())
      .flatMap((constraint) => this.#jointOf(constraint) ?? [])
  }

  #jointOf(constraint: Jolt.Constraint): PhysicsJoint | undefined {
    const heap = this.#heap
    const { jolt } = heap
    if (constraint.GetSubType() === jolt.EConstraintSubType_Vehicle) {
      const end = this.#end(jolt.castObject(constraint, jolt.VehicleConstraint).GetVehicleBody(), new Vector3())
      return end && { anchorA: end.anchor, anchorB: end.anchor }
    }
    const pair = jolt.castObject(constraint, jolt.TwoBodyConstraint)
    const anchor = (getter: `GetConstraintToBody${1 | 2}Matrix`): Vector3 =>
      new Vector3().fromArray(heap.value(pair, getter, Floats.matrix), MATRIX_TRANSLATION)
    const a = this.#end(pair.GetBody1(), anchor('GetConstraintToBody1Matrix'))
    const b = this.#end(pair.GetBody2(), anchor('GetConstraintToBody2Matrix'))
    return a && b && { anchorA: a.anchor, anchorB: b.anchor, bodyA: a.body, bodyB: b.body }
  }

  /** Undefined for a body that the game has destroyed before its constraint. */
  #end(body: Jolt.Body, anchor: Vector3): { anchor: Vec3; body?: Vec3 } | undefined {
    const id = this.#heap.jolt.HEAPU32[this.#heap.wordOf(body.GetID())]
    if (id === WORLD_ID) return { anchor }
    const collider = this.#bodies.get(id)
    return collider && { anchor: collider.toWorld(anchor), body: collider.position }
  }
}
