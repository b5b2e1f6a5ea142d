import {
  type Camera,
  type Material,
  type Object3D,
  type RenderTarget,
  type Scene,
  Vector4,
  type WebGLRenderer,
} from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { ModePicture } from '../../modes/mode-picture.ts'
import { isBackground, isThrough, picturesShown, ViewCalls } from '../../modes/view-calls.ts'
import type { FrameView, FrameViews } from '../../view-modes.ts'
import { type Draw, type DrawArguments, type DrawHooks, sampledBy } from './draws.ts'
import type { ModeDrawer, Surface } from './mode-drawer.ts'
import type { Sheet, Sheets } from './sheets.ts'

/** A render call that has not returned yet. */
interface Call {
  readonly scene: Object3D
  readonly camera: Camera
  /** Undefined unless it draws one of the frame's pictures. */
  readonly view: FrameView | undefined
  /** What it really draws to. With `outputBufferType`, a call to the canvas draws to a target of three's own. */
  target: RenderTarget | null
  /** Set once its view has been added to the picture. */
  surface?: Surface
}

/** One replay in a mode. The frame runs as ever, but the draw calls of its pictures go to sheets, in the mode's colours. */
export class ModeReplay {
  /** The materials that could not be drawn. */
  readonly failed = new Set<Material>()
  readonly #renderer: WebGLRenderer
  readonly #drawer: ModeDrawer
  readonly #sheets: Sheets
  readonly #frame: FrameViews
  readonly #views: ViewCalls
  readonly #picture: ModePicture<Sheet>
  #call: Call | null = null

  constructor(renderer: WebGLRenderer, drawer: ModeDrawer, sheets: Sheets, frame: FrameViews) {
    this.#renderer = renderer
    this.#drawer = drawer
    this.#sheets = sheets
    this.#frame = frame
    this.#views = new ViewCalls(frame)
    this.#picture = new ModePicture(sheets, renderer.domElement)
  }

  run(hooks: DrawHooks, play: () => void): void {
    const undos = [
      this.#wrapRender(),
      this.#wrapShadows(),
      this.#wrapClear(),
      ...(this.#drawer.edges?.wrapDraws() ?? []),
    ]
    hooks.instead = (draw, ...args) => this.#draw(draw, args)
    try {
      play()
      this.#picture.finish()
    } finally {
      hooks.instead = null
      for (const undo of undos.reverse()) undo()
      this.#sheets.frameEnded()
      this.#drawer.frameEnded()
    }
  }

  #viewOf(scene: Object3D, camera: Camera, target: RenderTarget | null): FrameView | undefined {
    const outer = this.#call
    if (!outer) {
      const view = this.#views.next(scene, camera, target)
      return view?.role === 'picture' ? view : undefined
    }
    // A render pass among the steps of `setEffects` draws the scene in the outer call's place.
    const takesOver = !outer.surface && outer.scene === scene && outer.camera === camera
    return takesOver && !(scene as Scene).overrideMaterial ? outer.view : undefined
  }

  #wrapRender(): () => void {
    const renderer = this.#renderer
    return wrapMethod(renderer, 'render', (render) => (scene, camera) => {
      const outer = this.#call
      const target = renderer.getRenderTarget()
      const call: Call = { scene, camera, target, view: this.#viewOf(scene, camera, target) }
      this.#sheets.unbind()
      this.#call = call
      try {
        render(scene, camera)
      } finally {
        this.#call = outer
        this.#sheets.unbind()
      }
      if (!call.view) this.#picture.effectDrawn(target, renderer.getCurrentViewport(new Vector4()))
      // A view with nothing in it still hides what is behind it.
      else if (call.target === target) this.#open(call, call.view)
    })
  }

  /** three calls this once it has bound its real target, and the overlay then notes where to find the scene's depth. */
  #wrapShadows(): () => void {
    const renderer = this.#renderer
    return wrapMethod(renderer.shadowMap, 'render', (render) => (...args) => {
      const call = this.#call
      if (call?.view) {
        call.target = renderer.getRenderTarget()
        this.#sheets.bind(this.#picture.sheetOf(call.target))
      }
      render(...args)
    })
  }

  #wrapClear(): () => void {
    const renderer = this.#renderer
    return wrapMethod(renderer, 'clear', (clear) => (color = true, depth = true, stencil = true) => {
      this.#sheets.unbind()
      clear(color, depth, stencil)
      // An effect clears only to draw the picture anew, which the mode's picture must outlast.
      const inEffect = this.#call !== null && !this.#call.view
      this.#picture.clear(renderer.getRenderTarget(), color && !inEffect, depth, stencil)
    })
  }

  #open(call: Call, view: FrameView): Surface {
    if (call.surface) return call.surface
    const { scene, camera, target } = call
    if (target) {
      // An ArrayCamera draws anywhere in the target.
      const source = new Vector4(0, 0, target.width, target.height)
      if (!('isArrayCamera' in camera)) this.#renderer.getCurrentViewport(source)
      this.#picture.addView(view, scene, target, source)
    }
    const canvas = this.#renderer.getContext().getContextAttributes()
    call.surface = {
      depthBuffer: target?.depthBuffer ?? canvas?.depth ?? true,
      stencilBuffer: target?.stencilBuffer ?? canvas?.stencil ?? false,
      linear: target !== null,
    }
    return call.surface
  }

  #draw(draw: Draw, args: DrawArguments): void {
    const call = this.#call
    const [camera, , , material, object] = args
    // Shadows, mirrors, transmission and effects are drawn as the game draws them.
    if (!call?.view || this.#renderer.getRenderTarget() !== call.target || !isThrough(camera, call.camera)) {
      this.#sheets.unbind()
      return draw(...args)
    }
    const surface = this.#open(call, call.view)
    if (isBackground(object, material)) return
    const bind = (): void => this.#sheets.bind(this.#picture.sheetOf(call.target))
    const sampled = picturesShown(this.#frame, call.view, camera, () => sampledBy(material))
    const shown = sampled.filter((target) => this.#picture.has(target))
    if (shown.length > 0) {
      // The overlay finds out from this draw call where those pictures lie.
      this.#sheets.unbind()
      draw(...args)
      if (!call.view.target) this.#picture.showTargets(shown)
    } else if (!this.#drawer.draw(draw, args, surface, bind)) this.failed.add(material)
  }
}
