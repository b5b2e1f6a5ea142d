// The private parts of three that hold a renderer's resources.
import type { BufferAttribute, BufferGeometry, RenderTarget, Texture } from 'three'
import type { Attribute } from '../../memory/owner.ts'
import type { NodeRenderer, RenderContext, RenderObject } from '../renderer/internals.ts'

export interface ShaderNode {
  readonly id: number
  readonly name?: unknown
  readonly value?: unknown
  readonly attribute?: Attribute
}

export interface Binding {
  readonly isUniformBuffer?: boolean
  readonly isStorageBuffer?: boolean
  readonly isSampledTexture?: boolean
  readonly buffer?: unknown
  readonly texture?: Texture | null
  readonly attribute?: BufferAttribute
  readonly groupNode?: { readonly shared: boolean }
  /** The node of a storage buffer or a uniform array. */
  readonly nodeUniform?: ShaderNode
  readonly textureNode?: ShaderNode
  readonly uniforms?: readonly { readonly nodeUniform?: { readonly node: ShaderNode } }[]
}

export type BindGroups = readonly { readonly bindings: readonly Binding[] }[]

/** What three has built from a node graph. Materials with the same graph share one. */
export interface Build {
  /** How many objects draw with it. */
  readonly usedTimes: number
  readonly bindings: BindGroups
  readonly nodeAttributes: readonly { readonly node?: ShaderNode | null }[]
  readonly updateNodes: readonly ShaderNode[]
  readonly updateBeforeNodes: readonly ShaderNode[]
  readonly updateAfterNodes: readonly ShaderNode[]
}

export interface Drawable extends RenderObject {
  /** Null until it has been built. */
  readonly _bindings: BindGroups | null
  dispose(): void
  getAttributes(): readonly Attribute[]
  getNodeBuilderState(): Build
}

export interface Pipeline {
  readonly vertexProgram?: { readonly name: string }
  readonly computeProgram?: { readonly name: string }
}

/** `get` makes an entry for an object that has none, and `data` does not. */
interface DataMap<Entry> {
  readonly data: WeakMap<object, Entry>
}

interface CanvasBuffers {
  readonly colorTexture?: Texture
  readonly colorBuffer?: object | null
  readonly depthTexture?: Texture
}

type AttributeCall = `create${'' | 'Index' | 'Storage' | 'IndirectStorage'}Attribute` | 'updateAttribute'
type CompileCall = `create${'NodeBuilder' | 'RenderPipeline' | 'ComputePipeline'}`

export type Managed = NodeRenderer & {
  readonly backend: DataMap<Record<string, unknown>> & {
    /** In r180 it holds the canvas's buffers. */
    readonly textureUtils: CanvasBuffers
    readonly parameters: { readonly outputType?: number }
    createSampler?(texture: Texture): void
    beginRender(context: RenderContext): void
    compute(group: unknown, kernel: ShaderNode, bindings: BindGroups, pipeline: Pipeline, size?: unknown): void
    updateTexture(texture: Texture, options: unknown): void
  } & Record<AttributeCall, (attribute: Attribute) => void> &
    Record<CompileCall, (...args: unknown[]) => unknown>
  readonly _canvasTarget?: CanvasBuffers
  readonly _textures: DataMap<{ isDefaultTexture?: boolean; depthTexture?: Texture | null }> & {
    updateTexture(texture: Texture, options?: unknown): unknown
    updateRenderTarget(target: RenderTarget, level?: number): void
  }
  readonly _geometries: DataMap<{ initialized?: boolean }> & {
    readonly wireframes: WeakMap<BufferGeometry, BufferAttribute>
  }
  readonly _bindings: {
    updateForRender(drawable: Drawable): void
    delete(object: object): unknown
  }
  readonly _objects: { get(...args: unknown[]): Drawable }
  readonly _nodes: { readonly nodeBuilderCache: Map<unknown, Build>; getForCompute(kernel: ShaderNode): Build }
  readonly _pipelines: {
    readonly caches: Map<string, Pipeline>
    getForRender(drawable: Drawable, promises?: unknown): Pipeline
    getForCompute(kernel: ShaderNode, bindings: BindGroups, promises?: unknown): Pipeline
  }
}

export const bindingsOf = (groups: BindGroups): Binding[] => groups.flatMap(({ bindings }) => bindings)
