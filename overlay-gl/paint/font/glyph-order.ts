// Glyphs can only be unpacked in the order they were packed in, so the commonest come first.

/** What the `stats` panel shows. */
const FIRST_PANEL = 'abcdefghilmnoprstuvwy0123456789.,()-–×'
const SYMBOLS = '…—‘’“”•←↑→↓▸▾□·°µ'

/** The packed order of `characters`, and the counts of glyphs at which unpacking may stop. */
export function packingOf(characters: string): { order: string; stops: number[] } {
  const packed = new Set<string>()
  const stops: number[] = []
  for (const group of [FIRST_PANEL, characters.replace(/[^!-~]/g, '') + SYMBOLS, characters]) {
    for (const character of group) packed.add(character)
    stops.push(packed.size)
  }
  return { order: [...packed].join(''), stops }
}
