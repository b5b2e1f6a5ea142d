/** Deeper than any value that a trait can be given. */
const MAX_DEPTH = 256
/** What each part counts for, roughly in step with the time and memory that `JSON.parse` spends on it. */
const CONTAINER_WEIGHT = 8
const STRING_WEIGHT = 3
const ITEM_WEIGHT = 1
const MAX_WEIGHT = 12_000_000

/** The index of the quote that closes the string which opens at `start`, or the end of the text. */
function stringEnd(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0
    while (text[end - 1 - slashes] === '\\') slashes++
    if (slashes % 2 === 0) return end
  }
  return text.length
}

/**
 * Why parsing this text could exhaust the heap, or ''. A megabyte of brackets takes a hundred times the memory of a
 * megabyte in one string, so a limit on length is not enough.
 */
export function jsonWeightProblem(text: string, mostKeys: number): string {
  // For each open container, how many keys it has so far.
  const keys = new Uint32Array(MAX_DEPTH + 1)
  let depth = 0
  let weight = 0
  for (let i = 0; i < text.length && depth >= 0; i++) {
    switch (text[i]) {
      case '"':
        i = stringEnd(text, i)
        weight += STRING_WEIGHT
        break
      case '[':
      case '{':
        depth++
        if (depth > MAX_DEPTH) return 'it is nested too deeply'
        keys[depth] = 0
        weight += CONTAINER_WEIGHT
        break
      case ']':
      case '}':
        depth--
        break
      case ':':
        keys[depth]++
        if (keys[depth] > mostKeys) return 'it has too many fields'
        break
      case ',':
        weight += ITEM_WEIGHT
    }
    if (weight > MAX_WEIGHT) return 'it has too many inputs and edits'
  }
  return ''
}
