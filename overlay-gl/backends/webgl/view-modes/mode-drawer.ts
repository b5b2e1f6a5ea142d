import { type Camera, type Material, Matrix3, Matrix4, Vector4, type WebGLRenderer } from 'three'
import { blendingOf, colorOfDraw, isBlended, minAlphaOf, ONE_COLOR, seesThrough } from '../../modes/looks.ts'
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

/** From clip space to view space, but for an offset. In perspective it goes by w, which is far more precise than z. */
function unprojection({ projectionMatrix: { elements: p } }: Camera, out: Matrix4): void {
  const row = p[11] === 0 ? 2 : 3
  out.set(p[0], p[4], p[8], 0, p[1], p[5], p[9], 0, p[row], p[row + 4], p[row + 8], 0, 0, 0, 0, 1).invert()
  if (row === 3) out.elements.copyWithin(12, 8, 12).fill(0, 8, 12)
}

/** Makes one of the game's draw calls in a mode's colours. */
export class ModeDrawer {
  readonly mode: DebugMode
  readonly edges: Edges | null
  readonly #standIns: StandIns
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
    this.#uniforms.wirehudColor.value.fromArray(ONE_COLOR[mode] ?? [0, 0, 0, 0])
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
    if (seesThrough(this.mode)) this.#drawThrough(standIn, args, make)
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
    Object.assign(own, blendingOf(this.mode))
  }

  #setUniforms(args: DrawArguments, surface: Surface): void {
    const [camera, , geometry, material, object, group] = args
    const uniforms = this.#uniforms
    uniforms.wirehudMinAlpha.value = minAlphaOf(this.mode, material)
    uniforms.wirehudBlended.value = isBlended(material)
    uniforms.wirehudLinear.value = surface.linear
    if (this.mode === 'draws') colorOfDraw(object, material, group, uniforms.wirehudColor.value)
    if (this.mode === 'uv') uniforms.wirehudHasValue.value = 'uv' in geometry.attributes
    if (this.mode !== 'normals') return
    uniforms.wirehudHasValue.value = 'isMesh' in object || 'isSprite' in object
    uniforms.wirehudToWorld.value.setFromMatrix4(camera.matrixWorld)
    unprojection(camera, uniforms.wirehudUnproject.value)
  }
}
