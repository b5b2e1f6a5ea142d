import type { KinematicCharacterController, RigidBody, World } from '@dimforge/rapier3d-compat'
import type { Vec3 } from '../draw/placement.ts'
import { POSE_SIZE, POSITION, readRotation, readVector, VELOCITY, writeRotation, writeVector } from './pose.ts'
import type { Rapier } from './rapier.ts'
import type { Terrain } from './terrain.ts'

export const GRAVITY = 20
/** Walkers are in the second collision group, and meet all groups but that. */
const WALKER_GROUPS = 0x0002_fffd

export type BodySpec =
  | {
      kind: 'dynamic' | 'fixed' | 'kinematic'
      shape: 'box' | 'ball'
      width: number
      height: number
      depth: number
      friction: number
      bounce: number
    }
  | { kind: 'walker'; radius: number; height: number }
  | { kind: 'ground'; terrain: Terrain }

/** A body, and the pose that Rapier and the traits last agreed on. */
export interface KnownBody {
  readonly handle: number
  readonly spec: BodySpec
  readonly pose: Float64Array
}

export interface SavedPhysics {
  readonly bytes: Uint8Array
  readonly bodies: ReadonlyMap<number, KnownBody>
}

const vector = { x: 0, y: 0, z: 0 }
const rotation = { x: 0, y: 0, z: 0, w: 1 }

const copyBodies = (bodies: SavedPhysics['bodies']): Map<number, KnownBody> =>
  new Map([...bodies].map(([id, body]) => [id, { ...body, pose: body.pose.slice() }]))

/** A Rapier world with its bodies by entity id. The same calls on equal states give equal states. */
export class PhysicsState {
  readonly world: World
  readonly bodies: Map<number, KnownBody>
  readonly #rapier: Rapier
  readonly #controller: KinematicCharacterController

  constructor(rapier: Rapier, tickSeconds: number, saved?: SavedPhysics) {
    this.#rapier = rapier
    this.world = saved ? rapier.World.restoreSnapshot(saved.bytes) : new rapier.World({ x: 0, y: -GRAVITY, z: 0 })
    this.world.timestep = tickSeconds
    this.bodies = copyBodies(saved?.bodies ?? new Map())
    // A snapshot has no controllers, and this one has no state of its own.
    const controller = this.world.createCharacterController(0.02)
    controller.setMaxSlopeClimbAngle(0.85)
    controller.setMinSlopeSlideAngle(0.9)
    controller.enableSnapToGround(0.3)
    controller.setApplyImpulsesToDynamicBodies(true)
    controller.setCharacterMass(4)
    this.#controller = controller
  }

  save(): SavedPhysics {
    return { bytes: this.world.takeSnapshot(), bodies: copyBodies(this.bodies) }
  }

  /** Every collider has a body, since Rapier attaches one that has none to the first body when it restores a snapshot. */
  add(id: number, spec: BodySpec, pose: Float64Array): void {
    const { RigidBodyDesc, ColliderDesc } = this.#rapier
    const moved = spec.kind === 'walker' || spec.kind === 'kinematic'
    const desc =
      spec.kind === 'dynamic'
        ? RigidBodyDesc.dynamic()
        : moved
          ? RigidBodyDesc.kinematicPositionBased()
          : RigidBodyDesc.fixed()
    const { x, y, z } = readVector(pose, POSITION)
    const velocity = readVector(pose, VELOCITY)
    desc.setTranslation(x, y, z).setRotation(readRotation(pose)).setLinvel(velocity.x, velocity.y, velocity.z)
    const body = this.world.createRigidBody(desc)
    const attach = (collider: InstanceType<typeof ColliderDesc>): void => {
      this.world.createCollider(collider, body)
    }
    if (spec.kind === 'walker') {
      const capsule = ColliderDesc.capsule(Math.max(0, spec.height / 2 - spec.radius), spec.radius)
      attach(capsule.setTranslation(0, spec.height / 2, 0).setCollisionGroups(WALKER_GROUPS))
    } else if (spec.kind === 'ground') {
      const { cells, heights, map, solids } = spec.terrain
      attach(ColliderDesc.heightfield(cells, cells, heights, { x: map.size, y: 1, z: map.size }))
      for (const { shape, center, size } of solids) {
        const [width, height, depth] = size.map((side) => side / 2)
        const solid = shape === 'box' ? ColliderDesc.cuboid(width, height, depth) : ColliderDesc.cylinder(height, width)
        attach(solid.setTranslation(...center))
      }
    } else {
      const { shape, width, height, depth, friction, bounce } = spec
      const solid =
        shape === 'ball' ? ColliderDesc.ball(width / 2) : ColliderDesc.cuboid(width / 2, height / 2, depth / 2)
      attach(solid.setFriction(friction).setRestitution(bounce))
    }
    this.bodies.set(id, { handle: body.handle, spec, pose: pose.slice() })
  }

  remove(id: number): void {
    this.world.removeRigidBody(this.#body(id))
    this.bodies.delete(id)
  }

  /** Takes an id and then a pose, for each body. */
  place(placements: Float64Array): void {
    for (let i = 0; i < placements.length; i += 1 + POSE_SIZE) {
      const { spec, pose } = this.bodies.get(placements[i])!
      const body = this.#body(placements[i])
      pose.set(placements.subarray(i + 1, i + 1 + POSE_SIZE))
      const at = readVector(pose, POSITION)
      const turn = readRotation(pose)
      if (spec.kind === 'walker' || spec.kind === 'kinematic') {
        body.setNextKinematicTranslation(at)
        body.setNextKinematicRotation(turn)
      } else {
        body.setTranslation(at, true)
        body.setRotation(turn, true)
        body.setLinvel(readVector(pose, VELOCITY), true)
      }
    }
  }

  /** Reads the dynamic bodies' poses, after a step. */
  readPoses(): void {
    for (const { handle, spec, pose } of this.bodies.values()) {
      if (spec.kind !== 'dynamic') continue
      const body = this.world.getRigidBody(handle)
      writeVector(pose, POSITION, body.translation(vector))
      writeRotation(pose, body.rotation(rotation))
      writeVector(pose, VELOCITY, body.linvel(vector))
    }
  }

  /** How far a walker gets of the way it wants to go. It pushes the dynamic bodies that it meets. */
  walk(id: number, wanted: Vec3): Vec3 & { grounded: boolean } {
    const controller = this.#controller
    controller.computeColliderMovement(this.#body(id).collider(0), wanted, undefined, WALKER_GROUPS)
    const { x, y, z } = controller.computedMovement()
    return { x, y, z, grounded: controller.computedGrounded() }
  }

  free(): void {
    this.world.free()
  }

  #body(id: number): RigidBody {
    return this.world.getRigidBody(this.bodies.get(id)!.handle)
  }
}
