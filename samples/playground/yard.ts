import RAPIER from '@dimforge/rapier3d-compat'
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  type Material,
  Mesh,
  type Scene,
  SphereGeometry,
  TorusGeometry,
  type Vector3Tuple,
} from 'three'
import { materials } from '../shared/look.ts'

const { ColliderDesc, JointData, RigidBodyDesc } = RAPIER
const CRATE = new BoxGeometry(1, 1, 1)
const DROP_EVERY_TICKS = 150
const MAX_DROPPED = 60

/** The playground's bodies and their meshes. It knows nothing of the overlay. */
export class Yard {
  readonly world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  readonly dropped: RAPIER.RigidBody[] = []
  readonly meshes = new Map<RAPIER.RigidBody, Mesh>()
  /** How many bodies stand in the sensor. */
  onPad = 0
  readonly #scene: Scene
  readonly #platform: RAPIER.RigidBody
  readonly #sensor: RAPIER.Collider
  #drops = 0

  constructor(scene: Scene) {
    this.#scene = scene
    this.#box('floor', RigidBodyDesc.fixed(), [0, -0.25, 0], [13, 0.5, 11], materials.floor)
    for (const [x, y] of [
      [-4.3, 0.5],
      [-3.2, 0.5],
      [-2.1, 0.5],
      [-3.75, 1.5],
      [-2.65, 1.5],
      [-3.2, 2.5],
    ])
      this.#crate([x, y, 0.6])
    this.#platform = this.#box(
      'platform',
      RigidBodyDesc.kinematicPositionBased(),
      [-0.5, 1.4, -3.4],
      [2.6, 0.25, 2],
      materials.platform,
    )
    this.#crate([-0.5, 2.05, -3.4])

    const pad = this.#add(
      'pad',
      RigidBodyDesc.fixed(),
      [1.6, 0.03, 2.6],
      new TorusGeometry(1.15, 0.04, 6, 48).rotateX(Math.PI / 2),
      materials.pad,
    )
    this.#sensor = this.world.createCollider(
      ColliderDesc.cuboid(1.2, 0.9, 1.2).setTranslation(0, 0.88, 0).setSensor(true),
      pad,
    )

    this.#box('post', RigidBodyDesc.fixed(), [6, 2.1, 0.4], [0.3, 4.2, 0.3], materials.steel)
    const beam = this.#box('beam', RigidBodyDesc.fixed(), [4.9, 4.3, 0.4], [2.5, 0.25, 0.3], materials.steel)
    const lantern = this.#add(
      'lantern',
      RigidBodyDesc.dynamic().setCanSleep(false),
      [3.9, 2.1, 0.4],
      new SphereGeometry(0.32, 24, 16),
      materials.lantern,
    )
    this.meshes.get(lantern)!.add(new Mesh(new CylinderGeometry(0.02, 0.02, 2).translate(0, 1.1, 0), materials.steel))
    this.world.createCollider(ColliderDesc.ball(0.32), lantern)
    this.world.createImpulseJoint(
      JointData.spherical({ x: -1, y: -0.1, z: 0 }, { x: 0, y: 2.1, z: 0 }),
      beam,
      lantern,
      true,
    )
    lantern.applyImpulse({ x: 0.15, y: 0, z: -0.3 }, true)
    this.sync()
  }

  drop(): void {
    const n = this.#drops++
    const crate = this.#crate([1.5 + Math.sin(n * 2.4) * 1.2, 5 + (n % 8) * 1.5, 2.2 + Math.cos(n * 2.4 + 1.3) * 1.2])
    crate.setAngvel({ x: 1.1, y: 0.6 + (n % 3), z: 0.5 }, true)
    this.dropped.push(crate)
    if (this.dropped.length > MAX_DROPPED) this.#remove(this.dropped[0])
  }

  tick(dt: number, tick: number): void {
    if (tick % DROP_EVERY_TICKS === 50 && this.dropped.length < 8) this.drop()
    this.#platform.setNextKinematicTranslation({ x: Math.sin(tick * dt * 0.7) * 1.8 - 0.5, y: 1.4, z: -3.4 })
    this.world.timestep = dt
    this.world.step()
    for (const crate of this.dropped.filter((body) => body.translation().y < -20)) this.#remove(crate)
    this.onPad = 0
    this.world.intersectionPairsWith(this.#sensor, () => this.onPad++)
  }

  /** Moves the meshes to their bodies. */
  sync(): void {
    for (const [body, mesh] of this.meshes) {
      const { x, y, z, w } = body.rotation()
      mesh.position.copy(body.translation())
      mesh.quaternion.set(x, y, z, w)
    }
    materials.pad.color.set(0x40ffd0).multiplyScalar(this.onPad > 0 ? 3 : 0.5)
  }

  #remove(crate: RAPIER.RigidBody): void {
    this.dropped.splice(this.dropped.indexOf(crate), 1)
    this.meshes.get(crate)?.removeFromParent()
    this.meshes.delete(crate)
    this.world.removeRigidBody(crate)
  }

  #crate(at: Vector3Tuple): RAPIER.RigidBody {
    const body = this.#add('crate', RigidBodyDesc.dynamic(), at, CRATE, materials.crate)
    this.world.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5).setFriction(0.9), body)
    return body
  }

  #box(
    name: string,
    kind: RAPIER.RigidBodyDesc,
    at: Vector3Tuple,
    size: Vector3Tuple,
    material: Material,
  ): RAPIER.RigidBody {
    const body = this.#add(name, kind, at, new BoxGeometry(...size), material)
    this.world.createCollider(ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2), body)
    return body
  }

  #add(
    name: string,
    kind: RAPIER.RigidBodyDesc,
    at: Vector3Tuple,
    geometry: BufferGeometry,
    material: Material,
  ): RAPIER.RigidBody {
    const body = this.world.createRigidBody(kind.setTranslation(...at))
    const mesh = new Mesh(geometry, material)
    mesh.name = name
    mesh.castShadow = true
    mesh.receiveShadow = true
    this.#scene.add(mesh)
    this.meshes.set(body, mesh)
    return body
  }
}
