// While a frame is played, sends the passes of its views into sheets. Effects, shadow maps and off-screen passes are left
// out, so the canvas and the game's targets stay as they are.
import { type Camera, type DirectionalLight, type Object3D, type RenderTarget } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { Spot } from '../../backend.ts'
import { overridesOf, withOverrides } from '../../overrides.ts'
import type { Place, Visitor } from '../../probing/sheets.ts'
import type { NodeRenderer, RenderContext, RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { withoutBundles } from '../renderer/without-bundles.ts'
import { nodeFrameOf } from '../replay/nodes.ts'
import type { NodeRecording, NodeStep } from '../replay/recording.ts'
import type { NodeBuffers } from './node-buffers.ts'
import { Places } from './places.ts'
import { sheetDraw } from './sheet-draw.ts'

type PassApi = NodeRenderer['backend'] & {
  beginRender(context: RenderContext): void
  finishRender(context: RenderContext): void
  clear(color: boolean, depth: boolean, stencil: boolean, context?: RenderContext | null, ...rest: unknown[]): void
  copyFramebufferToTexture(...args: unknown[]): void
  copyTextureToTexture(...args: unknown[]): void
}

interface Call {
  /** False for what a view's materials draw for themselves, such as a mirror's picture. That is drawn as in the game. */
  readonly isView: boolean
  readonly of: RenderTarget | null
  /** Whether it is a view whose pass is under way, or is inside one. */
  inView: boolean
  /** Null where the call cannot touch the spot. */
  place: Place | null
}

/** Without these, each replay would draw the shadow maps. */
function stillShadows(scene: Object3D): ReturnType<typeof overridesOf> {
  const found: ReturnType<typeof overridesOf> = []
  scene.traverseVisible((object) => {
    const { shadow, castShadow } = object as DirectionalLight
    if (shadow && castShadow) found.push(...overridesOf(shadow, { autoUpdate: false }))
  })
  return found
}

export interface PassNeeds {
  readonly parts: Parts
  readonly buffers: NodeBuffers
  /** Hears of each draw call of a view, and says whether it can be made. */
  readonly accepts: (renderObject: RenderObject) => boolean
}

export class ViewPasses {
  readonly #needs: PassNeeds
  readonly #spot: Spot
  readonly #visitor: Visitor
  readonly #places: Places
  /** The recorded steps whose pass nodes have not run yet. */
  readonly #steps: Set<NodeStep>
  #call: Call | null = null

  constructor(needs: PassNeeds, spot: Spot, visitor: Visitor, whole: boolean) {
    this.#needs = needs
    this.#spot = spot
    this.#visitor = visitor
    this.#steps = new Set((spot.recording as NodeRecording).steps)
    this.#places = new Places(needs.buffers, spot, whole)
  }

  during(play: () => void): void {
    const { parts, buffers } = this.#needs
    const { renderer, hooks } = parts
    const api = renderer.backend as PassApi
    const undos = [
      wrapMethod(renderer, '_renderScene', (render) => (scene, camera, ...rest) => {
        let context: RenderContext | undefined
        this.#render(scene, camera, () => {
          context = render(scene, camera, ...rest)
        })
        return context
      }),
      wrapMethod(api, 'beginRender', (begin) => (context) => (this.#isReal ? begin(context) : this.#begin(context))),
      wrapMethod(api, 'finishRender', (finish) => (context) => (this.#isReal ? finish(context) : this.#finish())),
      wrapMethod(
        api,
        'clear',
        (clear) =>
          (...args) =>
            this.#clear(args, () => clear(...args)),
      ),
      // A material that shows what is behind it keeps the copy that the game's frame gave it.
      wrapMethod(
        api,
        'copyFramebufferToTexture',
        (copy) =>
          (...args) =>
            this.#isReal ? copy(...args) : undefined,
      ),
      wrapMethod(
        api,
        'copyTextureToTexture',
        (copy) =>
          (...args) =>
            this.#call?.inView ? copy(...args) : undefined,
      ),
      withoutBundles(renderer),
      hooks.tap((draw, _call, renderObject) => this.#draw(renderObject, draw)),
    ]
    try {
      play()
    } finally {
      buffers.flush()
      for (const undo of undos.reverse()) undo()
    }
  }

  get #isReal(): boolean {
    return this.#call?.isView === false
  }

  #isShown(target: RenderTarget | null): boolean {
    return !target || target === this.#spot.main.target || this.#places.has(target)
  }

  #render(scene: Object3D, camera: Camera, render: () => void): void {
    const outer = this.#call
    const inView = outer?.inView ?? false
    const of = this.#needs.parts.renderer.getRenderTarget()
    if (inView ? this.#isShown(of) : this.#leavesOut(scene, camera, of)) return
    this.#needs.buffers.flush()
    this.#call = { isView: !inView, of, inView, place: null }
    try {
      withOverrides(inView ? [] : stillShadows(scene), render)
    } finally {
      this.#call = outer
    }
  }

  /** In place of an effect, it runs the nodes that drew the main view inside it. */
  #leavesOut(scene: Object3D, camera: Camera, of: RenderTarget | null): boolean {
    if (!this.#spot.isEffect(scene, camera)) return !this.#isShown(of)
    // This is the output pass of a view.
    if (this.#call) return true
    const { renderer } = this.#needs.parts
    const step = [...this.#steps].find(({ args }) => args[0] === scene)
    this.#steps.delete(step!)
    for (const { target, node, depth } of step?.passes ?? []) {
      if (!node || target !== this.#spot.main.target) continue
      // Newer releases keep an object's bindings for each depth of nesting.
      const nested = '_callDepth' in renderer ? overridesOf(renderer, { _callDepth: depth - 1 }) : []
      withOverrides(nested, () => nodeFrameOf(renderer).updateBeforeNode(node))
    }
    if (!of) this.#visitor.shown()
    return true
  }

  #begin(context: RenderContext): void {
    const call = this.#call
    if (!call) return
    call.inView = true
    // The game's occlusion queries are not asked again.
    Object.assign(context, { occlusionQueryCount: 0 })
    const { clearColor, clearDepth, clearStencil } = context
    const cleared = this.#places.bindForClear(context, call.of)
    if (cleared) this.#visitor.clear(() => this.#needs.buffers.clear(clearDepth, clearStencil), clearColor, cleared)
    call.place = this.#places.bindForDraws(context, call.of)
  }

  #finish(): void {
    const call = this.#call
    if (!call) return
    call.inView = false
    if (call.place) this.#visitor.ended(call.place)
    this.#needs.buffers.flush()
  }

  #clear([color, depth, stencil, context]: Parameters<PassApi['clear']>, clear: () => void): void {
    const { parts, buffers } = this.#needs
    const of = parts.renderer.getRenderTarget()
    if (this.#isReal || !this.#isShown(of)) {
      buffers.flush()
      if (this.#call?.inView) clear()
      return
    }
    // A clear between two draw calls, such as of the depth before a weapon, finds its sheet bound.
    const place = this.#call?.inView ? this.#call.place : this.#places.bindKnown(parts.renderer, context ?? null)
    if (place) this.#visitor.clear(() => buffers.clear(depth, stencil), color, place)
  }

  #draw(renderObject: RenderObject, draw: () => void): void {
    const { parts, buffers, accepts } = this.#needs
    const { object, camera } = renderObject
    const call = this.#call
    if (this.#isReal) draw()
    else if (call?.place && accepts(renderObject) && !this.#spot.ignores(object, camera))
      this.#visitor.draw(sheetDraw(parts.renderer, buffers, renderObject, draw, call.place.at), call.place)
  }
}
