import * as THREE from 'three'

const DEAD_ZONE = 0.15
/** Their places on a standard gamepad. */
const BUTTONS = { a: 0, trigger: 7, start: 9 }

/** Right and down, at most 1 on each axis. */
export interface Sticks {
  readonly move: THREE.Vector2
  readonly look: THREE.Vector2
}

/** The first gamepad that is plugged in. */
export class Pad implements Sticks {
  readonly move = new THREE.Vector2()
  readonly look = new THREE.Vector2()
  #down: boolean[] = []
  #downBefore: boolean[] = []

  /** Call once a frame. */
  poll(): void {
    const pad = navigator.getGamepads?.().find(Boolean)
    const axis = (index: number): number => {
      const value = pad?.axes[index] ?? 0
      return Math.abs(value) < DEAD_ZONE ? 0 : value
    }
    this.move.set(axis(0), axis(1))
    this.look.set(axis(2), axis(3))
    this.#downBefore = this.#down
    this.#down = pad?.buttons.map(({ pressed }) => pressed) ?? []
  }

  /** True in the first frame that a button is down. */
  pressed(name: keyof typeof BUTTONS): boolean {
    return Boolean(this.#down[BUTTONS[name]]) && !this.#downBefore[BUTTONS[name]]
  }
}
