// The new code and its source map. It is written from left to right, but can go back to write a part a second time.
import { encodedMappings, presortedDecodedMap, type SourceMapSegment } from '@jridgewell/trace-mapping'
import { lastUpTo, lineStarts } from './lines.ts'

const TOKEN = /[\w$]+|\S|\n/g

export class Output {
  readonly #input: string
  readonly #lineStarts: number[]
  readonly #mappings: SourceMapSegment[][] = [[]]
  #code = ''
  /** Where the last line of the new code starts. */
  #lineStart = 0
  /** How far the input has been copied. */
  #cursor = 0

  constructor(input: string) {
    this.#input = input
    this.#lineStarts = lineStarts(input)
  }

  /** Copies the input up to an offset, and adds text that has no line break. It maps to that offset. */
  insert(offset: number, text: string): void {
    if (text === '') return
    this.#copyTo(offset)
    this.#map(this.#code.length, offset)
    this.#code += text
  }

  replace(start: number, end: number, text: string): void {
    this.#copyTo(start)
    this.insert(start, text)
    this.#cursor = end
  }

  /** The input from this offset on will be copied again. */
  rewind(offset: number): void {
    this.#cursor = offset
  }

  /** `footer` maps to nothing. */
  finish(footer: string): { code: string; mappings: string } {
    this.#copyTo(this.#input.length)
    const map = presortedDecodedMap({ version: 3, names: [], sources: [''], mappings: this.#mappings })
    return { code: `${this.#code}\n${footer}\n`, mappings: encodedMappings(map) }
  }

  #copyTo(offset: number): void {
    if (offset < this.#cursor) throw new Error(`the code at offset ${offset} was reached out of order`)
    const text = this.#input.slice(this.#cursor, offset)
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token === '\n') {
        this.#mappings.push([])
        this.#lineStart = this.#code.length + index + 1
      } else this.#map(this.#code.length + index, this.#cursor + index)
    }
    this.#code += text
    this.#cursor = offset
  }

  #map(written: number, read: number): void {
    const line = lastUpTo(this.#lineStarts, read)
    this.#mappings.at(-1)!.push([written - this.#lineStart, 0, line, read - this.#lineStarts[line]])
  }
}
