// Reads the arguments of the line debugger's verbs.
import { quote } from '../../engine/base/text.ts'
import type { BreakpointOptions } from '../../engine/debugger/line-debugger.ts'

/** A column may follow, since stacks and editors copy one. */
const PLACE = /^["'“‘]?(.+?)["'”’]?(?::(\d+)(?::\d+)?["'”’]?)?$/
const BREAKPOINT = /^(.+?:\d+(?::\d+)?["'”’]?)(?:\s+hit\s+(\d+))?(?:\s+if\s+(.+?))?(?:\s+hit\s+(\d+))?$/is
const PATH_KEY = /\s*(?:\.?\s*([^\s.[\]]+)|\[\s*(?:(\d+)|("(?:[^"\\]|\\.)*")|'([^']*)')\s*\])/gy

/** `ball.ts:27`, or a file alone. */
export function readPlace(text: string): { name: string; line: number | undefined } {
  const [, name = '', line] = PLACE.exec(text.trim()) ?? []
  return { name, line: line === undefined ? undefined : Number(line) }
}

/** `ball.ts:27 hit 3 if fall < -5` */
export function readBreakpoint(text: string): { name: string; line: number } & BreakpointOptions {
  const found = BREAKPOINT.exec(text.trim())
  if (!found)
    throw new Error(
      `write <file>:<line> [hit <n>] [if <expression>], as in ball.ts:27 if fall < -5. Got ${quote(text)}`,
    )
  const [, place, hitBefore, condition, hitAfter] = found
  const { name, line } = readPlace(place)
  return { name, line: line!, condition, fromHit: Number(hitBefore ?? hitAfter ?? 1) }
}

/** `balls[0].mesh`, or the same keys with spaces between. */
export function readPath(text: string): string[] {
  const keys = [...text.trim().matchAll(PATH_KEY)]
  if (keys.map(([whole]) => whole).join('') !== text.trim())
    throw new Error(`a path is a variable and its fields, as in balls[0].mesh. Got ${quote(text.trim())}`)
  return keys.map(([, name, index, json, quoted]) => name ?? index ?? quoted ?? (JSON.parse(json) as string))
}
