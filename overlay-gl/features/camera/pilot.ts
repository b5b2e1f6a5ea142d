import { type Object3D, Vector3 } from 'three'
import { real, realNow } from '../../../engine/time/real-time.ts'
import type { CanvasAccess } from '../../input/canvas-access.ts'
import { FlightKeys } from './flight-keys.ts'
import { takePointer } from './flight-pointer.ts'
import type { FlyingCamera } from './flying-camera.ts'

const RADIANS_PER_PX = 0.004
/** The wheel moves the camera as far for this many pixels as a key does in a second. */
const WHEEL_PX_PER_SECOND = 600
const SHIFT_FACTOR = 4
/** A frame that stalls must not throw the camera out of the scene. */
const MAX_STEP_SECONDS = 0.25
const MAX_SAMPLED = 2000

interface PilotNeeds {
  readonly access: CanvasAccess
  readonly camera: () => FlyingCamera
  readonly speed: () => number
  /** Keys that are held by other means than the keyboard. */
  readonly otherKeys: () => readonly string[]
  readonly moved: () => void
  readonly leave: () => void
}

/** A speed that reaches the middle of the scene in about a second, whatever its unit of length. */
export function speedFor(scene: Object3D, eye: Vector3): number {
  const distances: number[] = []
  const at = new Vector3()
  const pending = [scene]
  for (let i = 0; i < pending.length && i < MAX_SAMPLED; i++) {
    const object = pending[i]
    if (!object.visible) continue
    if ('geometry' in object) distances.push(at.setFromMatrixPosition(object.matrixWorld).distanceTo(eye))
    for (const child of object.children) pending.push(child)
  }
  const usable = distances.filter((distance) => distance > 0 && distance < Infinity).sort((a, b) => a - b)
  return Number((usable[usable.length >> 1] ?? 10).toPrecision(1))
}

/** Flies the camera by the keys and the pointer. It goes by real time, so a pause or a slow speed changes nothing. */
export class Pilot {
  readonly #needs: PilotNeeds
  readonly #keys: FlightKeys
  readonly #listening = new AbortController()
  /** Null between flights. */
  #flight: AbortController | null = null
  #request = 0
  #lastMs = 0

  constructor(needs: PilotNeeds) {
    this.#needs = needs
    this.#keys = new FlightKeys({ pressed: () => this.wake(), leave: needs.leave }, this.#listening.signal)
  }

  get flying(): boolean {
    return this.#flight !== null
  }

  setFlying(flying: boolean): void {
    if (flying === this.flying) return
    const { access, camera, speed, moved } = this.#needs
    this.#flight?.abort()
    this.#flight = flying ? new AbortController() : null
    this.#keys.setFlying(flying)
    if (!this.#flight) return
    const dragged = (right: number, down: number): void => {
      camera().turn(right * RADIANS_PER_PX, down * RADIANS_PER_PX)
      moved()
    }
    const wheeled = (pixels: number): void => {
      camera().fly(0, 0, -pixels / WHEEL_PX_PER_SECOND, speed())
      moved()
    }
    takePointer(access, { dragged, wheeled }, this.#flight.signal)
  }

  /** Call when a key may have gone down. It asks for animation frames only while one is. */
  wake(): void {
    if (!this.flying || this.#request !== 0) return
    this.#lastMs = realNow()
    this.#request = real.requestAnimationFrame(this.#step)
  }

  dispose(): void {
    this.setFlying(false)
    this.#listening.abort()
  }

  readonly #step = (): void => {
    const { camera, speed, otherKeys, moved } = this.#needs
    this.#request = 0
    if (!this.flying) return
    const down = new Set([...this.#keys.down, ...otherKeys()])
    const factor = down.has('ShiftLeft') || down.has('ShiftRight') ? SHIFT_FACTOR : 1
    const seconds = factor * Math.min((realNow() - this.#lastMs) / 1000, MAX_STEP_SECONDS)
    const along = (more: string, less: string): number => Number(down.has(more)) - Number(down.has(less))
    const [right, up, ahead] = [along('KeyD', 'KeyA'), along('KeyE', 'KeyQ'), along('KeyW', 'KeyS')]
    if (right === 0 && up === 0 && ahead === 0) return
    camera().fly(right * seconds, up * seconds, ahead * seconds, speed())
    moved()
    this.wake()
  }
}
