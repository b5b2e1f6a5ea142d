import { RGBAFormat, type Texture, UnsignedByteType } from 'three'

/** A 64-bit hash of some bytes, for telling copies from look-alikes. */
export function digestOf({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const words =
    byteOffset % 4 === 0 && byteLength % 4 === 0
      ? new Int32Array(buffer, byteOffset, byteLength / 4)
      : new Uint8Array(buffer, byteOffset, byteLength)
  let a = byteLength
  let b = 0x2545f491
  for (let i = 0; i < words.length; i++) {
    a = Math.imul(a ^ words[i], 0x9e3779b1)
    a ^= a >>> 15
    b = Math.imul(b + words[i], 0x85ebca6b)
    b ^= b >>> 13
  }
  return `${a},${b}`
}

/** It reads the GPU's copy where it can, since a game may paint one canvas anew for each of its textures. */
export function textureDigest(texture: Texture, firstRow: number, readRows: () => Uint8Array | null): string | null {
  if (texture.format !== RGBAFormat || texture.type !== UnsignedByteType || texture.internalFormat) {
    const { data } = (texture.mipmaps?.[0] ?? texture.image ?? {}) as { data?: unknown }
    if (!ArrayBuffer.isView(data)) return null
    return firstRow === 0 ? digestOf(data) : ''
  }
  const texels = readRows()
  return texels && digestOf(texels)
}
