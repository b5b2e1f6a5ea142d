import type { Object3D } from 'three'

/** What is known of an object in one frame. */
export interface ObjectState {
  readonly parent: Object3D | null
  /** Relative to the parent. */
  readonly position: readonly [x: number, y: number, z: number]
  readonly quaternion: readonly [x: number, y: number, z: number, w: number]
  readonly scale: readonly [x: number, y: number, z: number]
  readonly visible: boolean
  readonly morphWeights?: readonly number[] | undefined
}

/** A three.js game as expressions and `dump` read it: now, or in a recorded frame. */
export interface SceneMoment {
  /** False for a recorded frame, of which only what is listed here was kept. */
  readonly present: boolean
  readonly tick: number
  /** In seconds. */
  readonly time: number
  readonly dt: number
  /** What the scenes held, and the main camera. */
  objects(): Iterable<Object3D>
  /** Undefined for an object that was not there. */
  stateOf(object: Object3D): ObjectState | undefined
  /** Plain copies of the exposed values, and the counts under `physics`. */
  readonly values: Readonly<Record<string, unknown>>
}
