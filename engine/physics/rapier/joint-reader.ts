import type { MultibodyJoint, RigidBody, World } from '@dimforge/rapier3d-compat'
import { Vector3 } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import type { PhysicsJoint } from '../physics-source.ts'

interface Link {
  readonly joint: MultibodyJoint
  readonly bodies: RigidBody[]
  readonly anchors: Vec3[]
}

const points = { bodyA: new Vector3(), anchorA: new Vector3(), anchorB: new Vector3(), bodyB: new Vector3() }

function place(body: RigidBody, anchor: Vec3, origin: Vector3, out: Vector3): void {
  out.copy(anchor).applyQuaternion(body.rotation()).add(origin.copy(body.translation()))
}

/** Finds the anchors of a world's impulse and multibody joints. */
export class JointReader {
  #links: Link[] = []

  /** Visits each joint and returns their count. */
  read(world: World, visit: (joint: PhysicsJoint) => void): number {
    let count = 0
    const show = (a: RigidBody, anchorA: Vec3, b: RigidBody, anchorB: Vec3): void => {
      place(a, anchorA, points.bodyA, points.anchorA)
      place(b, anchorB, points.bodyB, points.anchorB)
      visit(points)
      count++
    }
    world.impulseJoints.forEach((joint) => {
      if (joint.isValid()) show(joint.body1(), joint.anchor1(), joint.body2(), joint.anchor2())
    })
    if (world.multibodyJoints.len() === 0) return count

    const joints = world.multibodyJoints.getAll().filter((joint) => joint.isValid())
    if (joints.length !== this.#links.length || joints.some((joint, i) => joint !== this.#links[i].joint)) {
      this.#links = findLinks(world, joints)
    }
    for (const { bodies, anchors } of this.#links) {
      if (bodies.length === 2 && bodies.every((body) => body.isValid()))
        show(bodies[0], anchors[0], bodies[1], anchors[1])
    }
    return count
  }
}

/** A multibody joint does not name its bodies. It has its child's handle, and both bodies list it as attached. */
function findLinks(world: World, joints: MultibodyJoint[]): Link[] {
  const { raw } = world.multibodyJoints
  const links = new Map<number, Link>()
  for (const joint of joints) {
    const anchors = [raw.jointAnchor1(joint.handle), raw.jointAnchor2(joint.handle)].map((anchor) => {
      const copy = { x: anchor.x, y: anchor.y, z: anchor.z }
      anchor.free()
      return copy
    })
    links.set(joint.handle, { joint, bodies: [], anchors })
  }
  world.forEachRigidBody((body) => {
    world.multibodyJoints.forEachJointHandleAttachedToRigidBody(body.handle, (handle) => {
      const bodies = links.get(handle)?.bodies
      if (handle === body.handle) bodies?.push(body)
      else bodies?.unshift(body)
    })
  })
  return [...links.values()]
}
