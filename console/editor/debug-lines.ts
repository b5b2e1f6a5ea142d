// The debugger counts lines in the text that runs. This finds them in a buffer that may have been edited since.
import type { Breakpoint, LineDebugger, Local } from '../../engine/debugger/line-debugger.ts'
import type { Tab } from './files/tab.ts'
import type { Comparison, MappedLine } from './text/line-diff.ts'
import { indentOf } from './text/motions.ts'
import { namePathAt, scopeStart } from './text/scopes.ts'

const running = (tab: Tab, session: LineDebugger): Comparison =>
  tab.comparedWith(session.textOf(tab.path) ?? tab.disk.text)

/** By their lines in the buffer. One whose line was deleted there is left out. */
export function breakpointsIn(tab: Tab, session: LineDebugger | null): Map<number, Breakpoint> {
  const found = new Map<number, Breakpoint>()
  for (const breakpoint of session?.breakpoints ?? []) {
    if (breakpoint.file !== tab.path) continue
    const { line, state } = running(tab, session!).toNew(breakpoint.line)
    if (state !== 'lost') found.set(line, breakpoint)
  }
  return found
}

/** Throws for a line that the running text lacks. */
export function runningLine(tab: Tab, session: LineDebugger, bufferLine: number): number {
  const { line, state } = running(tab, session).toOld(bufferLine)
  if (state === 'lost') throw new Error(`the game does not run line ${bufferLine} yet. Save the file first`)
  return line
}

export interface StopLine extends MappedLine {
  readonly kind: 'statement' | 'caller' | 'error'
  /** The line as it ran. */
  readonly text: string
}

/** Where the selected frame of the stop is, if that is in this tab's file. */
export function stopLineIn(tab: Tab, session: LineDebugger | null): StopLine | null {
  const stop = session?.stop
  const frame = stop?.frames[session!.frame]
  if (!session || !stop || frame?.file !== tab.path) return null
  const comparison = frame.file === stop.file ? tab.comparedWith(stop.text) : running(tab, session)
  const innermost = stop.error ? 'error' : 'statement'
  return {
    ...comparison.toNew(frame.line),
    kind: session.frame > 0 ? 'caller' : innermost,
    text: comparison.oldLines[frame.line - 1] ?? '',
  }
}

/** The variables of the selected frame, or the fields at a path. None where the path leads nowhere. */
export function localsAt(session: LineDebugger | null, path: readonly string[]): readonly Local[] {
  if (!session?.stop) return []
  let locals = session.locals().locals
  for (let depth = 1; depth <= path.length; depth++) {
    if (!locals.find(({ name }) => name === path[depth - 1])?.expandable) return []
    locals = session.locals(session.frame, path.slice(0, depth)).locals
  }
  return locals
}

export interface RecordedValue {
  readonly path: readonly string[]
  readonly local: Local
}

/** The value at the stop of the variable or field that is written at `at`. */
export function valueAt(tab: Tab, session: LineDebugger | null, at: number): RecordedValue | null {
  const stop = stopLineIn(tab, session)
  const { doc } = tab.buffer
  const { syntax } = tab
  if (!stop || stop.state === 'lost') return null
  const line = doc.line(stop.line)
  const found = syntax.covers(Math.max(at, line.to)) && namePathAt(doc, syntax.tree, at)
  if (!found) return null

  const [name] = found.names
  const declared = scopeStart(doc, syntax.tree, found.from, name)
  const atStop = scopeStart(doc, syntax.tree, line.from + indentOf(line.text).length, name)
  // A callback or a loop that starts on the stop's line may hold the statement. It does if its variable is there.
  const inner = atStop === 0 && declared > line.from && declared <= line.to
  const isOwn = localsAt(session, []).some((each) => each.name === name && each.scope !== 'module')
  if (declared !== atStop && !(inner && isOwn)) return null
  if (declared === 0 && isOwn && name !== 'this') return null
  const local = localsAt(session, found.names.slice(0, -1)).find((each) => each.name === found.names.at(-1))
  return local ? { path: found.names, local } : null
}
