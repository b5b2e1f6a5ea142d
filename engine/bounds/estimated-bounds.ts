// Bounds are worked out from what three's own shaders do. This says when the GPU may draw an object elsewhere.
import type { InstancedMesh, Material, Mesh, MeshStandardMaterial, ShaderMaterial } from 'three'
import { isText } from './drawn-parts.ts'
import { isReadable, pointsOf } from './geometry-bounds.ts'
import { isComputed, isMovedByNodes } from './node-materials.ts'

export const ESTIMATES = {
  'moved by its shader': 'it may be moved by its shader, and is measured without that',
  'displacement map': "it is measured as if every vertex had its displacement map's lowest and highest value",
  'only on the GPU': 'its arrays are only on the GPU, so it is measured from what was known before they were freed',
}

export type Estimate = keyof typeof ESTIMATES

/** What a vertex shader does: all that three's own do, only the object's matrices, or something unknown. */
type Shading = 'built-in' | 'matrices' | 'unknown'

const MATRICES_ONLY = /^projectionMatrix\*(modelViewMatrix|viewMatrix\*modelMatrix)\*vec4\(position(\.xyz)?,1\.?0*\)$/
/** An assignment to a vertex's place, or a call that may take it as an `inout`. */
const WRITES = /\b(gl_Position|transformed|mvPosition)(\.\w+|\[\w+\])?[-+*/]?=[^=]|[;{\n]\s*\w+\([^;]*\btransformed\b/

const shadings = new WeakMap<Material, { source: unknown; hook: unknown; shading: Shading }>()

function shadingOfSource(source: string): Shading {
  const code = source.replace(/\/\/.*|\/\*[^]*?\*\//g, '').replace(/[ \t]*([^\w\s])[ \t]*/g, '$1')
  if (code.includes('<begin_vertex>') && code.includes('<project_vertex>')) {
    return WRITES.test(code) ? 'unknown' : 'built-in'
  }
  if (/\bposition(\.\w+)?[-+*/]?=[^=]/.test(code)) return 'unknown'
  const uses = code.match(/\bgl_Position\b[^;]*/g) ?? []
  const value = uses.length === 1 ? uses[0].replace(/\s|^gl_Position\s*=/g, '') : ''
  return MATRICES_ONLY.test(value) ? 'matrices' : 'unknown'
}

/** Calling `onBeforeCompile` could change the game, so its text is read instead. */
function mayEditVertexShader(hook: unknown): boolean {
  const text = String(hook)
  if (text.includes('vertexShader') || text.includes('[native code]') || /\barguments\b/.test(text)) return true
  const parameter = /^([\w$]+)\s*=>|^[^(]*\(\s*(?:\/\*[^]*?\*\/\s*)?(?:\.\.\.)?([\w$]*)/.exec(text)
  const name = parameter?.[1] ?? parameter?.[2]
  if (!name) return false
  const otherUse = `(?<![\\w$.])${name.replaceAll('$', '\\$')}(?![\\w$]|\\s*\\.(fragmentShader|uniforms|defines)\\b)`
  return new RegExp(otherUse).test(text.slice(parameter![0].length))
}

function shadingOf(material: Material): Shading {
  const { vertexShader: source, onBeforeCompile: hook } = material as {
    vertexShader?: string
    onBeforeCompile: unknown
  }
  let known = shadings.get(material)
  if (!known || known.source !== source || known.hook !== hook) {
    known = { source, hook, shading: 'built-in' }
    if (mayEditVertexShader(hook)) known.shading = 'unknown'
    else if (source !== undefined && material.type !== 'LineMaterial') known.shading = shadingOfSource(source)
    shadings.set(material, known)
  }
  return known.shading
}

function isMovedByShader(mesh: Mesh, material: Material): boolean {
  if (isMovedByNodes(mesh, material) || isComputed(mesh)) return true
  // troika derives a text's material from the one that the game gave it.
  const given = isText(mesh) ? (material as { baseMaterial?: Material }).baseMaterial : undefined
  const shading = shadingOf(given ?? material)
  if (shading === 'unknown') return true
  if (shading === 'built-in') return 'isPoints' in mesh && (material as ShaderMaterial).isShaderMaterial === true
  const needsMore = ['isInstancedMesh', 'isBatchedMesh', 'isSkinnedMesh', 'isPoints', 'isSprite']
  return mesh.morphTargetInfluences !== undefined || needsMore.some((kind) => kind in mesh)
}

function hasFreedArrays(mesh: Mesh): boolean {
  const { geometry } = mesh
  const { instanceMatrix } = mesh as InstancedMesh
  if (!isReadable(pointsOf(geometry)) || (instanceMatrix && !isReadable(instanceMatrix))) return true
  if (geometry.index && !isReadable(geometry.index)) return true
  if ('isSkinnedMesh' in mesh && !isReadable(geometry.attributes.skinWeight)) return true
  return geometry.morphAttributes.position?.every(isReadable) === false
}

function estimateFor(mesh: Mesh, material: Material | undefined): Estimate | null {
  if (!material?.visible) return null
  if (isMovedByShader(mesh, material)) return 'moved by its shader'
  return (material as MeshStandardMaterial).displacementMap ? 'displacement map' : null
}

/** Why an object's bounds are only an estimate. Null if they are not. */
export function estimateOf(mesh: Mesh): Estimate | null {
  const { material } = mesh
  const found = Array.isArray(material)
    ? material.map((each) => estimateFor(mesh, each)).find(Boolean)
    : estimateFor(mesh, material)
  return found ?? (hasFreedArrays(mesh) ? 'only on the GPU' : null)
}
