// Reads the shaders that three has built for materials. No material points to its shaders, so they are noted in replays.
import type { Material, Texture } from 'three'
import type { ShaderFault, Shading } from '../../visibility.ts'
import { faultOf } from '../../webgl/visibility/shaders.ts'
import type { Pipeline, Program, RenderObject } from '../renderer/internals.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'

interface Caches {
  readonly _pipelines: { readonly programs: Record<'vertex' | 'fragment', ReadonlyMap<string, Program>> }
}

const REFUSED: ShaderFault = {
  stage: 'link',
  message: "WebGPU refused them together, and the browser's console says why",
  lines: [],
  line: null,
}

function texturesOf(renderObject: RenderObject): Texture[] {
  const bindings = renderObject.getBindings().flatMap((group) => group.bindings)
  return bindings.flatMap(({ isSampledTexture, texture }) => (isSampledTexture && texture ? [texture] : []))
}

export class Shaders {
  readonly #parts: Parts
  readonly #drawn = new WeakMap<Material, WeakRef<RenderObject>>()
  /** By program on WebGPU, and by pipeline on WebGL 2. */
  readonly #faults = new WeakMap<Program | Pipeline, ShaderFault | null>()

  constructor(parts: Parts) {
    this.#parts = parts
  }

  /** WebGPU tells of a shader's faults only later, so this asks about all that it has not asked about. */
  async prepare(): Promise<void> {
    const { renderer } = this.#parts
    if (!renderer.backend.isWebGPUBackend) return
    const { programs } = (renderer as unknown as Caches)._pipelines
    const stages = ['vertex', 'fragment'] as const
    await Promise.all(stages.flatMap((stage) => [...programs[stage].values()].map((each) => this.#ask(each, stage))))
  }

  /** Notes a draw call's shaders, and says whether they work. */
  note(renderObject: RenderObject): boolean {
    const { material, pipeline } = renderObject
    if (this.#drawn.get(material)?.deref() !== renderObject) this.#drawn.set(material, new WeakRef(renderObject))
    return this.#faultOf(pipeline) === null
  }

  fault(material: Material): ShaderFault | null {
    const renderObject = this.#latest(material)
    return renderObject ? this.#faultOf(renderObject.pipeline) : null
  }

  shading(material: Material): Shading {
    const renderObject = this.#latest(material)
    const textures = renderObject ? texturesOf(renderObject) : []
    return {
      derivesNormals: renderObject?.pipeline.fragmentProgram.code.includes('normalFlat') ?? false,
      litByEnvironment: textures.some((texture) => Reflect.get(texture, 'isPMREMTexture')),
      needsColors: false,
      textures,
    }
  }

  /** Undefined once the game has changed the material. */
  #latest(material: Material): RenderObject | undefined {
    const renderObject = this.#drawn.get(material)?.deref()
    return renderObject?.version === material.version ? renderObject : undefined
  }

  async #ask(program: Program, stage: ShaderFault['stage']): Promise<void> {
    if (this.#faults.has(program)) return
    const { module } = this.#parts.renderer.backend.get(program).module as { module: GPUShaderModule }
    const info = await module.getCompilationInfo().catch(() => null)
    const error = info?.messages.find(({ type }) => type === 'error')
    const fault = error && { stage, message: error.message.split('\n')[0], line: error.lineNum || null }
    this.#faults.set(program, fault ? { ...fault, lines: program.code.split('\n') } : null)
  }

  #faultOf(pipeline: Pipeline): ShaderFault | null {
    const api = this.#parts.renderer.backend
    const { vertexProgram, fragmentProgram } = pipeline
    if (api.isWebGPUBackend) {
      const fault = this.#faults.get(vertexProgram) ?? this.#faults.get(fragmentProgram)
      return fault ?? (api.get(pipeline).error ? REFUSED : null)
    }
    if (!this.#faults.has(pipeline)) {
      const program = api.get(pipeline).programGPU as WebGLProgram | undefined
      if (!program || api.gl.isContextLost()) return null
      const [vertexShader, fragmentShader] = [vertexProgram, fragmentProgram].map(
        (each) => api.get(each).shaderGPU as WebGLShader,
      )
      const fault = asOwnWork(this.#parts, () => faultOf(api.gl, { program, vertexShader, fragmentShader }))
      this.#faults.set(pipeline, fault)
    }
    return this.#faults.get(pipeline)!
  }
}
