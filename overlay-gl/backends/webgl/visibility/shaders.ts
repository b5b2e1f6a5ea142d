// Reads the program that three last drew a material with. A program keeps its shaders and their logs for as long as it lives.
import type { Material, WebGLRenderer } from 'three'
import type { ShaderFault, Shading } from '../../visibility.ts'
import { asOverlay } from '../calls/as-overlay.ts'

interface Program {
  readonly program?: WebGLProgram
  readonly vertexShader: WebGLShader
  readonly fragmentShader: WebGLShader
}

function programOf(renderer: WebGLRenderer, material: Material): Program | null {
  const { currentProgram } = renderer.properties.get(material) as { currentProgram?: Program }
  return currentProgram?.program && !renderer.getContext().isContextLost() ? currentProgram : null
}

const firstLine = (log: string): string => log.replaceAll('\0', '').trim().split('\n')[0]

export function faultOf(
  gl: WebGL2RenderingContext,
  { program, vertexShader, fragmentShader }: Program,
): ShaderFault | null {
  if (gl.getProgramParameter(program!, gl.LINK_STATUS)) return null
  for (const stage of ['vertex', 'fragment'] as const) {
    const shader = stage === 'vertex' ? vertexShader : fragmentShader
    if (gl.getShaderParameter(shader, gl.COMPILE_STATUS) !== false) continue
    const log = gl.getShaderInfoLog(shader) ?? ''
    const error = /ERROR: \d+:(\d+): *(.*)/.exec(log)
    const lines = (gl.getShaderSource(shader) ?? '').split('\n')
    return { stage, lines, message: error?.[2] ?? firstLine(log), line: error ? Number(error[1]) : null }
  }
  return { stage: 'link', lines: [], message: firstLine(gl.getProgramInfoLog(program!) ?? ''), line: null }
}

export class Shaders {
  readonly #renderer: WebGLRenderer
  readonly #pass: { painting: boolean }
  readonly #faults = new WeakMap<Program, ShaderFault | null>()

  constructor(renderer: WebGLRenderer, pass: { painting: boolean }) {
    this.#renderer = renderer
    this.#pass = pass
  }

  fault(material: Material): ShaderFault | null {
    const program = programOf(this.#renderer, material)
    if (!program) return null
    if (!this.#faults.has(program)) {
      // Asking about a program would otherwise be counted as the game's wait for a compile.
      const gl = this.#renderer.getContext() as WebGL2RenderingContext
      const fault = asOverlay(this.#pass, () => faultOf(gl, program))
      this.#faults.set(program, fault)
    }
    return this.#faults.get(program)!
  }

  shading(material: Material): Shading {
    const program = programOf(this.#renderer, material)
    const source = (program && this.#renderer.getContext().getShaderSource(program.fragmentShader)) ?? ''
    return {
      derivesNormals: /^#define FLAT_SHADED/m.test(source),
      litByEnvironment: /^#define ENVMAP_TYPE_(PMREM|CUBE_UV)/m.test(source),
      needsColors: true,
      textures: [],
    }
  }
}
