import { gsap } from 'gsap'
import * as THREE from 'three'
import { keepClear } from './level.ts'

const FIRST_WAVE = 5
const MOST = 9
const SPEED = 2.2
const RADIUS = 0.6
/** A drone this near to the player hurts them, and none appears within SAFE_DISTANCE. */
const REACH = 1.2
const SAFE_DISTANCE = 10
const SHARDS = 10
const UP = new THREE.Vector3(0, 1, 0)

const HULL = new THREE.IcosahedronGeometry(RADIUS)
const HALO = new THREE.TorusGeometry(0.85, 0.05, 4, 12).rotateX(Math.PI / 2)
const EYE = new THREE.SphereGeometry(0.22, 8, 6).translate(0, 0, 0.45)
const SHARD = new THREE.TetrahedronGeometry(0.22)
const RED = new THREE.MeshLambertMaterial({ color: 0xff3d6e, emissive: 0x500820, flatShading: true })
const GLOW = new THREE.MeshBasicMaterial({ color: 0xffe08a })

const between = (low: number, high: number): number => low + (high - low) * Math.random()

/** The enemies. They circle the arena while the menu is up, and go for the player once it is gone. */
export class Drones {
  readonly group = new THREE.Group()
  readonly #scene: THREE.Scene
  readonly #heading = new THREE.Vector3()
  #spawned = 0

  constructor(scene: THREE.Scene) {
    this.#scene = scene
    this.group.name = 'drones'
    scene.add(this.group)
  }

  reset(): void {
    this.group.clear()
    for (let i = 0; i < FIRST_WAVE; i++) this.#add(new THREE.Vector3(between(-13, 13), between(2, 5), between(-12, 0)))
  }

  spawn(player: THREE.Vector3): void {
    if (this.group.children.length >= MOST) return
    const place = new THREE.Vector3().setFromCylindricalCoords(between(9, 17), between(0, 2 * Math.PI), between(2, 5))
    if (place.distanceTo(player) < SAFE_DISTANCE) place.applyAxisAngle(UP, Math.PI)
    const drone = this.#add(place)
    gsap.from(drone.scale, { x: 0.01, y: 0.01, z: 0.01, duration: 0.6, ease: 'back.out' })
  }

  patrol(seconds: number): void {
    for (const drone of this.group.children) {
      drone.position.applyAxisAngle(UP, 0.15 * seconds)
      drone.rotateY(seconds)
      keepClear(drone.position, RADIUS)
    }
  }

  /** Calls `reached` for each drone that gets to the player, which is the end of that drone. */
  chase(player: THREE.Vector3, seconds: number, reached: () => void): void {
    for (const drone of this.group.children.slice()) {
      this.#heading.subVectors(player, drone.position).setLength(SPEED * seconds)
      drone.position.add(this.#heading)
      drone.lookAt(player)
      keepClear(drone.position, RADIUS)
      if (drone.position.distanceTo(player) > REACH) continue
      this.destroy(drone)
      reached()
    }
  }

  /** Blows up the drone that `part` belongs to. Returns false if it is no part of a drone. */
  destroy(part: THREE.Object3D): boolean {
    const drone = this.group.children.find((each) => each === part || each === part.parent)
    if (!drone) return false
    drone.removeFromParent()
    for (let i = 0; i < SHARDS; i++) this.#throwShard(drone.position, i % 3 === 0 ? GLOW : RED)
    return true
  }

  #add(place: THREE.Vector3): THREE.Mesh {
    this.#spawned++
    const drone = new THREE.Mesh(HULL, RED)
    const halo = new THREE.Mesh(HALO, GLOW)
    const eye = new THREE.Mesh(EYE, GLOW)
    drone.name = `drone ${this.#spawned}`
    halo.name = 'halo'
    eye.name = 'eye'
    drone.position.copy(place)
    this.group.add(drone.add(halo, eye))
    return drone
  }

  #throwShard(from: THREE.Vector3, material: THREE.Material): void {
    const shard = new THREE.Mesh(SHARD, material)
    const { x, y, z } = new THREE.Vector3().randomDirection().multiplyScalar(between(1, 2.5)).add(from)
    shard.name = 'shard'
    shard.position.copy(from)
    shard.quaternion.random()
    this.#scene.add(shard)
    gsap
      .timeline({ defaults: { duration: 0.6 }, onComplete: () => void shard.removeFromParent() })
      .to(shard.position, { x, y, z, ease: 'power3.out' })
      .to(shard.scale, { x: 0.01, y: 0.01, z: 0.01, ease: 'power2.in' }, 0)
  }
}
