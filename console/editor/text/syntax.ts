import type { ChangeDesc, Text } from '@codemirror/state'
import { type ChangedRange, type Input, type Parser, type PartialParse, Tree, TreeFragment } from '@lezer/common'
import { highlightTree, tagHighlighter, tags } from '@lezer/highlight'
import { parser as javascript } from '@lezer/javascript'
import { realNow } from '../../../engine/base/real-now.ts'

export const TOKENS = ['plain', 'keyword', 'string', 'number', 'comment', 'function', 'type', 'punctuation'] as const
export type Token = (typeof TOKENS)[number]

/** How far the parser goes past what was asked for, so that it need not start again for each line of a scroll. */
const LOOK_AHEAD = 3000
const NOT_CODE = /^(String|TemplateString|Escape|RegExp|LineComment|BlockComment|JSXText|JSXAttributeValue)$/

const highlighter = tagHighlighter([
  { tag: tags.keyword, class: 'keyword' },
  { tag: [tags.string, tags.regexp, tags.escape, tags.attributeValue], class: 'string' },
  { tag: [tags.number, tags.bool, tags.null], class: 'number' },
  { tag: tags.comment, class: 'comment' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.attributeName], class: 'function' },
  { tag: [tags.typeName, tags.className, tags.tagName], class: 'type' },
  { tag: [tags.punctuation, tags.operator], class: 'punctuation' },
])

function parserFor(path: string): Parser | null {
  if (/\.[cm]?ts$/.test(path)) return javascript.configure({ dialect: 'ts' })
  if (path.endsWith('.tsx')) return javascript.configure({ dialect: 'ts jsx' })
  if (/\.([cm]?js|jsx)$/.test(path)) return javascript.configure({ dialect: 'jsx' })
  return path.endsWith('.json') ? javascript.configure({ top: 'SingleExpression' }) : null
}

const inputOf = (doc: Text): Input => ({
  length: doc.length,
  lineChunks: false,
  chunk: (from) => doc.sliceString(from, from + 1024),
  read: (from, to) => doc.sliceString(from, to),
})

/** The syntax tree of a document. It parses only as far as it is asked to, a little at a time, and reuses what it can. */
export class Syntax {
  /** It may be of an earlier document, and may end before the document does. */
  tree = Tree.empty
  readonly #parser: Parser | null
  #fragments: readonly TreeFragment[] = []
  #parse: PartialParse | null = null
  /** The edits since `tree`. Its colours move with them until the next tree is there. */
  #since: ChangeDesc | null = null
  #parsedTo = -1

  constructor(path: string) {
    this.#parser = parserFor(path)
  }

  /** Whether `tree` is of the present document as far as `at`. */
  covers(at: number): boolean {
    return this.#since === null && at <= this.#parsedTo
  }

  changed(changes: ChangeDesc): void {
    if (!this.#parser) return
    // Keep what a parse under way has read, or steady typing would never let a long one finish.
    if (this.#parse) this.#fragments = TreeFragment.addTree(this.#stop(this.#parse), this.#fragments, true)
    const ranges: ChangedRange[] = []
    changes.iterChangedRanges((fromA, toA, fromB, toB) => ranges.push({ fromA, toA, fromB, toB }))
    this.#fragments = TreeFragment.applyChanges(this.#fragments, ranges)
    this.#since = this.#since?.composeDesc(changes) ?? changes
    this.#parse = null
  }

  /** Parses towards `upTo` for about this long. Returns whether it got there. */
  advance(doc: Text, upTo: number, budgetMs: number): boolean {
    if (!this.#parser || this.covers(upTo)) return true
    const deadline = realNow() + budgetMs
    this.#parse ??= this.#parser.startParse(inputOf(doc), this.#fragments)
    const parse = this.#parse
    let tree: Tree | null = null
    while (!tree) {
      tree = parse.parsedPos > upTo + LOOK_AHEAD ? this.#stop(parse) : parse.advance()
      if (!tree && realNow() > deadline) return false
    }
    this.tree = tree
    this.#fragments = TreeFragment.addTree(tree, this.#fragments, parse.stoppedAt !== null)
    this.#parsedTo = parse.stoppedAt === null ? Infinity : parse.stoppedAt - LOOK_AHEAD / 2
    this.#since = null
    this.#parse = null
    return true
  }

  /** The index in `TOKENS` of each character in a range. */
  tokens(from: number, to: number): Uint8Array {
    const tokens = new Uint8Array(to - from)
    const now = (at: number): number => Math.max(0, (this.#since?.mapPos(at, 1) ?? at) - from)
    const paint = (start: number, end: number, classes: string): void => {
      tokens.fill(TOKENS.indexOf(classes.split(' ').at(-1) as Token), now(start), now(end))
    }
    highlightTree(this.tree, highlighter, paint, this.#inTree(from), this.#inTree(to))
    return tokens
  }

  readonly isCode = (at: number): boolean => !NOT_CODE.test(this.tree.resolveInner(this.#inTree(at), 1).name)

  #inTree(at: number): number {
    return this.#since?.invertedDesc.mapPos(at) ?? at
  }

  #stop(parse: PartialParse): Tree {
    parse.stopAt(parse.parsedPos)
    let tree = parse.advance()
    while (!tree) tree = parse.advance()
    return tree
  }
}
