// Faults of a material that are wrong wherever the object is: a shader that failed, and textures that cannot show.
import type { Material, Mesh, ShaderMaterial, Texture } from 'three'
import { clip, givenName, oneLine, plural, quote } from '../../../engine/base/text.ts'
import { type Miss, miss } from '../../../engine/devtools/misses.ts'
import { hasOwnNode } from '../../../engine/bounds/node-materials.ts'
import type { Streaming } from '../../../engine/profiling/streaming.ts'
import type { ShaderFault, Shading } from '../../backends/visibility.ts'

export interface DefectNeeds {
  readonly shaderFault: (material: Material) => ShaderFault | null
  readonly shading: (material: Material) => Shading
  readonly isUploaded: (texture: Texture) => boolean
  readonly loads: Pick<Streaming, 'pending' | 'failed' | 'lastFailed'>
}

/** The slots that three does not read by the geometry's uv. */
const WITHOUT_UV = ['envMap', 'matcap', 'gradientMap']
/** The GPU or the browser fills these. */
const WITHOUT_IMAGE = ['isRenderTargetTexture', 'isDepthTexture', 'isFramebufferTexture', 'isExternalTexture']
const MAX_CODE = 160

/** A line's number in the game's own source, or 0 if it is not there. three adds lines, and keeps the order of the game's. */
function ownLine(source: string | undefined, { lines }: ShaderFault, line: number): number {
  const code = lines[line - 1].trim()
  const isSame = (other: string): boolean => other.trim() === code
  const own = (source ?? '').split('\n').flatMap((other, i) => (isSame(other) ? [i + 1] : []))
  if (own.length === 1) return own[0]
  if (own.length !== lines.filter(isSame).length) return 0
  return own[lines.slice(0, line - 1).filter(isSame).length]
}

function shaderMiss(material: Material, fault: ShaderFault): Miss {
  const { stage, line, lines } = fault
  const message = clip(fault.message.trim().replace(/\.$/, ''), MAX_CODE) || 'the driver gives no reason'
  if (stage === 'link') {
    const fix = 'Give both shaders the same varyings and uniforms, and no more than the GPU allows'
    return miss('shader', `its shaders did not link: ${message}`, fix)
  }
  const failed = `its ${stage} shader did not compile`
  if (!line || line > lines.length) return miss('shader', `${failed}: ${message}`, 'Correct it, and set needsUpdate')
  const own = ownLine((material as ShaderMaterial)[`${stage}Shader`], fault, line)
  const where = own ? `line ${own} (${line} as compiled)` : `line ${line} as compiled`
  const code = clip(lines[line - 1].trim(), MAX_CODE)
  return miss('shader', `${failed}: ${message}, at ${where}: \`${code}\``, 'Correct it, and set material.needsUpdate')
}

function loadFix({ pending, failed, lastFailed }: DefectNeeds['loads']): string {
  if (pending > 0) return `The page is waiting for ${plural(pending, 'load')}. If it stays so, check its URL`
  return failed > 0 ? `Check its URL. The last load that failed was ${quote(lastFailed)}` : 'Check its URL'
}

/** Why a texture has nothing on the GPU, or null. `slot` says where it is used, as in `its map`. */
export function textureMiss(texture: Texture, slot: string, { isUploaded, loads }: DefectNeeds): Miss | null {
  if (WITHOUT_IMAGE.some((kind) => Reflect.get(texture, kind))) return null
  const it = givenName(texture) ? `${slot}, ${quote(givenName(texture))},` : slot
  const image = texture.image as Partial<HTMLImageElement & HTMLVideoElement & { length: number; data: unknown }> | null
  if (texture.version > 0 && isUploaded(texture) && !('isVideoTexture' in texture)) return null
  if (image?.readyState !== undefined) {
    const isEmpty = image.readyState < 2 && !isUploaded(texture)
    return isEmpty ? miss('texture', `${it} is a video with no frame yet`, 'Check its URL, and call play()') : null
  }
  if (image?.complete && image.naturalWidth === 0) return miss('texture', `${it} failed to load`, 'Check its URL')
  const isBlank = texture.version === 0 && (image?.data === null || ('isCompressedTexture' in texture && !image?.width))
  if (!image || image.length === 0 || image.complete === false || isBlank)
    return miss('texture', `${it} has no image: it failed to load, or has not loaded yet`, loadFix(loads))
  if (texture.version > 0) return null
  return miss('texture', `${it} was never sent to the GPU`, 'Set texture.needsUpdate to true')
}

const isTexture = (value: unknown): value is Texture => Boolean((value as Texture | null)?.isTexture)

function uvMiss(part: Mesh, slot: string, { channel }: Texture): Miss | null {
  const name = channel ? `uv${channel}` : 'uv'
  // A point without uv shows the whole texture.
  if (WITHOUT_UV.includes(slot) || 'isPoints' in part || part.geometry.attributes[name]) return null
  return miss(
    'no-uv',
    `its geometry has no ${name} attribute, so one texel of its ${slot} covers all of it`,
    channel ? `Add ${name}, or set the texture's channel to 0` : 'Add texture coordinates',
  )
}

/** Whether the game has written or changed the material's shader, which may then do anything. */
export function hasOwnShader(material: Material): boolean {
  const isEmpty = /^[^{]*\{\s*\}$/.test(String(Reflect.get(material, 'onBeforeCompile')))
  return 'isShaderMaterial' in material || hasOwnNode(material) || !isEmpty
}

export function defectsOf(part: Mesh, material: Material, needs: DefectNeeds): Miss[] {
  const fault = needs.shaderFault(material)
  const found: (Miss | null)[] = [fault && shaderMiss(material, fault)]
  if ('isShaderMaterial' in material) return found.filter((each) => each !== null)
  for (const [key, value] of Object.entries(material)) {
    if (!isTexture(value)) continue
    const slot = key.replace(/^_/, '')
    found.push(textureMiss(value, `its ${slot}`, needs), hasOwnShader(material) ? null : uvMiss(part, slot, value))
  }
  return found.filter((each) => each !== null)
}

/** A shader may never read an empty texture, so these count only for an object that looks wrong. */
export function emptyUniformsOf(material: Material, needs: DefectNeeds): Miss[] {
  const inSlots = new Set(Object.values(material))
  const inNodes = needs.shading(material).textures.filter((texture) => !inSlots.has(texture))
  const ofNodes = hasOwnNode(material)
    ? inNodes.flatMap((each) => textureMiss(each, 'a texture in its nodes', needs) ?? [])
    : []
  const ofUniforms = Object.entries((material as ShaderMaterial).uniforms ?? {}).flatMap(([name, uniform]) => {
    const slot = `the texture in its uniform ${oneLine(name)}`
    return (isTexture(uniform?.value) && textureMiss(uniform.value, slot, needs)) || []
  })
  return [...ofUniforms, ...ofNodes]
}
