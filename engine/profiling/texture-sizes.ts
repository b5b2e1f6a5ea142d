import {
  AlphaFormat,
  ByteType,
  DepthFormat,
  DepthStencilFormat,
  HalfFloatType,
  IntType,
  RedFormat,
  RedIntegerFormat,
  RGBAIntegerFormat,
  RGFormat,
  RGIntegerFormat,
  ShortType,
  type Texture,
  UnsignedByteType,
  UnsignedIntType,
  UnsignedShortType,
  type RenderTarget,
  FloatType,
} from 'three'

/** three r160 exports no name for the RGB format. */
const RGB_FORMAT = 1022
const CHANNELS = new Map<number, string>([
  [AlphaFormat, 'a'],
  [RedFormat, 'r'],
  [RedIntegerFormat, 'r'],
  [RGFormat, 'rg'],
  [RGIntegerFormat, 'rg'],
  [RGB_FORMAT, 'rgb'],
])
/** Bytes a channel, and how a format's name ends. Any other type packs a whole texel into about four bytes. */
const TYPES = new Map<number, [number, string]>([
  [UnsignedByteType, [1, '8']],
  [ByteType, [1, '8i']],
  [ShortType, [2, '16i']],
  [UnsignedShortType, [2, '16ui']],
  [HalfFloatType, [2, '16f']],
  [IntType, [4, '32i']],
  [UnsignedIntType, [4, '32ui']],
  [FloatType, [4, '32f']],
])

export const isDepth = ({ format }: Texture): boolean => format === DepthFormat || format === DepthStencilFormat

export const isInteger = ({ format }: Texture): boolean =>
  format === RedIntegerFormat || format === RGIntegerFormat || format === RGBAIntegerFormat

export function formatName(texture: Texture): string {
  if (isDepth(texture)) return 'depth'
  if (texture.internalFormat) return texture.internalFormat.toLowerCase()
  return (CHANNELS.get(texture.format) ?? 'rgba') + (TYPES.get(texture.type)?.[1] ?? ' packed')
}

export function texelBytes(texture: Texture): number {
  const channelBytes = TYPES.get(texture.type)?.[0]
  if (!channelBytes) return 4
  return isDepth(texture) ? channelBytes : channelBytes * (CHANNELS.get(texture.format) ?? 'rgba').length
}

export function sizeOf(texture: Texture): { width: number; height: number; layers: number } {
  const faces = [texture.image].flat() as (Record<string, number> & { image?: Record<string, number> })[]
  const image = faces[0]?.image ?? faces[0] ?? {}
  return {
    width: image.videoWidth ?? image.width ?? 0,
    height: image.videoHeight ?? image.height ?? 0,
    layers: faces.length * (image.depth ?? 1),
  }
}

export const colorsOf = (target: RenderTarget): Texture[] => target.textures ?? [target.texture].flat()

export const isCubeTarget = (target: RenderTarget | null | undefined): boolean =>
  Boolean(target && 'isCubeTexture' in (target.texture ?? {}))
