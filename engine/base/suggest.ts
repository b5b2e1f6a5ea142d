import { oneLine } from './text.ts'

/** Comparing a misspelt name with more names than this would hold up a frame. */
export const MAX_SUGGESTED_FROM = 1000

/** The edit distance between two words. Swapping two adjacent letters counts as one edit, since it is one typo. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)]
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    rows[i] = row
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1))
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1)
    }
  }
  return rows[a.length][b.length]
}

/** ` Did you mean "step"?` for the known word nearest to `typed`, or '' if none is near. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const word = typed.toLowerCase()
  let best = word.length > 2 ? known.find((name) => name.toLowerCase().startsWith(word)) : undefined
  let bestDistance = word.length > 4 ? 3 : 2
  for (const name of known) {
    if (word.length > 64 || Math.abs(name.length - word.length) >= bestDistance) continue
    const edits = distance(word, name.toLowerCase())
    // Of two words equally near, the one with as many letters is the likelier.
    const score = edits + (name.length === word.length ? 0 : 0.5)
    if (score < bestDistance) {
      best = name
      bestDistance = score
    }
  }
  return best === undefined ? '' : ` Did you mean "${oneLine(best)}"?`
}
