import {
  AddEquation,
  type Camera,
  Color,
  CustomBlending,
  type Material,
  Matrix3,
  Matrix4,
  NoBlending,
  NormalBlending,
  OneFactor,
  SRGBColorSpace,
  Vector4,
  type WebGLRenderer,
  ZeroFactor,
} from 'three'
import type { DebugMode } from '../../view-modes.ts'
import type { Draw, DrawArguments } from './draws.ts'
import { Edges } from './edges.ts'
import { type StandIn, StandIns } from './stand-ins.ts'

/** What the game's draw call would have drawn to. */
export interface Surface {
  readonly depthBuffer: boolean
  readonly stencilBuffer: boolean
  /** Whether shaders write linear colours to it, as they do to a render target. */
  readonly linear: boolean
}

/** With this group, three chooses and sets up a material's program, and then draws nothing. */
const NO_TRIANGLES = { start: 0, count: -1 }
/** A blended surface is left out where it is clearer than this. */
const MIN_ALPHA = 0.02
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2

const REPLACING = { blending: NoBlending }
const COUNTING = {
  blending: CustomBlending,
  blendEquation: AddEquation,
  blendSrc: OneFactor,
  blendDst: OneFactor,
  blendEquationAlpha: AddEquation,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
}
const COLORS: Partial<Record<DebugMode, number[]>> = { wireframe: [0.62, 0.84, 1, 1], overdraw: [1 / 255, 0, 0, 0] }
const color = new Color()

/** It depends only on what is drawn, so it stays when other draw calls come and go. */
function colorOfDraw([, , , material, object, group]: DrawArguments, out: Vector4): void {
  const part = (group?.start ?? 0) * 0.137 + (group?.materialIndex ?? 0) * 0.29 + material.side * 0.19
  const hue = (object.id * GOLDEN_RATIO + part) % 1
  color.setHSL(
    hue,
    0.55 + 0.35 * ((object.id * Math.SQRT2) % 1),
    0.4 + 0.3 * ((object.id * Math.E) % 1),
    SRGBColorSpace,
  )
  color.getRGB(color, SRGBColorSpace)
  out.set(color.r, color.g, color.b, 1)
}

/** From clip space to view space, but for an offset. In perspective it goes by w, which is far more precise than z. */
function unprojection({ projectionMatrix: { elements: p } }: Camera, out: Matrix4): void {
  const row = p[11] === 0 ? 2 : 3
  out.set(p[0], p[4], p[8], 0, p[1], p[5], p[9], 0, p[row], p[row + 4], p[row + 8], 0, 0, 0, 0, 1).invert()
  if (row === 3) out.elements.copyWithin(12, 8, 12).fill(0, 8, 12)
}

const isBlended = ({ transparent, blending }: Material): boolean =>
  blending !== NoBlending && (transparent || blending !== NormalBlending)

/** Makes one of the game's draw calls in a mode's colours. */
export class ModeDrawer {
  readonly mode: DebugMode
  readonly edges: Edges | null
  readonly #standIns: StandIns
  /** Whether surfaces show also where they are hidden. */
  readonly #seesThrough: boolean
  readonly #uniforms = {
    wirehudColor: { value: new Vector4() },
    wirehudMinAlpha: { value: 0 },
    wirehudLinear: { value: false },
    wirehudBlended: { value: false },
    wirehudHasValue: { value: false },
    wirehudUnproject: { value: new Matrix4() },
    wirehudToWorld: { value: new Matrix3() },
  }

  constructor(renderer: WebGLRenderer, mode: DebugMode, pass: { painting: boolean }) {
    this.mode = mode
    this.edges = mode === 'wireframe' ? new Edges(renderer.getContext() as WebGL2RenderingContext, pass) : null
    this.#standIns = new StandIns(renderer, mode, this.#uniforms)
    this.#seesThrough = mode === 'wireframe' || mode === 'overdraw'
    this.#uniforms.wirehudColor.value.fromArray(COLORS[mode] ?? [0, 0, 0, 0])
  }

  /** `bind` chooses where it draws. Returns false if the game's material draws something, and the mode cannot. */
  draw(draw: Draw, args: DrawArguments, surface: Surface, bind: () => void): boolean {
    const [camera, scene, geometry, material, object, group] = args
    // Since the program then changes for each draw call, three also uploads the mode's uniforms for each.
    draw(camera, scene, geometry, material, object, NO_TRIANGLES)
    if (!this.#standIns.works(material)) return true
    const standIn = this.#standIns.for(material)
    if (!standIn) return false
    bind()
    this.#setUniforms(args, surface)
    this.#setState(standIn, material, surface)
    const make = (): void => draw(camera, scene, geometry, standIn.material, object, group)
    if (this.#seesThrough) this.#drawThrough(standIn, args, make)
    else make()
    return this.#standIns.works(standIn.material)
  }

  frameEnded(): void {
    this.#standIns.frameEnded()
    this.edges?.frameEnded()
  }

  dispose(): void {
    this.#standIns.dispose()
    this.edges?.dispose()
  }

  /** Draws the colour with no depth test, and then the depth and the stencil as the game does, for shapes and masks. */
  #drawThrough({ own }: StandIn, [, , geometry, material]: DrawArguments, make: () => void): void {
    const { depthTest, stencilWrite, stencilWriteMask } = own
    own.depthTest = false
    own.stencilWriteMask = 0
    if (this.edges) this.edges.geometry = geometry
    try {
      make()
    } finally {
      if (this.edges) this.edges.geometry = null
    }
    Object.assign(own, { depthTest, stencilWriteMask, colorWrite: false })
    if ((depthTest && material.depthWrite) || stencilWrite) make()
  }

  #setState({ own }: StandIn, material: Material, { depthBuffer, stencilBuffer }: Surface): void {
    // A test passes where the game has no buffer for it, and a sheet has both.
    own.depthTest = material.depthTest && depthBuffer
    own.stencilWrite = material.stencilWrite && stencilBuffer
    own.stencilWriteMask = material.stencilWriteMask
    own.colorWrite = material.colorWrite
    if (this.mode !== 'unlit') Object.assign(own, this.mode === 'overdraw' ? COUNTING : REPLACING)
  }

  #setUniforms(args: DrawArguments, surface: Surface): void {
    const [camera, , geometry, material, object] = args
    const uniforms = this.#uniforms
    const blended = isBlended(material)
    const dropsClear = blended && material.colorWrite && !this.#seesThrough && this.mode !== 'unlit'
    uniforms.wirehudMinAlpha.value = dropsClear ? MIN_ALPHA : -1
    // Sheets have one sample, so coverage is all or nothing.
    if (material.alphaToCoverage && !blended) uniforms.wirehudMinAlpha.value = 0.5
    uniforms.wirehudBlended.value = blended
    uniforms.wirehudLinear.value = surface.linear
    if (this.mode === 'draws') colorOfDraw(args, uniforms.wirehudColor.value)
    if (this.mode === 'uv') uniforms.wirehudHasValue.value = 'uv' in geometry.attributes
    if (this.mode !== 'normals') return
    uniforms.wirehudHasValue.value = 'isMesh' in object || 'isSprite' in object
    uniforms.wirehudToWorld.value.setFromMatrix4(camera.matrixWorld)
    unprojection(camera, uniforms.wirehudUnproject.value)
  }
}
