import { type Camera, type DirectionalLight, type Light, type Object3D, type Scene, Vector4 } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { RenderCall, RenderEvents } from '../../backend.ts'
import { readBoxes } from '../renderer/boxes.ts'
import type { NodeRenderer, RenderContext } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'

type Render = NodeRenderer['_renderScene']
type Call = { -readonly [Key in keyof RenderCall]: RenderCall[Key] }

const isShadowPass = ({ overrideMaterial }: Scene): boolean =>
  Boolean(overrideMaterial) && 'isShadowPassMaterial' in overrideMaterial!

/**
 * Reports the renderer's render calls. Post-processing is one render call of a screen-filling quad, inside which three
 * first draws the scene and each effect. So a quad is reported only when it is drawn, after those, as a composer's is.
 */
export class RenderCalls {
  readonly #parts: Parts
  readonly #events: RenderEvents
  readonly #lights = new WeakMap<Camera, Light[]>()
  /** One for each depth of nesting. */
  readonly #calls: Call[] = []
  /** The innermost render call, if it is a quad that has not been reported yet. */
  #waiting: Call | null = null
  #nesting = 0
  #reporting = false
  #inShadows = false

  constructor(parts: Parts, events: RenderEvents) {
    this.#parts = parts
    this.#events = events
  }

  /** Returns the undo. */
  wrap(): () => void {
    const { renderer, hooks } = this.#parts
    hooks.beforeDraw = this.#reportWaiting
    return wrapMethod(renderer, '_renderScene', (render) => (scene, camera, useFrameBufferTarget) => {
      if (this.#nesting === 0) this.#reporting = this.#events.wantsRender()
      const outer = this.#waiting
      this.#waiting = null
      this.#nesting++
      try {
        if (!this.#reporting || this.#inShadows) return render(scene, camera, useFrameBufferTarget)
        if (isShadowPass(scene as Scene)) return this.#shadows(render, scene, camera)
        return this.#report(render, scene, camera, useFrameBufferTarget)
      } finally {
        this.#nesting--
        this.#waiting = outer
      }
    })
  }

  readonly #reportWaiting = (): void => {
    const call = this.#waiting
    if (!call) return
    this.#waiting = null
    this.#events.renderStarted(call)
  }

  #report(render: Render, scene: Object3D, camera: Camera, useFrameBufferTarget?: boolean): RenderContext | undefined {
    const { renderer } = this.#parts
    this.#calls[this.#nesting] ??= { viewport: new Vector4() } as Call
    const call = this.#calls[this.#nesting]
    call.scene = scene
    call.camera = camera
    call.target = renderer.getRenderTarget()
    call.clears = renderer.autoClear && renderer.autoClearColor
    readBoxes(renderer, call)
    this.#waiting = call
    if (!('isQuadMesh' in scene)) this.#reportWaiting()
    let context: RenderContext | undefined
    let threw = true
    try {
      context = render(scene, camera, useFrameBufferTarget)
      threw = false
      return context
    } finally {
      this.#reportWaiting()
      this.#parts.endedContext = context ?? null
      this.#events.renderEnded(threw)
      this.#parts.endedContext = null
    }
  }

  #shadows(render: Render, scene: Object3D, camera: Camera): RenderContext | undefined {
    this.#events.shadowsStarted()
    this.#inShadows = true
    try {
      return render(scene, camera)
    } finally {
      this.#inShadows = false
      this.#events.shadowsEnded(this.#lightsOf(scene, camera))
    }
  }

  #lightsOf(scene: Object3D, camera: Camera): Light[] {
    let lights = this.#lights.get(camera)
    if (!lights) {
      const found: Light[] = []
      scene.traverse((object) => {
        if ((object as DirectionalLight).shadow?.camera === camera) found.push(object as Light)
      })
      lights = found
      this.#lights.set(camera, lights)
    }
    return lights
  }
}
