import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import type { ViewportSize } from '@playwright/test'
import { z } from 'zod'
import { MAX_STEP_TICKS } from '../../../engine/time/game-clock.ts'
import { quoteWord } from '../../parser.ts'
import { firstLine } from '../driver/failure.ts'
import { gamepadLine, keysLine } from '../driver/input-lines.ts'
import type { PageDriver } from '../driver/page-driver.ts'
import { pageUrl } from '../driver/page-url.ts'
import { MAX_FUNCTIONS, profileText } from '../profile/report.ts'
import { sample } from '../profile/sample.ts'
import { type Call, type RequestExtra, withProgress } from './call.ts'
import { DEBUG_TOOLS } from './debug-tools.ts'
import { HeldPage } from './held-page.ts'
import { GAMEPAD, KEYS, MOUSE, mouseToolLine } from './input-tools.ts'
import { image, Results } from './results.ts'
import { SCREENSHOT, screenshot } from './screenshot.ts'
import { simulate } from './simulation.ts'
import { ToolList } from './tool-list.ts'

const OF_ENTITIES =
  'tick, time, entities[id].trait.field and trait names, with count(trait), first(trait), all(trait.field), min, max, sum, abs, distance and finite.'
const EXPRESSIONS = `An expression reads a three.js object as in object("name").position.y, the physics counts, the names that the game exposes, ${OF_ENTITIES}`
/** The tools that can change the game. The others only read, or put back what they change. */
const WRITERS = ['open', 'run', 'profile', 'step_until', 'walk_to', 'keys', 'mouse', 'gamepad'].concat(
  Object.keys(DEBUG_TOOLS).filter((name) => !DEBUG_TOOLS[name].readOnly),
)
const steps = z.number().int().min(0).max(MAX_STEP_TICKS).default(3600).describe('The most ticks to run')

async function stateOf(driver: PageDriver): Promise<string> {
  const paused = await driver.page.evaluate(() => window.wirehud?.clock.paused)
  return paused === false
    ? 'and running. If it is in a room, pause and step act on that room for every player'
    : 'and paused'
}

/** Serves until the client disconnects. */
export async function serve(url: string | undefined, size: ViewportSize, version: string): Promise<void> {
  const server = new McpServer(
    { name: 'wirehud', version },
    { instructions: 'The game is paused, and moves only when you step it. Start with run "tree", or with list_verbs.' },
  )
  const list = new ToolList(server)
  const held = new HeldPage(url, size)
  const results = new Results()
  const ending = new AbortController()

  type Content = CallToolResult['content']
  function tool<Shape extends z.ZodRawShape>(
    name: string,
    description: string,
    inputSchema: Shape,
    work: (args: z.infer<z.ZodObject<Shape>>, call: Call) => Promise<Content> | Content,
  ): void {
    const handle = async (args: z.infer<z.ZodObject<Shape>>, extra: RequestExtra): Promise<CallToolResult> => {
      try {
        return { content: await withProgress(extra, (call) => work(args, call)) }
      } catch (error) {
        return { isError: true, content: results.of(error instanceof Refusal ? error.message : firstLine(error)) }
      }
    }
    const annotations = { readOnlyHint: !WRITERS.includes(name) }
    server.registerTool(name, { description, inputSchema, annotations }, handle as never)
  }
  const onPage = (call: Call, work: (driver: PageDriver) => Promise<Content>, address?: string): Promise<Content> =>
    held.use(
      call,
      async (driver, note) => {
        const content = await work(driver)
        // The work is done, and its result must not be lost to a page that is reloading.
        await list.follow(driver).catch(() => {})
        const errors = driver.takeErrors()
        const notes = [note, errors.length > 0 && `The page has thrown: ${errors[0]}. read_console has more.`]
        return [...content, ...notes.flatMap((text) => (text ? results.of(text) : []))]
      },
      address,
    )
  const dataOf = (call: Call, line: string): Promise<Content> =>
    onPage(call, async (driver) => results.of((await driver.run(line)).data))
  /** Does the work of a tool that not every page can serve. */
  const serveWith = (name: string, call: Call, work: (driver: PageDriver) => Promise<unknown>): Promise<Content> =>
    onPage(call, async (driver) => {
      await list.follow(driver)
      if (list.refusal(name)) throw new Error(list.refusal(name))
      return results.of(await work(driver))
    })
  /** Runs such a tool's line, and gives that part of the reply. */
  const ifServed = (name: string, call: Call, line: string, part: 'text' | 'data'): Promise<Content> =>
    serveWith(name, call, async (driver) => (await driver.run(line))[part])

  tool('open', 'Open a page, or the same one again, paused at its start.', { url: z.string() }, (args, call) =>
    onPage(
      call,
      async (driver) => results.of(`${driver.page.url()} is open, ${await stateOf(driver)}`),
      pageUrl(args.url),
    ),
  )
  tool(
    'run',
    'Run a line of the game\'s console, such as "step 60", "tree" or "set 12 spin.speed 5". The verbs of the game work too.',
    { line: z.string() },
    ({ line }, call) =>
      onPage(call, async (driver) => {
        const reply = await driver.reply(line)
        if (!reply.ok) throw new Refusal(reply.text)
        return results.of(reply)
      }),
  )
  tool('list_verbs', 'Every verb that run takes, with its arguments.', {}, (_, call) =>
    onPage(call, async (driver) => {
      // An older overlay has no "help all", and lists every verb under "help".
      const all = await driver.reply('help all')
      return results.of((all.ok ? all : await driver.run('help')).text)
    }),
  )
  tool(
    'screenshot',
    'A picture of the canvas, or of the scene alone from a view or a camera.',
    SCREENSHOT,
    (args, call) => onPage(call, async (driver) => [image(await screenshot(driver, args))]),
  )
  tool(
    'read_panel',
    'The text of an overlay panel, on or off. run "overlays" lists them.',
    { name: z.string() },
    ({ name }, call) => onPage(call, async (driver) => results.of((await driver.read(name)).join('\n'))),
  )
  tool(
    'read_frame_split',
    'Where the last 60 frames went, in milliseconds, and the passes of the last one. Null was not measured.',
    {},
    (_, call) => dataOf(call, 'frame'),
  )
  tool(
    'profile',
    "Run some ticks under the browser's sampling profiler, and give the hottest functions with their source files.",
    {
      steps: z.number().int().min(1).max(MAX_STEP_TICKS).default(120).describe('How many ticks to run'),
      top: z.number().int().min(1).max(MAX_FUNCTIONS).default(20).describe('How many functions to give'),
    },
    (args, call) =>
      onPage(call, async (driver) => {
        const { report } = await sample(driver.page, args.top, () => driver.run(`step ${args.steps}`))
        return results.of(profileText(report))
      }),
  )
  tool(
    'read_console',
    "The page's console and uncaught errors, also from before the overlay loaded.",
    { errorsOnly: z.boolean().optional() },
    async ({ errorsOnly }, call) => {
      const lines = (await held.readConsole(call)).filter(({ level }) => !errorsOnly || level === 'error')
      return results.of(
        lines.map(({ level, text, source }) => `${level} ${text}${source && ` (${source})`}`).join('\n') ||
          'nothing was logged',
      )
    },
  )
  tool(
    'describe',
    "An entity's behaviours, traits, systems and relations, with a picture of it.",
    { id: z.union([z.string(), z.number()]) },
    ({ id }, call) => dataOf(call, `describe ${quoteWord(String(id))}`),
  )
  tool(
    'dump',
    `The game's state and its hash, or the value of an expression. ${EXPRESSIONS}`,
    { expression: z.string().optional() },
    ({ expression }, call) => dataOf(call, expression === undefined ? 'dump' : `dump ${quoteWord(expression)}`),
  )
  tool(
    'step_until',
    `Run ticks until an expression holds or a modal opens. ${EXPRESSIONS}`,
    { until: z.string(), steps },
    (args, call) => dataOf(call, `until ${quoteWord(`${args.until} within ${args.steps}`)}`),
  )
  const destination = z.union([
    z.string(),
    z.number(),
    z.array(z.number()).min(2).max(3),
    z.object({ x: z.number(), y: z.number().optional(), z: z.number() }),
  ])
  tool(
    'walk_to',
    'Walk the hero over the navmesh to a point, an entity id, a region or a path.',
    { destination, steps },
    (args, call) => {
      const to = args.destination
      let place: string
      if (typeof to !== 'object') place = String(to)
      else if (Array.isArray(to)) place = to.join(' ')
      else place = `${to.x} ${to.z}`
      return ifServed('walk_to', call, `walk ${quoteWord(`${place} within ${args.steps}`)}`, 'data')
    },
  )
  tool(
    'keys',
    'Hold exactly these keys until the next call. The game acts on them as you step it.',
    KEYS,
    ({ keys }, call) => ifServed('keys', call, keysLine(keys), 'text'),
  )
  tool(
    'mouse',
    'Move, press, click or turn the wheel, on the canvas or on HTML. A click can lock the pointer, and move is then relative.',
    MOUSE,
    (args, call) => ifServed('mouse', call, mouseToolLine(args), 'text'),
  )
  tool(
    'gamepad',
    'Hold exactly these buttons and sticks of a virtual gamepad until the next call.',
    GAMEPAD,
    ({ controls, unplug }, call) => ifServed('gamepad', call, gamepadLine(unplug ? 'off' : controls), 'text'),
  )
  for (const [name, each] of Object.entries(DEBUG_TOOLS))
    tool(name, each.description, each.input, (args, call) => serveWith(name, call, (driver) => each.work(driver, args)))
  tool('list_bundles', 'What was sent to the agent from the inspector.', {}, (_, call) => dataOf(call, 'agent'))
  tool(
    'read_bundle',
    'One bundle: an intent, with the entity, its edits and a picture. By default the newest.',
    { number: z.number().int().positive().optional() },
    ({ number }, call) => dataOf(call, `agent get ${number ?? ''}`),
  )
  const SIMULATION = {
    scene: z.string().describe('A name or a file'),
    seconds: z.number().min(0).optional(),
    until: z.string().optional(),
    keys: z.array(z.string()).optional(),
    seed: z.number().int().optional(),
  }
  tool(
    'simulate',
    `Run a scene with no browser, for some seconds or until an expression holds, and give its dump. An expression reads ${OF_ENTITIES}`,
    SIMULATION,
    async (args, call) => {
      // It needs no page, so it is tried even while it is not listed.
      const dump = await simulate(args, AbortSignal.any([ending.signal, call.signal])).catch((error: unknown) => {
        throw new Error([firstLine(error), list.refusal('simulate')].filter(Boolean).join('. '))
      })
      return results.of(dump)
    },
  )
  tool('next_page', 'The next page of a long result.', { cursor: z.string() }, ({ cursor }) => results.page(cursor))

  if (url !== undefined)
    list.firstPage = held
      .use({ signal: ending.signal, status: '' }, (driver) => list.follow(driver))
      .catch((error: unknown) => console.error(`wirehud: ${firstLine(error)}`))
  await server.connect(new StdioServerTransport())
  await new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve)
    // A client that was killed leaves a broken pipe.
    process.stdout.on('error', resolve)
    for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, resolve)
  })
  ending.abort()
  await held.close()
}

/** A failed reply. Unlike other errors, it is reported whole and not cut to its first line. */
class Refusal extends Error {}
