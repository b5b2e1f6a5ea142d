import * as THREE from 'three'
import { PointerLockControls } from 'three/addons/controls/PointerLockControls.js'
import { keepClear } from './level.ts'

const SPEED = 7
const BODY_RADIUS = 0.5

/** The camera, which the mouse turns and WASD moves. */
export class Player {
  readonly controls: PointerLockControls
  readonly #camera: THREE.Camera
  readonly #keys = new Set<string>()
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

  update(seconds: number): void {
    this.#wanted.set(this.#axis('KeyA', 'KeyD'), this.#axis('KeyS', 'KeyW')).setLength(SPEED)
    this.#velocity.lerp(this.#wanted, 1 - Math.exp(-12 * seconds))
    this.controls.moveRight(this.#velocity.x * seconds)
    this.controls.moveForward(this.#velocity.y * seconds)
    keepClear(this.#camera.position, BODY_RADIUS)
  }

  #axis(less: string, more: string): number {
    return Number(this.#keys.has(more)) - Number(this.#keys.has(less))
  }
}
