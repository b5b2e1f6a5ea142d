// Sizes worked out from three's objects, for what was allocated before the counting began. NaN is not known.
import {
  type CompressedTexture,
  LinearFilter,
  NearestFilter,
  type RenderTarget,
  type Texture,
  type WebGLRenderer,
} from 'three'
import { colorsOf, sizeOf, texelBytes } from '../../../../engine/profiling/texture-sizes.ts'
import { chainBytes } from '../../memory/chain-bytes.ts'

/** From this release on, three makes mipmaps whatever the filter. */
const MIPMAPS_ALWAYS = 170

type Renderer = Pick<WebGLRenderer, 'domElement'>

function levelsOf(texture: Texture, renderer: Renderer): number {
  if (texture.mipmaps?.length) return texture.mipmaps.length
  // The game's three need not be the one that wirehud imports.
  const release = Number(/\d+/.exec(renderer.domElement.dataset.engine ?? '')?.[0] ?? MIPMAPS_ALWAYS)
  const filtered = texture.minFilter !== NearestFilter && texture.minFilter !== LinearFilter
  return texture.generateMipmaps && (filtered || release >= MIPMAPS_ALWAYS) ? Infinity : 1
}

export function estimateTexture(texture: Texture, renderer: Renderer): number {
  if ('isCompressedTexture' in texture) {
    const faces = (Array.isArray(texture.image) ? texture.image : [texture]) as CompressedTexture[]
    return faces.flatMap(({ mipmaps }) => mipmaps ?? []).reduce((sum, { data }) => sum + data?.byteLength, 0) || NaN
  }
  const { width, height, layers } = sizeOf(texture)
  const block = { bytes: texelBytes(texture) }
  // A closed ImageBitmap has no size.
  return (
    chainBytes({ width, height, depth: layers }, block, levelsOf(texture, renderer), 'isData3DTexture' in texture) ||
    NaN
  )
}

interface Renderbuffers {
  __webglDepthbuffer?: object | object[]
  __webglDepthRenderbuffer?: object
  __webglColorRenderbuffer?: object[]
}

/** Each renderbuffer that three has made for a target, with its bytes. */
export function estimateRenderbuffers(
  target: RenderTarget,
  properties: object,
  renderer: WebGLRenderer,
): [object, number][] {
  const made = properties as Renderbuffers
  const texels = target.width * target.height
  const samples = texels * Math.min(target.samples, renderer.capabilities.maxSamples)
  const sized = (handles: object | undefined, bytes: (i: number) => number): [object, number][] =>
    [handles ?? []].flat().map((handle, i) => [handle, bytes(i)])
  return [
    ...sized(made.__webglDepthbuffer, () => 4 * texels),
    ...sized(made.__webglDepthRenderbuffer, () => 4 * samples),
    ...sized(made.__webglColorRenderbuffer, (i) => texelBytes(colorsOf(target)[i] ?? colorsOf(target)[0]) * samples),
  ]
}
