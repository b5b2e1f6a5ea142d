// Repeats the calls that put a frame's views on one pixel, or on all, into sheets. Effects, shadow maps and off-screen
// passes are left out, so the canvas and the game's targets stay as they are.
import {
  type Camera,
  type Object3D,
  type RenderTarget,
  Vector2,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { Spot } from '../../backend.ts'
import { withOverrides } from '../../overrides.ts'
import { carry, holds, type Place as SheetPlace, type Visitor } from '../../probing/sheets.ts'
import type { Holder } from '../../scene-values.ts'
import { readSettings, type Step, type CallRecording } from '../../replay/recording.ts'
import { call, lendRandom } from '../../replay/repeat.ts'
import { keepCounters, repeatRender, repeatState, setsState } from '../replay/repeat.ts'
import type { GlSheet, ProbeBuffers } from './probe-buffers.ts'
import { sheetDraw } from './sheet-draw.ts'

type Place = SheetPlace<GlSheet & { readonly target: WebGLRenderTarget }>

/** three has this for XR sessions, and its types leave it out. */
interface Lender {
  setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void
}

/** For a frame that was not recorded. */
function mainViewAlone(renderer: WebGLRenderer, { scene, camera, target, viewport }: Spot['main']): Step {
  const settings = {
    ...readSettings(renderer),
    setViewport: viewport.toArray().map((pixels) => pixels / renderer.getPixelRatio()),
    setScissorTest: [false],
    setRenderTarget: [target, 0, 0],
  } satisfies Step['settings']
  return { owner: renderer, method: 'render', args: [scene, camera], settings, writes: [], overrides: [] }
}

export class ViewReplay {
  readonly #renderer: WebGLRenderer
  readonly #buffers: ProbeBuffers
  readonly #spot: Spot
  readonly #hasOutputPass: boolean
  readonly #places = new Map<RenderTarget | null, Place>()
  readonly #whole: boolean
  #place: Place | null = null

  /** With `whole`, it draws every pixel and not only the spot. */
  constructor(renderer: WebGLRenderer, buffers: ProbeBuffers, spot: Spot, hasOutputPass: boolean, whole: boolean) {
    this.#whole = whole
    this.#renderer = renderer
    this.#buffers = buffers
    this.#spot = spot
    this.#hasOutputPass = hasOutputPass
  }

  play(visitor: Visitor): void {
    const renderer = this.#renderer
    const { recording, main } = this.#spot
    const steps = (recording as CallRecording | null)?.steps ?? [mainViewAlone(renderer, main)]
    const present = readSettings(renderer).setRenderTarget
    const undos = [
      keepCounters(renderer),
      lendRandom(),
      wrapMethod(renderer.shadowMap, 'render', () => () => {}),
      // A game's own `clear` uses the colour that the last background left, and asking for it would wait for the GPU.
      wrapMethod(renderer.state.buffers.color, 'setClear', () => () => {}),
      this.#wrapDraws(visitor),
      this.#wrapClears(visitor),
    ]
    try {
      for (const step of steps) this.#playStep(step, steps, visitor)
    } finally {
      for (const undo of undos.reverse()) undo()
      call(renderer, 'setRenderTarget', present)
    }
  }

  /** Null in a mirror's pass or the transmission's, which are drawn in full since a material samples them. */
  get #boundPlace(): Place | null {
    return this.#renderer.getRenderTarget() === this.#place?.sheet.target ? this.#place : null
  }

  #wrapDraws(visitor: Visitor): () => void {
    const canvas = this.#renderer.getContext().getContextAttributes()
    return wrapMethod(this.#renderer, 'renderBufferDirect', (draw) => (...args) => {
      const place = this.#boundPlace
      if (!place) return draw(...args)
      const [camera, , , material, object] = args
      if (this.#spot.ignores(object, camera)) return
      // A test passes where the game has no buffer for it, and a sheet has both.
      const holder = material as unknown as Holder
      const lacking = []
      if (!(place.of?.depthBuffer ?? canvas?.depth)) lacking.push({ holder, key: 'depthTest', value: false })
      if (material.stencilWrite && !(place.of?.stencilBuffer ?? canvas?.stencil))
        lacking.push({ holder, key: 'stencilWrite', value: false })
      withOverrides(lacking, () =>
        visitor.draw(
          sheetDraw(this.#renderer, args, () => draw(...args), place.at),
          place,
        ),
      )
    })
  }

  #wrapClears(visitor: Visitor): () => void {
    return wrapMethod(this.#renderer, 'clear', (clear) => (color = true, depth, stencil) => {
      const place = this.#boundPlace
      if (!place) return clear(color, depth, stencil)
      visitor.clear(() => clear(false, depth, stencil), color, place)
    })
  }

  #playStep(step: Step, steps: readonly Step[], visitor: Visitor): void {
    const renderer = this.#renderer
    const { method, args, settings } = step
    const [target] = settings.setRenderTarget
    if (setsState(step, renderer)) return repeatState(step, renderer)
    if (method !== 'render' && method !== 'clear') return
    if (target && target !== this.#spot.main.target) return
    if (method === 'render' && this.#spot.isEffect(...(args as [Object3D, Camera]))) {
      if (!target) visitor.shown()
      return
    }
    const place = this.#bind(step)
    if (!place) return
    if (method === 'render') repeatRender(step, steps, renderer, this.#spot.cameras)
    else call(renderer, method, args)
    visitor.ended(place)
  }

  /** Null if the call cannot touch the pixel. */
  #bind({ settings }: Step): Place | null {
    const [of] = settings.setRenderTarget
    const at = this.#whole ? this.#lastPixelOf(of) : this.#spotIn(of)
    const scissor = of
      ? of.scissorTest && of.scissor
      : settings.setScissorTest[0] && this.#onCanvas(settings.setScissor)
    if (!at || (scissor && !this.#whole && !holds(scissor, at))) return null
    const known = this.#places.get(of)
    const place = known ?? this.#createPlace(of, at)
    this.#place = place
    place.sheet.target.viewport.copy(of?.viewport ?? this.#onCanvas(settings.setViewport))
    const { target } = place.sheet
    if (this.#whole) target.scissor.set(0, 0, target.width, target.height)
    this.#renderer.setRenderTarget(target)
    if (!known) {
      this.#buffers.mark()
      this.#buffers.clearDepth()
    }
    if (this.#whole && scissor) {
      target.scissor.copy(scissor)
      this.#renderer.setRenderTarget(target)
    }
    return place
  }

  #lastPixelOf(target: RenderTarget | null): Vector2 {
    const { width, height } = target ?? this.#renderer.domElement
    return new Vector2(width - 1, height - 1)
  }

  #createPlace(of: RenderTarget | null, at: Vector2): Place {
    const sheet = this.#buffers.createSheet(Math.floor(at.x), Math.floor(at.y))
    // A target that three set up itself would be counted in `renderer.info`.
    const target = new WebGLRenderTarget(sheet.x + 1, sheet.y + 1)
    const lender = this.#renderer as unknown as Lender
    lender.setRenderTargetFramebuffer(target, sheet.framebuffer)
    target.scissor.set(sheet.x, sheet.y, 1, 1)
    target.scissorTest = true
    const linear = of !== null || this.#hasOutputPass
    if (!linear) {
      // three then uses the programs that it has for the canvas, and compiles none.
      Object.assign(target, { isXRRenderTarget: true })
      target.texture.colorSpace = this.#renderer.outputColorSpace
    }
    const place = { sheet: { ...sheet, target }, of, at, picture: of && of.viewport, linear }
    this.#places.set(of, place)
    return place
  }

  /** Null where the target's picture does not lie. */
  #spotIn(target: RenderTarget | null): Vector2 | null {
    const { x, y, main } = this.#spot
    const at = new Vector2(x, y)
    if (!target) return at
    return holds(main.viewport, at) ? carry(at, main.viewport, target.viewport) : null
  }

  /** In device pixels. After a resize, a recorded box keeps its share of the canvas. */
  #onCanvas(box: number[]): Vector4 {
    const size = this.#renderer.getSize(new Vector2())
    const { width, height } = (this.#spot.recording as CallRecording | null) ?? size
    const [across, up] = [size.width / width, size.height / height]
    const scaled = new Vector4().fromArray(box).multiply(new Vector4(across, up, across, up))
    return scaled.multiplyScalar(this.#renderer.getPixelRatio()).round()
  }
}
