// What every replay of recorded calls needs, whether it draws the canvas or a pick.
import type { Camera, Object3D, WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { CameraSwap } from '../../backend.ts'
import { keepCameraEffects } from '../../camera-effects.ts'
import { keepMatrices, withoutEdited, withOverrides } from '../../overrides.ts'
import type { Step } from './recording.ts'

export type Methods = Record<string, (...args: unknown[]) => unknown>

/** three uploads a buffer once for each value of `info.render.frame`, so replays count where no game frame does. */
let frameNumber = -(2 ** 30)
let randomState = 1

/** Returns the undo. */
export function keepCounters({ info: { render } }: WebGLRenderer): () => void {
  const before = { ...render }
  render.frame = frameNumber
  return () => {
    frameNumber = render.frame + 1
    Object.assign(render, before)
  }
}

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

export const setsState = ({ owner, method }: Step, renderer: WebGLRenderer): boolean =>
  owner !== renderer && method !== 'blitFramebuffer'

/** A restored context has new buffers of state. Each kind has a method that the others lack. */
export function repeatState({ owner, method, args }: Step, renderer: WebGLRenderer): void {
  const { color, depth, stencil } = renderer.state.buffers
  if ('setOp' in owner) call(stencil, method, args)
  else call('setFunc' in owner ? depth : color, method, args)
}

function renderSwapped(renderer: WebGLRenderer, scene: Object3D, { from, to, culling }: CameraSwap): void {
  const camera = to()
  const { mask } = camera.layers
  const undos = [
    keepCameraEffects(scene, culling),
    // A render pass of `setEffects` draws the scene inside this call, and holds the game's camera itself.
    wrapMethod(renderer, 'render', (render) => (inner, through) => render(inner, through === from ? camera : through)),
  ]
  // Passes choose what they draw by the layers of the game's camera.
  camera.layers.mask = from.layers.mask
  try {
    renderer.render(scene, camera)
  } finally {
    camera.layers.mask = mask
    for (const undo of undos) undo()
  }
}

/** Repeats a render call of `steps` with its own values in place, through its own camera or another. */
export function repeatRender(step: Step, steps: readonly Step[], renderer: WebGLRenderer, swap?: CameraSwap): void {
  const [scene, camera] = step.args as [Object3D, Camera]
  const calls = steps.filter(({ args }) => args[0] === scene).map(({ overrides }) => overrides)
  const overrides = withoutEdited(step.overrides, calls)
  const restoreMatrices = keepMatrices(scene, overrides)
  try {
    withOverrides(overrides, () => {
      if (swap?.from === camera) renderSwapped(renderer, scene, swap)
      else renderer.render(scene, camera)
    })
  } finally {
    restoreMatrices()
  }
}
