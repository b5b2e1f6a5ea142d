import { toJson } from '../../engine/base/detach.ts'
import { countText, plural, quote } from '../../engine/base/text.ts'
import type { Breakpoint, LineDebugger, LineStop } from '../../engine/debugger/line-debugger.ts'
import { lineDebugger, projectSources } from '../../engine/debugger/needs-plugin.ts'
import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import type { Reply } from '../verb.ts'
import { breakpointText, debugState, RECORDING, stopText } from './debug-state.ts'
import { readBreakpoint, readPath, readPlace } from './debugger-words.ts'

const STEPS = {
  in: 'At a stop, go to the next statement, into a call too',
  over: 'At a stop, go to the next statement of this function',
  out: 'At a stop, go to the next statement of the caller',
  back: 'At a stop, go to the statement before',
} as const

const files = (typed: readonly string[]): readonly string[] =>
  typed.length > 0 ? [] : (pluginLink()?.debugger?.files ?? [])

async function settled(): Promise<LineDebugger> {
  const session = lineDebugger()
  await session.settled()
  return session
}

/** A file that has yet to run is looked for in the project. */
async function resolve(session: LineDebugger, name: string): Promise<string> {
  try {
    return session.resolve(name)
  } catch {
    const scripts = (await projectSources().list()).filter((path) => /\.[cm]?[jt]sx?$/.test(path))
    return session.resolve(name, scripts)
  }
}

function moved(session: LineDebugger, stop: LineStop | null, otherwise: string): Partial<Reply> {
  return { text: stop ? stopText(stop) : otherwise, data: debugState(session) }
}

function addBreakpointVerbs(registry: Registry): void {
  registry.add({
    name: 'break at',
    help: 'Stop at a line of the source: file:line, then "hit <n>" or "if <expression>" or both',
    args: { place: { type: 'rest', help: 'as in ball.ts:27 if fall < -5', complete: files } },
    run: async ({ place }) => {
      const session = lineDebugger()
      const { name, line, ...options } = readBreakpoint(place)
      const data = session.setBreakpoint(await resolve(session, name), line, options)
      const note = data.line === line ? '' : `. Line ${line} starts no statement`
      return { text: `breakpoint at ${breakpointText(data)}${note}`, data }
    },
  })
  registry.add({
    name: 'break remove',
    help: "Remove the breakpoint at file:line, or a file's. Left out, all",
    args: {
      place: {
        type: 'rest',
        optional: true,
        complete: () => pluginLink()?.debugger?.breakpoints.map(({ file, line }) => `${file}:${line}`) ?? [],
      },
    },
    run: ({ place }) => {
      const session = lineDebugger()
      let cleared: Breakpoint[]
      if (place === undefined) cleared = session.clearBreakpoints()
      else {
        const { name, line } = readPlace(place)
        const withBreakpoints = new Set(session.breakpoints.map(({ file }) => file))
        cleared = session.clearBreakpoints(session.resolve(name, [...withBreakpoints]), line)
        if (cleared.length === 0) throw new Error(`there is no breakpoint at ${quote(place)}. breaks lists them`)
      }
      return { text: `removed ${plural(cleared.length, 'breakpoint')}`, data: { removed: cleared } }
    },
  })
  registry.add({
    name: 'break next',
    help: "Stop at the game's next statement, wherever it is",
    args: { state: { type: 'boolean', default: true } },
    run: ({ state }) => {
      lineDebugger().breakNext(state)
      return state ? 'the game stops at the next statement that it runs' : 'no longer waiting for a statement'
    },
  })
}

function addStopVerbs(registry: Registry): void {
  registry.add({
    name: 'continue',
    help: 'At a stop, go on to the next breakpoint',
    run: async () => {
      const session = await settled()
      return moved(session, session.continue(), 'the game runs on')
    },
  })
  for (const kind of ['in', 'over', 'out', 'back'] as const) {
    registry.add({
      name: `step ${kind}`,
      help: STEPS[kind],
      run: async () => {
        const session = lineDebugger()
        return moved(session, await session.step(kind), 'that statement has yet to come. The game runs until it does')
      },
    })
  }
  registry.add({
    name: 'stack',
    help: 'The call stack at a stop. A number selects the frame that locals and print read',
    args: { frame: { type: 'integer', min: 0, optional: true } },
    run: async ({ frame }) => {
      const session = await settled()
      session.selectFrame(frame ?? session.frame)
      const { frames } = session.stop!
      const rows = frames.map(({ name, file, line }, i) => [
        `${i === session.frame ? '>' : ' '} ${i}`,
        name,
        `${file}:${line}`,
      ])
      return { text: table(rows), data: { frames } }
    },
  })
  registry.add({
    name: 'locals',
    help: "A frame's variables at a stop, or the fields at a path such as this.mesh",
    args: { frame: { type: 'string', optional: true }, path: { type: 'rest', optional: true } },
    run: async ({ frame = '', path = '' }) => {
      const session = await settled()
      const numbered = /^-?\d+$/.test(frame)
      const data = session.locals(numbered ? Number(frame) : undefined, readPath(numbered ? path : `${frame} ${path}`))
      const lines = [
        table(data.locals.map(({ name, text, scope, now }) => [now ? 'now' : scope, name, text])) || 'there are none',
        data.more > 0 && `${countText(data.more)} more`,
        data.locals.some(({ now }) => now)
          ? 'Rows marked "now" were not recorded, and may have changed since.'
          : RECORDING,
      ]
      return { text: lines.filter(Boolean).join('\n'), data }
    },
  })
  registry.add({
    name: 'print',
    help: 'The value of an expression over the variables at a stop',
    args: { expression: { type: 'rest', help: 'as in this.velocity.y * 2' } },
    run: async ({ expression }) => {
      const data = (await settled()).evaluate(expression)
      return {
        text: typeof data === 'object' || typeof data === 'string' ? toJson(data) : String(data as number),
        data,
      }
    },
  })
}

export function addLineDebuggerVerbs(registry: Registry): void {
  addBreakpointVerbs(registry)
  addStopVerbs(registry)
}
