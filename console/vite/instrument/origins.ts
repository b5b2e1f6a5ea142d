// Where the code that reaches the transform came from, by the source map of the steps before it.
import { extname } from 'node:path'
import { decodedMappings, TraceMap, type EncodedSourceMap } from '@jridgewell/trace-mapping'
import type { Identifier, Node } from 'estree'
import { lastUpTo, lineStarts } from './lines.ts'
import { endOf, startOf } from './tree.ts'

/** Both count from 1. */
export type Position = readonly [line: number, column: number]

const WORD = /[\p{ID_Continue}$]+/gu
const FIRST_WORD = /^[\p{ID_Continue}$]+/u
/** What compilers add to a name that would clash: `x2`, `x$1`, `_x`. */
const RENAMING = /^_?(\$?\d+)?$/

/** What a statement calls or assigns to. */
function headOf(node: Node): Node | null {
  if (node.type !== 'ExpressionStatement') return null
  const { expression } = node
  if (expression.type === 'CallExpression') return expression.callee
  return expression.type === 'AssignmentExpression' ? expression.left : null
}

export class Origins {
  /** The source as it was written. */
  readonly text: string
  readonly #lines: string[]
  readonly #words: Set<string>
  /** The offsets in the code that map to the source, in rising order, and what each maps to. */
  readonly #offsets: number[] = []
  readonly #positions: Position[] = []
  readonly #code: string

  constructor(path: string, code: string, map: EncodedSourceMap) {
    const { sources, sourcesContent } = map as Partial<EncodedSourceMap>
    const text = sourcesContent?.[0]
    // A compiled file that lies in the project may bring a map to another file.
    const own = sources?.length === 1 && extname(sources[0]?.split('?')[0] ?? path) === extname(path)
    if (!own || typeof text !== 'string') throw new Error('it has no source map to its own text')
    this.text = text
    this.#code = code
    this.#lines = text.split('\n')
    this.#words = new Set(text.match(WORD))

    const starts = lineStarts(code)
    for (const [line, segments] of decodedMappings(new TraceMap(map)).slice(0, starts.length).entries()) {
      for (const segment of segments) {
        if (segment.length === 1) continue
        this.#offsets.push(starts[line] + segment[0])
        this.#positions.push([segment[2] + 1, segment[3] + 1])
      }
    }
  }

  /** Where a node was written, or null if nothing on its first line comes from the source. */
  positionOf(node: Node): Position | null {
    // Fast Refresh adds `_s(Component, …)` and `_c = Component`, in which the component's name has a position.
    const head = headOf(node)
    if (head?.type === 'Identifier' && this.nameOf(head) === null) return null
    const index = lastUpTo(this.#offsets, startOf(node) - 1) + 1
    const offset = this.#offsets[index] ?? Infinity
    if (offset >= endOf(node) || this.#code.slice(startOf(node), offset).includes('\n')) return null
    return this.#positions[index]
  }

  /** What the source calls a variable, or null for one that a compiler made. */
  nameOf(identifier: Identifier): string | null {
    const { name } = identifier
    const position = this.positionOf(identifier)
    const written = position && FIRST_WORD.exec(this.#lines[position[0] - 1]?.slice(position[1] - 1) ?? '')?.[0]
    if (written && name.includes(written) && RENAMING.test(name.replace(written, ''))) return written
    return this.#words.has(name) ? name : null
  }
}
