/** The other half of `decodeGlyphs`. `model` is the module glyph-model, and `levels` the texels of each glyph in turn. */
export function encodeGlyphs({ codeGlyphs, CHANCE_BITS }, characters, levels) {
  const bytes = []
  let range = 1
  codeGlyphs(characters, levels, (chance, bit) => {
    for (; range < 2 ** 24; range *= 256) bytes.push(0)
    const split = Math.floor(range / 2 ** CHANCE_BITS) * chance
    // The bytes are one long number, the low end of the range. A 0 adds the part that a 1 would have taken.
    for (let carry = bit ? 0 : split, i = bytes.length - 1; carry > 0; i--) {
      carry += bytes[i]
      bytes[i] = carry % 256
      carry = Math.floor(carry / 256)
    }
    range = bit ? split : range - split
    return bit
  })
  return Buffer.from(bytes).toString('base64')
}
