import type { Body, PointToPointConstraint, Shape, World } from 'cannon-es'
import { Vector3 } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import { TOUCHING_METRES } from '../contact-budget.ts'
import type { PhysicsCollider, PhysicsJoint } from '../physics-source.ts'
import type { LibrarySource } from '../source/library-source.ts'
import { CannonBody } from './cannon-body.ts'
import { CannonCollider, isSensor } from './cannon-collider.ts'
import { CannonShape } from './cannon-shape.ts'

/** Hulls, meshes and heightfields are checked for changes in turn, at this many vertices for each read of the world. */
const VERTICES_PER_READ = 2048
const ORIGIN = { x: 0, y: 0, z: 0 }

const toWorld = (body: Body, local: Vec3): Vector3 =>
  new Vector3().copy(local).applyQuaternion(body.quaternion).add(body.position)

/** A world of cannon-es or cannon. It reads fields and calls no method, since even `updateAABB` writes to a body. */
export class CannonSource implements LibrarySource {
  readonly #world: World
  readonly #colliders: CannonCollider[] = []
  readonly #bodies = new WeakMap<Body, CannonBody>()
  readonly #shapes = new WeakMap<Shape, CannonShape>()
  /** The shapes that have vertices, or null if the list of colliders has changed. */
  #meshes: CannonShape[] | null = null
  #nextMesh = 0
  #vertexCredit = 0

  constructor(world: World) {
    this.#world = world
  }

  colliders(): readonly PhysicsCollider[] {
    this.#refreshMeshes()
    const { bodies } = this.#world
    const colliders = this.#colliders
    let count = 0
    for (let b = 0; b < bodies.length; b++) {
      const body = bodies[b]
      const { shapes } = body
      for (let s = 0; s < shapes.length; s++) {
        const last = colliders.at(count)
        if (last?.body.source !== body || last.known.source !== shapes[s]) colliders[count] = this.#add(body, shapes[s])
        colliders[count++].read(body, s)
      }
    }
    if (count < colliders.length) {
      colliders.length = count
      this.#meshes = null
    }
    return colliders
  }

  /** The contacts that the last step found, without those that it has since pushed apart. */
  contacts(awake: readonly PhysicsCollider[]): Vec3[] {
    const world = this.#world
    const asked = new Set(awake.map((collider) => (collider as CannonCollider).body.source))
    const points = []
    for (const { bi, bj, si, sj, ri, rj, ni } of world.contacts) {
      if (!asked.has(bi) && !asked.has(bj)) continue
      if (bi.world !== world || bj.world !== world || isSensor(bi, si) || isSensor(bj, sj)) continue
      const first = new Vector3().addVectors(bi.position, ri)
      const second = new Vector3().addVectors(bj.position, rj)
      if (second.dot(ni) - first.dot(ni) <= TOUCHING_METRES) points.push(asked.has(bi) ? first : second)
    }
    return points
  }

  joints(): PhysicsJoint[] {
    return this.#world.constraints
      .filter(({ equations }) => equations.some(({ enabled }) => enabled))
      .map((constraint) => {
        const { bodyA, bodyB } = constraint
        const { pivotA = ORIGIN, pivotB = ORIGIN } = constraint as Partial<PointToPointConstraint>
        const anchors = { anchorA: toWorld(bodyA, pivotA), anchorB: toWorld(bodyB, pivotB) }
        return { ...anchors, bodyA: bodyA.position, bodyB: bodyB.position }
      })
  }

  bodyCount(): number {
    return this.#world.bodies.length
  }

  invalidate(): void {
    this.#vertexCredit = Infinity
  }

  #add(body: Body, shape: Shape): CannonCollider {
    if (!this.#bodies.has(body)) this.#bodies.set(body, new CannonBody(body))
    if (!this.#shapes.has(shape)) this.#shapes.set(shape, new CannonShape(shape))
    this.#meshes = null
    return new CannonCollider(this.#bodies.get(body)!, this.#shapes.get(shape)!)
  }

  /** A shape that is larger than one read's share is paid for by the reads that follow. */
  #refreshMeshes(): void {
    this.#meshes ??= [...new Set(this.#colliders.filter(({ simple }) => !simple).map(({ known }) => known))]
    const meshes = this.#meshes
    this.#vertexCredit += VERTICES_PER_READ
    for (let n = 0; n < meshes.length && this.#vertexCredit > 0; n++) {
      const mesh = meshes[this.#nextMesh++ % meshes.length]
      mesh.refresh()
      this.#vertexCredit -= mesh.vertexCount
    }
    this.#vertexCredit = Math.min(this.#vertexCredit, 0)
  }
}
