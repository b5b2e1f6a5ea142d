import { EventDispatcher, GLSL3, type IUniform, type Material, type WebGLRenderer } from 'three'
import { RecentlyUsed } from '../../modes/recently-used.ts'
import type { DebugMode } from '../../view-modes.ts'
import { NEW_WORDS, renamed, type Shaders, shadersFor } from './mode-shaders.ts'

export type Uniforms = Record<string, IUniform>

/** three's own record of a compiled program. */
interface Program {
  readonly id: number
  readonly vertexShader: WebGLShader
  readonly fragmentShader: WebGLShader
  readonly diagnostics?: { readonly runnable: boolean }
}

interface Compiled {
  readonly currentProgram?: Program
  readonly uniforms: Uniforms
}

export interface StandIn {
  /** It reads as the game's material, apart from what `own` has. Writes go to `own`. */
  readonly material: Material
  readonly own: Partial<Material>
  readonly gameUniforms: Uniforms
}

/** three tells materials apart by their ids, and the game's count up from 0. */
let lastId = 0

/** A getter of the game's class runs on the game's material, so it can reach private fields. */
function overlaid(material: Material, own: Record<string | symbol, unknown>): Material {
  const get = (_: object, key: string | symbol): unknown => (key in own ? own[key] : Reflect.get(material, key))
  return new Proxy(own, { get }) as unknown as Material
}

function dispose({ material }: StandIn): void {
  EventDispatcher.prototype.dispatchEvent.call(material, { type: 'dispose' } as never)
}

/**
 * Materials that draw as the game's do, in a mode's colours. Each is made from the program that three has compiled for
 * the game's material. To call `onBeforeCompile` again would hand the game uniforms that its own material does not use.
 */
export class StandIns {
  readonly #renderer: WebGLRenderer
  readonly #mode: DebugMode
  readonly #modeUniforms: Uniforms
  readonly #shaders = new WeakMap<Program, Shaders | null>()
  readonly #made = new RecentlyUsed<Material, Map<Program, StandIn>>((byProgram) => byProgram.forEach(dispose))

  constructor(renderer: WebGLRenderer, mode: DebugMode, modeUniforms: Uniforms) {
    this.#renderer = renderer
    this.#mode = mode
    this.#modeUniforms = modeUniforms
  }

  /** Whether the program that three last chose for a material has compiled. */
  works(material: Material): boolean {
    return this.#compiled(material).currentProgram?.diagnostics?.runnable ?? true
  }

  /** Call when three has just chosen the material's program. Null if its shaders cannot be rewritten. */
  for(material: Material): StandIn | null {
    const { currentProgram: program, uniforms } = this.#compiled(material)
    const shaders = program && this.#shadersOf(program)
    if (!shaders) return null
    const byProgram = this.#made.get(material) ?? this.#made.add(material, new Map())
    const known = byProgram.get(program)
    if (known?.gameUniforms === uniforms) return known
    if (known) dispose(known)
    const standIn = this.#create(material, `wirehud ${this.#mode} ${program.id}`, shaders, uniforms)
    byProgram.set(program, standIn)
    return standIn
  }

  frameEnded(): void {
    this.#made.frameEnded()
  }

  dispose(): void {
    this.#made.clear()
  }

  #compiled(material: Material): Compiled {
    return this.#renderer.properties.get(material) as Compiled
  }

  #shadersOf(program: Program): Shaders | null {
    if (!this.#shaders.has(program)) {
      const gl = this.#renderer.getContext()
      const vertex = gl.getShaderSource(program.vertexShader)
      const fragment = gl.getShaderSource(program.fragmentShader)
      this.#shaders.set(program, vertex && fragment ? shadersFor(this.#mode, { vertex, fragment }) : null)
    }
    return this.#shaders.get(program) ?? null
  }

  #create(material: Material, key: string, shaders: Shaders, gameUniforms: Uniforms): StandIn {
    const uniforms: Uniforms = Object.assign(Object.create(gameUniforms), this.#modeUniforms)
    for (const name of Object.keys(gameUniforms))
      if (name === 'uv' || name.search(NEW_WORDS) === 0) uniforms[renamed(name)] = gameUniforms[name]
    lastId--
    const own = Object.assign(Object.create(null), {
      id: lastId,
      version: 0,
      _listeners: undefined,
      isNodeMaterial: false,
      onBuild() {},
      customProgramCacheKey: () => key,
      onBeforeCompile(parameters: object) {
        const source = { vertexShader: shaders.vertex, fragmentShader: shaders.fragment }
        Object.assign(parameters, source, { uniforms, defines: {}, isRawShaderMaterial: true, glslVersion: GLSL3 })
      },
    })
    return { material: overlaid(material, own), own, gameUniforms }
  }
}
