/** What a reader sees as one character, with its accents or as a joined emoji. */
export interface Cluster {
  readonly text: string
  readonly cells: number
}

const WIDE =
  /^(?![\uff61-\uffdc])[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}\u3000-\u3029\u3030-\u303e\u309b-\u30a0\u30fb\u30fc\u3200-\u33ff\uff01-\uff60\uffe0-\uffe6]|\ufe0f/u
const INVISIBLE = /^\p{Default_Ignorable_Code_Point}+$/u
const MAX_CACHED = 1024
const cache = new Map<string, Cluster[]>()
let segmenter: Intl.Segmenter | undefined

/** Whether each UTF-16 unit is one character of one cell, as in Latin text with its dashes, quotes and arrows. */
export function isPlain(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    if (code >= 0x300 && !(code >= 0x2010 && code <= 0x2027) && !(code >= 0x2190 && code <= 0x2193)) return false
  }
  return true
}

function clusterCells(cluster: string): number {
  if (INVISIBLE.test(cluster)) return 0
  return WIDE.test(cluster) ? 2 : 1
}

export function clustersOf(text: string): readonly Cluster[] {
  let clusters = cache.get(text)
  if (clusters) return clusters
  if ('Segmenter' in Intl) segmenter ??= new Intl.Segmenter('en')
  const parts = segmenter ? Array.from(segmenter.segment(text), ({ segment }) => segment) : Array.from(text)
  clusters = parts.map((part) => ({ text: part, cells: clusterCells(part) }))
  if (cache.size >= MAX_CACHED) cache.clear()
  cache.set(text, clusters)
  return clusters
}

/** How many character cells `text` takes. */
export function cellsOf(text: string): number {
  return isPlain(text) ? text.length : clustersOf(text).reduce((sum, { cells }) => sum + cells, 0)
}

/** The longest start of `text` that fits in `cells`. */
export function fitCells(text: string, cells: number): string {
  // Segment only the start, so that wrapping a long line does not segment all of it for each row. In ordinary text a
  // cell never takes more than eight UTF-16 units.
  const head = text.slice(0, Math.max(0, cells) * 8 + 16)
  if (isPlain(head)) return head.slice(0, Math.max(0, cells))
  let length = 0
  for (const cluster of clustersOf(head)) {
    cells -= cluster.cells
    if (cells < 0) break
    length += cluster.text.length
  }
  return head.slice(0, length)
}

/** Breaks text into lines of at most `cells`, at line breaks, then at spaces where there are any. */
export function wrapText(text: string, cells: number): string[] {
  const lines: string[] = []
  for (let rest of text.split(/\r?\n/)) {
    for (let head = fitCells(rest, cells); head.length < rest.length; head = fitCells(rest, cells)) {
      const space = rest[head.length] === ' ' ? head.length : head.lastIndexOf(' ')
      const end = space > 0 ? space : head.length || fitCells(rest, 2).length
      if (end === rest.length) break
      lines.push(rest.slice(0, end))
      rest = rest.slice(space > 0 ? end + 1 : end)
    }
    lines.push(rest)
  }
  return lines
}
