import * as THREE from 'three'
import { PointerLockControls } from 'three/addons/controls/PointerLockControls.js'
import type { Sticks } from './gamepad.ts'
import { keepClear } from './level.ts'

const SPEED = 7
const BODY_RADIUS = 0.5
/** In radians a second, with the stick all the way over. */
const TURN_SPEED = 2.5
const STEEPEST = Math.PI / 2

/** The camera, which the mouse or the right stick turns, and WASD or the left stick moves. */
export class Player {
  readonly controls: PointerLockControls
  readonly #camera: THREE.Camera
  readonly #keys = new Set<string>()
  readonly #facing = new THREE.Euler(0, 0, 0, 'YXZ')
  readonly #wanted = new THREE.Vector2()
  /** To the right, and forwards. */
  readonly #velocity = new THREE.Vector2()

  constructor(camera: THREE.Camera, canvas: HTMLElement) {
    this.#camera = camera
    this.controls = new PointerLockControls(camera, canvas)
    addEventListener('keydown', (event) => this.#keys.add(event.code))
    addEventListener('keyup', (event) => this.#keys.delete(event.code))
    addEventListener('blur', () => this.#keys.clear())
  }

  respawn(): void {
    this.#camera.position.set(0, 1.7, 13)
    this.#camera.rotation.set(0, 0, 0)
    this.#velocity.set(0, 0)
  }

  update(seconds: number, { move, look }: Sticks): void {
    if (look.lengthSq() > 0) this.#turn(look.x * TURN_SPEED * seconds, look.y * TURN_SPEED * seconds)
    this.#wanted.set(this.#axis('KeyA', 'KeyD') + move.x, this.#axis('KeyS', 'KeyW') - move.y)
    this.#wanted.setLength(SPEED * Math.min(1, this.#wanted.length()))
    this.#velocity.lerp(this.#wanted, 1 - Math.exp(-12 * seconds))
    this.controls.moveRight(this.#velocity.x * seconds)
    this.controls.moveForward(this.#velocity.y * seconds)
    keepClear(this.#camera.position, BODY_RADIUS)
  }

  #turn(right: number, down: number): void {
    const facing = this.#facing.setFromQuaternion(this.#camera.quaternion)
    facing.y -= right
    facing.x = THREE.MathUtils.clamp(facing.x - down, -STEEPEST, STEEPEST)
    this.#camera.quaternion.setFromEuler(facing)
  }

  #axis(less: string, more: string): number {
    return Number(this.#keys.has(more)) - Number(this.#keys.has(less))
  }
}
