// The line debugger's tools. Each runs a verb, so an agent and a person share one debugger.
import { z } from 'zod'
import { quoteWord } from '../../parser.ts'
import { breakLine, debugStateOf, localsLine } from '../driver/debug-lines.ts'
import type { PageDriver } from '../driver/page-driver.ts'

export interface DebugTool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly description: string
  readonly input: Shape
  readonly readOnly?: boolean
  work(driver: PageDriver, args: z.infer<z.ZodObject<Shape>>): Promise<unknown>
}

const define = <Shape extends z.ZodRawShape>(tool: DebugTool<Shape>): DebugTool => tool as DebugTool

const file = z.string().describe("A path from the project's root, or enough of its end")
const line = z.number().int().min(1)
const frame = z.number().int().min(0).default(0).describe('0 is the innermost')

const dataOf = async (driver: PageDriver, text: string): Promise<unknown> => (await driver.run(text)).data
const textOf = async (driver: PageDriver, text: string): Promise<string> => (await driver.run(text)).text

const mover = (verb: string, description: string): DebugTool =>
  define({ description: `${description} Gives the debug state.`, input: {}, work: (driver) => dataOf(driver, verb) })

export const DEBUG_TOOLS: Readonly<Record<string, DebugTool>> = {
  set_breakpoint: define({
    description: 'Stop at a line of the source. Then run the game, as with run "step 600", which ends at the stop.',
    input: {
      file,
      line,
      condition: z.string().optional().describe('An expression over the variables at that line, as in hp <= 0'),
      hit: z.number().int().min(1).optional().describe('Stop from this hit on'),
    },
    work: (driver, args) => dataOf(driver, breakLine(`${args.file}:${args.line}`, args)),
  }),
  clear_breakpoint: define({
    description: 'Remove the breakpoint at a line, those in a file, or all.',
    input: { file: file.optional(), line: line.optional(), all: z.boolean().optional() },
    work: (driver, args) => {
      if (args.all) return dataOf(driver, 'break remove')
      if (args.file === undefined) throw new Error('give a file, or all: true')
      return dataOf(driver, `break remove ${quoteWord(args.line ? `${args.file}:${args.line}` : args.file)}`)
    },
  }),
  list_breakpoints: define({
    description: 'The breakpoints, with their conditions and counts of hits.',
    input: {},
    readOnly: true,
    work: async (driver) => (await debugStateOf(driver)).breakpoints,
  }),
  get_debug_state: define({
    description:
      'Where the game is stopped, with the call stack, or a stop of null. A stop is a place in a recording: the frame ' +
      'has finished, and values are as they were before that line ran. sequence rises with each stop and step.',
    input: {},
    readOnly: true,
    work: debugStateOf,
  }),
  get_locals: define({
    description:
      "A frame's variables at the stop, or the fields under one. A field marked now was not recorded, and is read now.",
    input: { frame, expand: z.array(z.string()).default([]).describe('A path, as in ["this", "velocity"]') },
    readOnly: true,
    work: (driver, args) => dataOf(driver, localsLine(args.frame, args.expand)),
  }),
  debug_evaluate: define({
    description:
      "The value of an expression over a frame's variables at the stop. It calls none of the game's functions.",
    input: { expression: z.string(), frame },
    work: async (driver, args) => {
      await driver.run(`stack ${args.frame}`)
      return textOf(driver, `print ${quoteWord(args.expression)}`)
    },
  }),
  debug_continue: mover(
    'continue',
    'Go to the next hit in the recording, or let the game run until there is one: poll get_debug_state.',
  ),
  debug_step_in: mover('step in', 'Go to the next statement, into a call too.'),
  debug_step_over: mover('step over', 'Go to the next statement of this function.'),
  debug_step_out: mover('step out', "Go to the caller's next statement."),
  debug_step_back: mover('step back', 'Go to the statement before.'),
  debug_break_next: define({
    description: 'Stop at the next statement that the game runs. Then run the game, as with run "step".',
    input: {},
    work: (driver) => textOf(driver, 'break next'),
  }),
  set_break_on_errors: define({
    description:
      'Stop at an uncaught error. With the Vite plugin, the stop is at the line that threw, with its locals.',
    input: { enabled: z.boolean().default(true) },
    work: (driver, { enabled }) => textOf(driver, `break errors ${enabled ? 'on' : 'off'}`),
  }),
}
