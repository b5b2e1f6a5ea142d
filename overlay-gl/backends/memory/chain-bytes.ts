/** The smallest piece of an image: one texel, or a block of a compressed format. */
export interface Block {
  readonly bytes: number
  readonly width?: number
  readonly height?: number
  /** PVRTC stores at least two blocks each way. */
  readonly least?: number
}

export interface Extent {
  readonly width: number
  readonly height: number
  readonly depth?: number | undefined
}

/** The bytes of the first `levels` of a mip chain. A volume's depth halves with each level, and an array's does not. */
export function chainBytes(
  { width, height, depth = 1 }: Extent,
  block: Block,
  levels: number,
  isVolume: boolean,
): number {
  if (!(width > 0 && height > 0)) return 0
  const { bytes, least = 1 } = block
  const count = Math.min(Math.floor(levels), 32 - Math.clz32(Math.max(width, height, isVolume ? depth : 1)))
  let total = 0
  for (let level = 0; level < count; level++) {
    const across = Math.max(least, Math.ceil((width >> level) / (block.width ?? 1)))
    const down = Math.max(least, Math.ceil((height >> level) / (block.height ?? 1)))
    total += bytes * across * down * (isVolume ? Math.max(1, depth >> level) : depth)
  }
  return total
}
