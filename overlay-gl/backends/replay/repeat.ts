// What every replay of recorded calls needs, whether it draws the canvas or a pick.
import type { Camera, Object3D } from 'three'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { CameraSwap } from '../backend.ts'
import { keepCameraEffects } from '../camera-effects.ts'
import { keepMatrices, withoutEdited, withOverrides } from '../overrides.ts'
import type { Methods, Step } from './recording.ts'

/** A render call, whose arguments are its scene and its camera. */
export type RecordedRender = Pick<Step, 'args' | 'overrides'>

let randomState = 1

/** Callbacks and new objects draw numbers, and the game's own sequence may be seeded. Returns the undo. */
export function lendRandom(): () => void {
  return wrapMethod(Math, 'random', () => () => {
    randomState = (randomState * 48_271) % 0x7fff_ffff
    return randomState / 0x7fff_ffff
  })
}

export function call(owner: object, method: string, args: readonly unknown[]): void {
  const methods = owner as Methods
  methods[method](...args)
}

/** Has `render` draw the scene through the other camera, and leaves nothing of that camera in the scene. */
export function renderSwapped(
  scene: Object3D,
  { from, to, culling }: CameraSwap,
  render: (camera: Camera) => void,
): void {
  const camera = to()
  const { mask } = camera.layers
  const undo = keepCameraEffects(scene, culling)
  // Passes choose what they draw by the layers of the game's camera.
  camera.layers.mask = from.layers.mask
  try {
    render(camera)
  } finally {
    camera.layers.mask = mask
    undo()
  }
}

/** Runs `work` with the values of one of a frame's render calls in place. */
export function withValuesOf(render: RecordedRender, all: readonly RecordedRender[], work: () => void): void {
  const scene = render.args[0] as Object3D
  const calls = all.filter(({ args }) => args[0] === scene).map(({ overrides }) => overrides)
  const overrides = withoutEdited(render.overrides, calls)
  const restoreMatrices = keepMatrices(scene, overrides)
  try {
    withOverrides(overrides, work)
  } finally {
    restoreMatrices()
  }
}
