import { setTimeout as delay } from 'node:timers/promises'
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { ListToolsRequestSchema, type ListToolsResult } from '@modelcontextprotocol/sdk/types.js'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import { NO_DEBUGGER } from '../../../engine/debugger/needs-plugin.ts'
import { type Abilities, ABILITIES } from '../../abilities.ts'
import type { PageDriver } from '../driver/page-driver.ts'
import { DEBUG_TOOLS } from './debug-tools.ts'

/** Some clients ask for the list only once, so it waits this long for the first page. */
const FIRST_PAGE_MS = 15_000

const OLD_OVERLAY = "this page's own wirehud is too old for it. Update it there"
const WITHOUT_ENGINE = {
  walk_to:
    "it needs a game on wirehud's engine, with a navmesh. Hold keys with keys or a stick with gamepad, turn with mouse, " +
    'and call step_until with a condition such as object("player").position.z < 5',
  simulate: "it needs a game on wirehud's engine. Use open, keys, step_until and dump, which run the page",
}

const WITHOUT_DEBUGGER = Object.fromEntries(
  Object.keys(DEBUG_TOOLS)
    .filter((name) => name !== 'set_break_on_errors')
    .map((name) => [name, NO_DEBUGGER]),
)

function readAbilities(key: string): Abilities | undefined {
  return (Reflect.get(window, Symbol.for(key)) as (() => Abilities) | undefined)?.()
}

/** Lists only the tools that the open page can serve. With no page, it lists them all. */
export class ToolList {
  /** Settles when the page that the server was started with is open, or has failed. */
  firstPage: Promise<unknown> = Promise.resolve()
  readonly #server: McpServer
  readonly #asked = new WeakSet<PageDriver>()
  /** What to say to a call of each tool that is left out. */
  #leftOut: Readonly<Record<string, string>> = {}

  /** Make it before any tool is registered. */
  constructor(server: McpServer) {
    this.#server = server
    // The SDK can disable a tool, but then refuses a call of it with no advice.
    wrapMethod(server.server, 'setRequestHandler', (register) => (schema, handler) => {
      if ((schema as unknown) !== ListToolsRequestSchema) return register(schema, handler)
      register(schema, async (request, extra) => {
        await Promise.race([this.firstPage, delay(FIRST_PAGE_MS, null, { ref: false })])
        const { tools, ...rest } = (await handler(request, extra)) as ListToolsResult
        return { ...rest, tools: tools.filter(({ name }) => !(name in this.#leftOut)) }
      })
    })
  }

  /** Why the open page cannot serve a tool, and what to use in its place. Otherwise ''. */
  refusal(name: string): string {
    return name in this.#leftOut ? `${name} does not work for this page: ${this.#leftOut[name]}` : ''
  }

  /** Asks the page again, since a game may mount the engine at any time, and tells the client of a change. */
  async follow(driver: PageDriver): Promise<void> {
    const read = (): Promise<Abilities | undefined> => driver.page.evaluate(readAbilities, ABILITIES.description!)
    let abilities = await read()
    if (!abilities && !this.#asked.has(driver)) {
      // This loads the code that answers.
      await driver.reply('help mouse')
      abilities = await read()
      if (!abilities) this.#asked.add(driver)
    }
    const before = Object.keys(this.#leftOut).join()
    this.#leftOut = {
      ...(!abilities && { mouse: OLD_OVERLAY, gamepad: OLD_OVERLAY }),
      ...(abilities?.engine === false && WITHOUT_ENGINE),
      ...(!abilities?.debugger && WITHOUT_DEBUGGER),
    }
    if (Object.keys(this.#leftOut).join() !== before) this.#server.sendToolListChanged()
  }
}
