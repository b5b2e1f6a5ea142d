import { type GeometryGroup, type Material, type RenderTarget, type Scene, Vector4 } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { ModePicture, type Target } from '../../modes/mode-picture.ts'
import { isBackground } from '../../modes/view-calls.ts'
import type { FrameView, FrameViews } from '../../view-modes.ts'
import { allocate } from '../own-draws/screen-pass.ts'
import { standsFor } from '../own-draws/stands-for.ts'
import { flipBox, readBoxes } from '../renderer/boxes.ts'
import type { NodeRenderer, RenderContext } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { withoutBundles } from '../renderer/without-bundles.ts'
import type { ModeDrawer } from './mode-drawer.ts'
import type { Sheets } from './sheets.ts'
import { followViews, picturesOn, type ViewCall } from './view-calls.ts'

type Renderer = NodeRenderer & {
  _getFrameBufferTarget(): RenderTarget | null
  _renderOutput(target: RenderTarget): void
  _handleObjectFunction: NodeRenderer['_renderObjectDirect']
  readonly backend: { beginRender(context: { clearColor: boolean }): void; state?: { setColorMask(on: boolean): void } }
}

function boxesOf(renderer: NodeRenderer, { camera }: ViewCall): { viewport: Vector4; scissor: Vector4 | null } {
  const boxes = { camera, viewport: new Vector4(), scissor: null }
  readBoxes(renderer, boxes)
  return boxes
}

/**
 * One replay in a mode. three draws a scene to a frame buffer target of its own, and then to the real one through tone
 * mapping. For the frame's pictures it is given a sheet as that target, and the second step is left out.
 */
export class ModeReplay {
  /** The materials that could not be drawn. */
  readonly failed = new Set<Material>()
  readonly #parts: Parts
  readonly #renderer: Renderer
  readonly #drawer: ModeDrawer
  readonly #frame: FrameViews
  readonly #picture: ModePicture<RenderTarget>
  /** Views of the canvas are drawn as if to this target, and moved to the canvas's sheet one by one. */
  readonly #screen: Target

  constructor(parts: Parts, drawer: ModeDrawer, sheets: Sheets, frame: FrameViews) {
    const { domElement, depth, stencil } = parts.renderer
    this.#parts = parts
    this.#renderer = parts.renderer as Renderer
    this.#drawer = drawer
    this.#frame = frame
    this.#picture = new ModePicture(sheets, domElement)
    this.#screen = { width: domElement.width, height: domElement.height, depthBuffer: depth, stencilBuffer: stencil }
  }

  run(play: () => void): void {
    const renderer = this.#renderer
    const undos = [
      followViews(renderer, this.#frame, (call) =>
        call.view?.role === 'picture' ? this.#drawPicture(call, call.view) : this.#drawOther(call),
      ),
      wrapMethod(renderer, 'clear', (clear) => (color = true, depth = true, stencil = true) => {
        clear(color, depth, stencil)
        this.#picture.clear(renderer.getRenderTarget() ?? this.#screen, color, depth, stencil)
      }),
      withoutBundles(renderer),
      ...this.#drawer.wrap(),
    ]
    try {
      play()
    } finally {
      for (const undo of undos.reverse()) undo()
    }
    this.#picture.finish()
  }

  #drawOther(call: ViewCall): RenderContext | undefined {
    const target = this.#renderer.getRenderTarget()
    const { viewport } = boxesOf(this.#renderer, call)
    const context = call.render()
    this.#picture.effectDrawn(target, viewport)
    return context
  }

  #drawPicture(call: ViewCall, view: FrameView): RenderContext | undefined {
    const renderer = this.#renderer
    const picture = this.#picture
    const { scene } = call
    const target = renderer.getRenderTarget()
    const place = target ?? this.#screen
    const sheet = picture.sheetOf(place)
    const { viewport, scissor } = boxesOf(renderer, call)
    const { background } = scene as Scene
    if (renderer.autoClear || (background && 'isColor' in background))
      picture.clear(place, renderer.autoClearColor, false, false)
    if (target) {
      // Effects go on to sample it.
      allocate(renderer, target)
      picture.addView(view, scene, target, viewport)
    }
    standsFor.set(sheet, target ?? renderer._getFrameBufferTarget())
    sheet.viewport.copy(flipBox(viewport, place))
    sheet.scissor.copy(flipBox(scissor ?? new Vector4(0, 0, place.width, place.height), place))
    Object.assign(sheet, { scissorTest: scissor !== null, isPostProcessingRenderTarget: !target })

    const shown: Target[] = []
    const context = this.#renderTo(sheet, call, view, shown)
    if (target) return context
    picture.showTargets(shown)
    picture.addView({ ...view, covers: view.covers && shown.length === 0 }, scene, place, viewport)
    picture.showTargets([place])
    return context
  }

  /** The pictures that it lays flat on the screen are left out, and added to `shown`. */
  #renderTo(sheet: RenderTarget, call: ViewCall, view: FrameView, shown: Target[]): RenderContext | undefined {
    const renderer = this.#renderer
    const mrt = renderer.getMRT()
    const pixelRatio = view.target ? 1 : renderer.getPixelRatio()
    const onSheet = (): boolean => renderer.getRenderTarget() === sheet
    const unwrapTarget = wrapMethod(renderer, '_getFrameBufferTarget', () => () => {
      unwrapTarget()
      return sheet
    })
    const undos = [
      unwrapTarget,
      wrapMethod(renderer, '_renderOutput', (output) => (from) => {
        if (from !== sheet) output(from)
      }),
      wrapMethod(renderer.backend, 'beginRender', (begin) => (context) => {
        if (!onSheet()) return begin(context)
        this.#drawer.lookThrough(call.camera, sheet.width / pixelRatio, sheet.height / pixelRatio)
        // The picture clears its sheets itself.
        context.clearColor = false
        begin(context)
      }),
      this.#wrapDraws(onSheet),
      this.#parts.hooks.tap((draw, _, renderObject) => {
        const targets = onSheet()
          ? picturesOn(this.#frame, view, renderObject).filter((target) => this.#picture.has(target))
          : []
        shown.push(...targets)
        if (targets.length === 0) draw()
      }),
    ]
    renderer.setMRT(null)
    try {
      return call.render(true)
    } finally {
      renderer.setMRT(mrt)
      for (const undo of undos.reverse()) undo()
      // r180's fallback clears through the mask that the last draw call left.
      renderer.backend.state?.setColorMask(true)
    }
  }

  /** Shadows and mirrors are drawn as the game draws them. */
  #wrapDraws(onSheet: () => boolean): () => void {
    const renderer = this.#renderer
    const handle = renderer._handleObjectFunction
    const unwrap = wrapMethod(renderer, '_renderObjectDirect', (draw) => (...args) => {
      const [object, material, scene, camera, lightsNode, group, ...rest] = args
      if (!onSheet()) return draw(...args)
      if (isBackground(object, material)) return
      const make = (standIn: Material): void => draw(object, standIn, scene, camera, lightsNode, group, ...rest)
      if (!this.#drawer.draw({ object, material, group: group as GeometryGroup | null }, make))
        this.failed.add(material)
    })
    // r180 looks the method up only once.
    renderer._handleObjectFunction = (...args) => renderer._renderObjectDirect(...args)
    return () => {
      unwrap()
      renderer._handleObjectFunction = handle
    }
  }
}
