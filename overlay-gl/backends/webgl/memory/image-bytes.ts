import { type Block, chainBytes } from '../../memory/chain-bytes.ts'
import type { Allocation, Image } from './allocation-notes.ts'

const GL = WebGL2RenderingContext

const ASTC_BLOCKS = '4x4 5x4 5x5 6x5 6x6 8x5 8x6 8x8 10x5 10x6 10x8 10x10 12x10 12x12'.split(' ')
/** The compressed formats of S3TC, RGTC, BPTC and ETC, whose blocks have 4×4 texels, by the bytes of a block. */
const SMALL_BLOCKS = [
  0x83f0, 0x83f1, 0x8c4c, 0x8c4d, 0x8dbb, 0x8dbc, 0x8d64, 0x9270, 0x9271, 0x9274, 0x9275, 0x9276, 0x9277,
]
const LARGE_BLOCKS = [
  0x83f2, 0x83f3, 0x8c4e, 0x8c4f, 0x8dbd, 0x8dbe, 0x8e8c, 0x8e8d, 0x8e8e, 0x8e8f, 0x9272, 0x9273, 0x9278, 0x9279,
]
/** The bytes of a texel in the formats of EXT_texture_norm16. */
const NORM16 = { 0x822a: 2, 0x822c: 4, 0x8054: 6, 0x805b: 8, 0x8f98: 2, 0x8f99: 4, 0x8f9a: 6, 0x8f9b: 8 }

/** The bytes of a texel in the formats whose names do not spell them out. GPUs keep 24 bits of depth in four bytes. */
const PACKED: [number, number[]][] = [
  [1, [GL.STENCIL_INDEX8]],
  [2, [GL.RGB565, GL.RGB5_A1, GL.RGBA4, GL.DEPTH_COMPONENT16]],
  [4, [GL.RGB10_A2, GL.RGB10_A2UI, GL.RGB9_E5, GL.R11F_G11F_B10F, GL.SRGB8_ALPHA8]],
  [4, [GL.DEPTH_COMPONENT24, GL.DEPTH_COMPONENT32F, GL.DEPTH24_STENCIL8, GL.DEPTH_STENCIL]],
  [8, [GL.DEPTH32F_STENCIL8]],
]
const UNSIZED_CHANNELS = new Map<number, number>([
  [GL.ALPHA, 1],
  [GL.LUMINANCE, 1],
  [GL.LUMINANCE_ALPHA, 2],
  [GL.RGB, 3],
  [GL.RGBA, 4],
])
const SHORT_TEXELS: unknown[] = [GL.UNSIGNED_SHORT_5_6_5, GL.UNSIGNED_SHORT_4_4_4_4, GL.UNSIGNED_SHORT_5_5_5_1]

function listBlocks(): Map<number, Block> {
  const blocks = new Map<number, Block>()
  for (const [name, format] of Object.entries(GL)) {
    const [, channels, bits] = /^S?(R|RG|RGB|RGBA)(8|16|32)(F|I|UI|_SNORM)?$/.exec(name) ?? []
    if (channels) blocks.set(format as number, { bytes: (channels.length * Number(bits)) / 8 })
  }
  for (const [bytes, formats] of PACKED) for (const format of formats) blocks.set(format, { bytes })
  for (const [format, bytes] of Object.entries(NORM16)) blocks.set(Number(format), { bytes })
  for (const format of SMALL_BLOCKS) blocks.set(format, { bytes: 8, width: 4, height: 4 })
  for (const format of LARGE_BLOCKS) blocks.set(format, { bytes: 16, width: 4, height: 4 })
  ASTC_BLOCKS.forEach((size, i) => {
    const [width, height] = size.split('x').map(Number)
    for (const first of [0x93b0, 0x93d0]) blocks.set(first + i, { bytes: 16, width, height })
  })
  // PVRTC has four bits a texel in its even formats, and two in its odd ones.
  for (let i = 0; i < 4; i++) blocks.set(0x8c00 + i, { bytes: 8, width: i % 2 ? 8 : 4, height: 4, least: 2 })
  return blocks
}

const BLOCKS = listBlocks()

function blockOf({ format, type }: Image): Block {
  const channels = UNSIZED_CHANNELS.get(format)
  if (!channels) return BLOCKS.get(format) ?? { bytes: NaN }
  if (SHORT_TEXELS.includes(type)) return { bytes: 2 }
  return { bytes: channels * (type === GL.FLOAT ? 4 : type === GL.HALF_FLOAT ? 2 : 1) }
}

/** NaN for a format that is not known. */
export function allocationBytes({ target, bytes, images, mipmapped }: Allocation): number {
  if (bytes !== undefined) return bytes
  const chain = (image: Image, levels: number): number =>
    chainBytes(image, blockOf(image), levels, target === GL.TEXTURE_3D) * (image.samples || 1)
  const { storage } = images
  if (storage) return chain(storage, storage.levels!) * (isCube(target) ? 6 : 1)
  let total = 0
  for (const [key, image] of Object.entries(images)) {
    // `generateMipmap` replaces every level but the first.
    if (!mipmapped) total += chain(image, 1)
    else if (key.endsWith(',0')) total += chain(image, Infinity)
  }
  return total
}

const isCube = (target: number): boolean =>
  target === GL.TEXTURE_CUBE_MAP ||
  (target >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z)

/** The first level of a texture or a renderbuffer. */
export const baseImage = ({ images }: Allocation): Image | undefined => images.storage ?? Object.values(images)[0]
