// Fills a target or the canvas with a shader of our own. three draws it, so one shader serves both graphics APIs.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  CustomBlending,
  HalfFloatType,
  type Material,
  Mesh,
  NearestFilter,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OrthographicCamera,
  RenderTarget,
  type RenderTargetOptions,
  Vector2,
  Vector4,
} from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { overridesOf, withOverrides } from '../../overrides.ts'
import { lendRandom } from '../../replay/repeat.ts'
import type { NodeRenderer } from '../renderer/internals.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import { HeldNodes } from '../replay/held-nodes.ts'
import type { ShaderNode } from './nodes.ts'

interface Makers {
  readonly library: { getMaterialNodeClass(type: string): new () => Material }
  readonly _textures: { updateRenderTarget(target: RenderTarget): void }
}

interface Binder {
  readonly state: { bindTexture(type: number, texture: unknown): void }
}

const BLACK = new Color(0)

/** Gives a target its memory on the GPU, as drawing to it would. */
export function allocate(renderer: NodeRenderer, target: RenderTarget): void {
  const { _textures: textures } = renderer as unknown as Makers
  // r180 gives a depth texture the samples of whichever target is set.
  withOverrides(overridesOf(renderer, { _renderTarget: target }), () => textures.updateRenderTarget(target))
}

/** Runs work that is neither counted as the game's, nor takes any of its random numbers. */
export function unnoticed<Result>(parts: Parts, work: () => Result): Result {
  const giveBack = lendRandom()
  try {
    return asOwnWork(parts, work)
  } finally {
    giveBack()
  }
}

/** Takes every wrapper off a method for now. Returns the undo. */
const unwrapped = <Owner extends object>(owner: Owner, key: keyof Owner): (() => void) =>
  wrapMethod(owner, key, () => Object.getPrototypeOf(owner)[key].bind(owner))

/** No hook or counter hears of what it draws, and the renderer's settings are as before afterwards. */
export class ScreenPass {
  readonly #parts: Parts
  readonly #camera = new OrthographicCamera(-1, 1, 1, -1, -1, 1)
  readonly #mesh = new Mesh(new BufferGeometry())
  readonly #materials: Material[] = []

  constructor(parts: Parts) {
    this.#parts = parts
    const corners = new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0])
    this.#mesh.geometry.setAttribute('position', new BufferAttribute(corners, 3))
    this.#mesh.frustumCulled = false
  }

  /** It has the format that three gives its own targets, so materials that copy what lies behind them work in it. */
  newTarget(width: number, height: number, options: RenderTargetOptions): RenderTarget {
    const filters = { minFilter: NearestFilter, magFilter: NearestFilter }
    const target = new RenderTarget(width, height, { type: HalfFloatType, ...filters, ...options })
    const { renderer } = this.#parts
    const { backend } = renderer
    // On the fallback, three may have bound the textures of a draw call that is still to be made.
    const bound: unknown = backend.isWebGPUBackend ? null : backend.gl.getParameter(backend.gl.TEXTURE_BINDING_2D)
    asOwnWork(this.#parts, () => allocate(renderer, target))
    if (!backend.isWebGPUBackend) (backend as unknown as Binder).state.bindTexture(backend.gl.TEXTURE_2D, bound)
    return target
  }

  /** With `over`, the colour is premultiplied and blended. It lasts until `dispose`. */
  newMaterial(fragmentNode: ShaderNode, over = false): Material {
    const { library } = this.#parts.renderer as unknown as Makers
    const NodeMaterial = library.getMaterialNodeClass('MeshBasicMaterial')
    const material = Object.assign(new NodeMaterial(), {
      fragmentNode,
      fog: false,
      depthTest: false,
      depthWrite: false,
      blending: over ? CustomBlending : NoBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
    })
    this.#materials.push(material)
    return material
  }

  /** Fills a target's viewport, or the whole canvas. */
  fill(target: RenderTarget | null, material: Material): void {
    this.#mesh.material = material
    this.#mesh.visible = true
    this.#render(target, { autoClear: false })
  }

  clear(target: RenderTarget, autoClearColor: boolean, autoClearDepth: boolean, autoClearStencil: boolean): void {
    this.#mesh.visible = false
    this.#render(target, { autoClear: true, autoClearColor, autoClearDepth, autoClearStencil })
  }

  dispose(): void {
    for (const material of this.#materials.splice(0)) material.dispose()
    this.#mesh.geometry.dispose()
  }

  #render(target: RenderTarget | null, settings: object): void {
    const { renderer } = this.#parts
    const overrides = overridesOf(renderer, { ...settings, opaque: true, _renderObjectFunction: null })
    const nodes = new HeldNodes(renderer, new Set())
    const undos = [
      () => nodes.release(),
      this.#aimAt(target),
      unwrapped(renderer, '_renderScene'),
      unwrapped(renderer.backend, 'draw'),
    ]
    try {
      unnoticed(this.#parts, () =>
        withOverrides(overrides, () => renderer._renderScene(this.#mesh, this.#camera, false)),
      )
    } finally {
      for (const undo of undos.reverse()) undo()
    }
  }

  /** Returns the undo. */
  #aimAt(target: RenderTarget | null): () => void {
    const { renderer } = this.#parts
    const bound = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const
    const mrt = renderer.getMRT()
    const viewport = renderer.getViewport(new Vector4())
    const scissorTest = renderer.getScissorTest()
    const clearColor = renderer.getClearColor(new Color() as never)
    const clearAlpha = renderer.getClearAlpha()
    const { width, height } = renderer.getSize(new Vector2())
    renderer.setRenderTarget(target)
    renderer.setMRT(null)
    renderer.setViewport(0, 0, width, height)
    renderer.setScissorTest(false)
    renderer.setClearColor(BLACK, 0)
    return () => {
      renderer.setRenderTarget(...bound)
      renderer.setMRT(mrt)
      renderer.setViewport(viewport)
      renderer.setScissorTest(scissorTest)
      renderer.setClearColor(clearColor, clearAlpha)
    }
  }
}
