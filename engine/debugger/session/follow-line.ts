// Finds a line again in another version of its file. A version is known by a short hash of each line, which can be stored.
import { diffArrays } from 'diff'
import { Digest } from '../../base/digest.ts'

/** Versions that differ in more lines than this are not compared line by line. */
const MAX_EDITS = 2000

function hashOf(line: string): string {
  const digest = new Digest()
  digest.text(line)
  return (digest.high >>> 0).toString(36)
}

/** Indents do not count, so a line that is wrapped in a block stays the same line. */
export const lineHashes = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => hashOf(line.trim()))

/** Gives the lines that an old line may have become, the likeliest first, and none if it was deleted. */
export function lineFollower(before: string[], after: string[]): (line: number) => number[] {
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? []
  const once = (lines: string[], hash: string): boolean =>
    lines.includes(hash) && lines.indexOf(hash) === lines.lastIndexOf(hash)

  return (line) => {
    const hash = before[line - 1]
    if (once(before, hash) && once(after, hash)) return [after.indexOf(hash) + 1]
    let from = 1
    let to = 1
    for (const [i, { added, removed, count }] of changes.entries()) {
      const offset = line - from
      if (!added && offset < count) {
        if (!removed) return [to + offset]
        const rewritten = changes[i + 1]?.added ? changes[i + 1].count : 0
        const lines = Array.from({ length: rewritten }, (_, j) => to + j)
        return [...lines.slice(offset), ...lines.slice(0, offset).reverse()]
      }
      if (!added) from += count
      if (!removed) to += count
    }
    return []
  }
}
