// The parts of three's WebGPURenderer that this backend uses, private ones included. `three/webgpu` is never imported,
// since a second copy would bring a second node system.
import type { BufferGeometry, Camera, Light, Material, Object3D, RenderTarget, Texture, Vector4 } from 'three'
import type { WebGPURenderer } from 'three/webgpu'

/** One render call's pass. three keeps one for each kind of target, and refills it. */
export interface RenderContext {
  /** Null for the canvas. `renderTarget` may then be left over from an earlier call. */
  readonly textures: readonly Texture[] | null
  readonly renderTarget: RenderTarget | null
  readonly depthTexture: Texture | null
  readonly width: number
  readonly height: number
  /** In device pixels from the top left. */
  readonly viewportValue: Vector4 & { readonly minDepth: number; readonly maxDepth: number }
  readonly scissorValue: Vector4
  /** Whether each of those two boxes is in force. */
  readonly viewport: boolean
  readonly scissor: boolean
  readonly activeMipmapLevel: number
  readonly activeCubeFace: number
  readonly occlusionQueryCount: number
  readonly camera: Camera | null
  /** Whether it has a depth buffer. */
  readonly depth: boolean
  readonly stencil: boolean
  getCacheKey(): number
  readonly clearColor: boolean
  readonly clearDepth: boolean
  readonly clearStencil: boolean
}

export interface Binding {
  readonly isSampledTexture?: boolean
  readonly texture?: Texture | null
}

/** One shader. */
export interface Program {
  readonly code: string
}

export interface Pipeline {
  readonly vertexProgram: Program
  readonly fragmentProgram: Program
}

/** An object with its material, as one pass draws it. */
export interface RenderObject {
  readonly object: Object3D
  readonly geometry: BufferGeometry
  readonly material: Material
  readonly scene: Object3D
  readonly camera: Camera
  readonly context: RenderContext
  readonly lightsNode: unknown
  readonly group: unknown
  readonly clippingContext: unknown
  /** The BundleGroup that it was recorded for. */
  readonly bundle: Object3D | null
  getDrawParameters(): { readonly vertexCount: number; readonly instanceCount: number } | null
  readonly pipeline: Pipeline
  /** The version of the material that its shaders were built from. */
  readonly version: number
  getBindings(): readonly { readonly bindings: readonly Binding[] }[]
}

/** A node that three updates before a draw call. It may draw a picture of its own then, as a shadow or a bloom does. */
export interface UpdatingNode {
  readonly constructor: { readonly type: string }
  readonly name?: string
  readonly isPassNode?: boolean
  readonly isShadowBaseNode?: boolean
  /** Of a shadow. */
  readonly light: Light
}

/** It writes the shader of one material or compute node. */
interface NodeBuilder {
  readonly material: Material | null
  readonly compute?: { readonly name?: string } | null
  build(): unknown
}

/** What three calls a backend: its layer over one graphics API. */
interface ThreeApi {
  draw(renderObject: RenderObject, info: unknown): void
  finishRender(context: RenderContext): void
  createNodeBuilder(object: Object3D | null, renderer: unknown): NodeBuilder
  createProgram(program: unknown): void
  createRenderPipeline(renderObject: RenderObject, promises: unknown): void
  createComputePipeline(...args: unknown[]): void
  /** three's own data for an object, such as a texture's GPU handle. */
  get(object: object): Record<string, unknown>
}

export interface NativeApi extends ThreeApi {
  readonly isWebGPUBackend: true
  readonly device: GPUDevice
  beginBundle(context: RenderContext): void
  finishBundle(context: RenderContext, bundle: object): void
  addBundle(context: RenderContext, bundle: object): void
}

export interface FallbackApi extends ThreeApi {
  readonly isWebGPUBackend?: undefined
  readonly gl: WebGL2RenderingContext
}

export type NodeRenderer = Omit<WebGPURenderer, 'backend' | 'init'> & {
  readonly backend: NativeApi | FallbackApi
  readonly _initPromise: Promise<unknown> | null
  readonly _nodes: { readonly nodeFrame: { updateBeforeNode(node: UpdatingNode): void } }
  /** three's own loop, which runs for good and calls the game's, if there is one. */
  readonly _animation: { readonly _animationLoop: unknown; readonly _requestId: number | null }
  init(): Promise<unknown>
  _renderScene(scene: Object3D, camera: Camera, useFrameBufferTarget?: boolean): RenderContext | undefined
  _renderObjectDirect(
    object: Object3D,
    material: Material,
    scene: Object3D,
    camera: Camera,
    lightsNode: unknown,
    group: unknown,
    clippingContext: unknown,
  ): void
}
