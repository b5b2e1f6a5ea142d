import { type Block, chainBytes, type Extent } from '../../memory/chain-bytes.ts'
import type { Allocation as GlAllocation } from '../../webgl/memory/allocation-notes.ts'
import { allocationBytes, baseImage } from '../../webgl/memory/image-bytes.ts'
import type { Allocation } from './ledger.ts'

/** The bytes of a texel in the formats whose names do not spell them out. GPUs keep 24 bits of depth in four bytes. */
const PACKED: [RegExp, number][] = [
  [/^stencil8/, 1],
  [/^depth16/, 2],
  [/^depth32float-stencil8/, 8],
  [/^(depth|rgb9e5|rgb10a2|rg11b10)/, 4],
]
const SMALL_BLOCKS = /^(bc[14]-|etc2-rgb8|eac-r11)/

export function blockOf(format: GPUTextureFormat): Block {
  const packed = PACKED.find(([pattern]) => pattern.test(format))
  if (packed) return { bytes: packed[1] }
  const [, channels, bits] = /^([rgba]+)(8|16|32)/.exec(format) ?? []
  if (channels) return { bytes: (channels.length * Number(bits)) / 8 }
  const [, width, height] = /^astc-(\d+)x(\d+)/.exec(format) ?? []
  if (width) return { bytes: 16, width: Number(width), height: Number(height) }
  if (/^(bc|etc2|eac)/.test(format)) return { bytes: SMALL_BLOCKS.test(format) ? 8 : 16, width: 4, height: 4 }
  return { bytes: NaN }
}

/** NaN where it is not known. */
export function bytesOf(allocation: Allocation): number {
  const { texture } = allocation
  if (!texture) return allocationBytes(allocation as GlAllocation)
  const { format, mipLevelCount, dimension, sampleCount } = texture
  return chainBytes(texture, blockOf(format), mipLevelCount, dimension === '3d') * sampleCount
}

/** Undefined for a buffer, and for an image whose bytes are estimated. */
export function extentOf(allocation: Allocation): Extent | undefined {
  return allocation.texture ?? (allocation.images && baseImage(allocation as GlAllocation))
}
