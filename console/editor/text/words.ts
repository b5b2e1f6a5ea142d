import type { Text } from '@codemirror/state'
import { realNow } from '../../../engine/base/real-now.ts'

const IDENTIFIER = /(?<![\p{ID_Continue}$])[\p{ID_Start}$_#][\p{ID_Continue}$]{1,79}(?![\p{ID_Continue}$])/gu

/** An edit makes a new leaf of some thirty lines, and shares the rest, so only that leaf is read again. */
const counted = new WeakMap<Text, Map<string, number>>()

function wordsOfLeaf(leaf: Text): Map<string, number> {
  let counts = counted.get(leaf)
  if (counts) return counts
  counts = new Map()
  for (const word of leaf.toString().match(IDENTIFIER) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1)
  counted.set(leaf, counts)
  return counts
}

/** Reads a document's words for about this long, so that the first keystroke need not. Returns whether all are read. */
export function readWords(doc: Text, budgetMs: number): boolean {
  const deadline = realNow() + budgetMs
  const read = (node: Text): boolean => {
    if (node.children) return node.children.every(read)
    if (!counted.has(node) && realNow() > deadline) return false
    wordsOfLeaf(node)
    return true
  }
  return read(doc)
}

/** How often each word that starts with `prefix`, in any letter case, is in a document. */
export function wordCounts(doc: Text, prefix: string): Map<string, number> {
  const wanted = prefix.toLowerCase()
  const found = new Map<string, number>()
  const visit = (node: Text): void => {
    if (node.children) return node.children.forEach(visit)
    for (const [word, count] of wordsOfLeaf(node))
      if (word.toLowerCase().startsWith(wanted)) found.set(word, (found.get(word) ?? 0) + count)
  }
  visit(doc)
  return found
}
