// What every replay on WebGL needs, whether it draws the canvas or a pick.
import type { Camera, Object3D, WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { CameraSwap } from '../../backend.ts'
import type { Step } from '../../replay/recording.ts'
import { call, renderSwapped, withValuesOf } from '../../replay/repeat.ts'

/** three uploads a buffer once for each value of `info.render.frame`, so replays count where no game frame does. */
let frameNumber = -(2 ** 30)

/** Returns the undo. */
export function keepCounters({ info: { render } }: WebGLRenderer): () => void {
  const before = { ...render }
  render.frame = frameNumber
  return () => {
    frameNumber = render.frame + 1
    Object.assign(render, before)
  }
}

export const setsState = ({ owner, method }: Step, renderer: WebGLRenderer): boolean =>
  owner !== renderer && method !== 'blitFramebuffer'

/** A restored context has new buffers of state. Each kind has a method that the others lack. */
export function repeatState({ owner, method, args }: Step, renderer: WebGLRenderer): void {
  const { color, depth, stencil } = renderer.state.buffers
  if ('setOp' in owner) call(stencil, method, args)
  else call('setFunc' in owner ? depth : color, method, args)
}

function renderThrough(renderer: WebGLRenderer, scene: Object3D, from: Camera, camera: Camera): void {
  // A render pass of `setEffects` draws the scene inside this call, and holds the game's camera itself.
  const undo = wrapMethod(
    renderer,
    'render',
    (render) => (inner, through) => render(inner, through === from ? camera : through),
  )
  try {
    renderer.render(scene, camera)
  } finally {
    undo()
  }
}

/** Repeats a render call of `steps` with its own values in place, through its own camera or another. */
export function repeatRender(step: Step, steps: readonly Step[], renderer: WebGLRenderer, swap?: CameraSwap): void {
  const [scene, camera] = step.args as [Object3D, Camera]
  withValuesOf(step, steps, () => {
    if (swap?.from === camera) renderSwapped(scene, swap, (other) => renderThrough(renderer, scene, camera, other))
    else renderer.render(scene, camera)
  })
}
