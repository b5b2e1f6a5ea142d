import type { Storage } from '../../base/storage.ts'
import { isFields, StoredMap } from '../../base/stored-map.ts'
import { countText, quote } from '../../base/text.ts'
import type { BreakpointOptions } from '../line-debugger.ts'
import type { Script } from '../recording.ts'
import { type BreakpointFields, LineBreakpoint, sitesOn } from './breakpoint.ts'
import { compileAt } from './expressions.ts'
import { lineFollower, lineHashes } from './follow-line.ts'

const MAX_BREAKPOINTS = 100

/** One file's part of the stored `breakpoints`. */
interface StoredFile {
  /** The hashes of the lines that they were set among, with spaces between. It is '' if the file had not loaded. */
  readonly lines: string
  readonly breakpoints: readonly BreakpointFields[]
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 1

const isBreakpoint = (value: unknown): boolean =>
  isFields(value) && isCount(value.line) && isCount(value.fromHit) && typeof value.condition === 'string'

const isStoredFile = (value: unknown): value is StoredFile =>
  isFields(value) &&
  typeof value.lines === 'string' &&
  Array.isArray(value.breakpoints) &&
  value.breakpoints.every(isBreakpoint)

const nextStatement = ({ sites }: Script, line: number): number | undefined =>
  sites.find((site) => site.line >= line)?.line

/** The breakpoints. They are stored, and follow their lines when a file loads with another text. */
export class Breakpoints {
  list: readonly LineBreakpoint[]
  readonly #scripts: ReadonlyMap<string, Script>
  readonly #stored: StoredMap<StoredFile>

  constructor(scripts: ReadonlyMap<string, Script>, storage: Storage) {
    this.#scripts = scripts
    this.#stored = new StoredMap(storage, 'breakpoints', isStoredFile)
    this.list = [...this.#stored.entries].flatMap(([file, { breakpoints }]) =>
      breakpoints.map((fields) => new LineBreakpoint(file, fields)),
    )
    for (const script of scripts.values()) this.follow(script)
  }

  set(file: string, wanted: number, { condition = '', fromHit = 1 }: BreakpointOptions): LineBreakpoint {
    if (!isCount(wanted)) throw new RangeError(`a line is a whole number from 1, got ${quote(wanted)}`)
    if (!isCount(fromHit)) throw new RangeError(`a hit count is a whole number from 1, got ${quote(fromHit)}`)
    const script = this.#scripts.get(file)
    const line = script ? nextStatement(script, wanted) : wanted
    if (line === undefined) {
      const last = script!.sites.at(-1)
      throw new Error(
        `${file} has no statement ${last ? `from line ${countText(wanted)} on. Its last is on line ${last.line}` : 'to stop at'}`,
      )
    }
    const others = this.list.filter((other) => other.file !== file || other.line !== line)
    if (others.length >= MAX_BREAKPOINTS)
      throw new Error(`up to ${MAX_BREAKPOINTS} breakpoints can be set. Remove one first`)

    const breakpoint = new LineBreakpoint(file, { line, condition: condition.trim(), fromHit, deleted: false })
    if (script) breakpoint.bind(script)
    else if (breakpoint.condition) compileAt(null, breakpoint.condition)
    if (script && breakpoint.report.problem) throw new Error(breakpoint.report.problem)
    this.list = [...others, breakpoint]
    this.#store(file)
    return breakpoint
  }

  /** A line with no breakpoint means the line that `set` would have moved it to. */
  clear(file?: string, line?: number): LineBreakpoint[] {
    const inFile = this.list.filter((each) => file === undefined || each.file === file)
    let cleared = inFile
    if (file !== undefined && line !== undefined) {
      const script = this.#scripts.get(file)
      const exact = !script || inFile.some((each) => each.line === line)
      cleared = inFile.filter((each) => each.line === (exact ? line : nextStatement(script, line)))
    }
    this.list = this.list.filter((each) => !cleared.includes(each))
    for (const path of new Set(cleared.map((each) => each.file))) this.#store(path)
    return cleared
  }

  /** Moves a file's breakpoints onto the version that has just loaded. */
  follow(script: Script): void {
    const inFile = this.list.filter(({ file }) => file === script.path)
    if (inFile.length === 0) return
    const { lines } = this.#stored.entries.get(script.path)!
    const follow = lines ? lineFollower(lines.split(' '), lineHashes(script.text)) : null
    const taken = new Set<number>()
    for (const breakpoint of inFile) {
      const { line } = breakpoint
      const places = follow ? follow(line) : [nextStatement(script, line) ?? line]
      const free = places.filter((place) => !taken.has(place))
      breakpoint.deleted ||= free.length === 0
      breakpoint.line = free.find((place) => sitesOn(script, place).length > 0) ?? free[0] ?? line
      if (!breakpoint.deleted) taken.add(breakpoint.line)
      breakpoint.bind(script)
    }
    this.#store(script.path, script)
  }

  #store(file: string, script = this.#scripts.get(file)): void {
    const breakpoints = this.list
      .filter((each) => each.file === file)
      .map(({ line, condition, fromHit, deleted }) => ({ line, condition, fromHit, deleted }))
    const lines = script ? lineHashes(script.text).join(' ') : (this.#stored.entries.get(file)?.lines ?? '')
    this.#stored.set(file, breakpoints.length > 0 ? { lines, breakpoints } : undefined)
  }
}
