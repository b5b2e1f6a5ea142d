import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect } from '@playwright/test'
import { BIN, descendants, living } from '../remote/command.js'
import { test } from './project.js'

async function connect(url) {
  const args = [BIN, 'mcp', url, '--size', '400x300']
  const transport = new StdioClientTransport({ command: process.execPath, args, env: process.env })
  const client = new Client({ name: 'test', version: '1' })
  const patient = { timeout: 300_000 }
  await client.connect(transport, patient)
  const call = (name, input = {}) => client.callTool({ name, arguments: input }, undefined, patient)
  const text = async (name, input) => {
    const { isError, content } = await call(name, input)
    expect(isError, content[0].text).toBeFalsy()
    return content[0].text
  }
  const data = async (name, input) => JSON.parse(await text(name, input))
  const locals = async (input) =>
    Object.fromEntries((await data('get_locals', input)).locals.map(({ name, value }) => [name, value]))
  const tools = async () => (await client.listTools(undefined, patient)).tools
  return { client, transport, call, text, data, locals, tools }
}

test("the SDK's client finds why the balls do not bounce, and sees its fix work @long", async ({ project }) => {
  const game = await project({ samples: ['bounce'] })
  const { client, transport, text, data, locals } = await connect(`${game.url}/bounce/`)
  const line = game.lineOf('bounce/ball.ts', 'this.bounces++')
  const condition = 'this.mesh.name == "green"'
  try {
    expect(await data('set_breakpoint', { file: 'ball.ts', line, condition })).toMatchObject({ line, problem: '' })
    await text('run', { line: 'step 600' })
    const { stop, sequence } = await data('get_debug_state')
    expect(stop).toMatchObject({ reason: 'breakpoint', file: 'bounce/ball.ts', line, source: 'this.bounces++' })
    expect(stop.frames.map(({ name }) => name)).toEqual(['Ball.bounce', 'Ball.move', 'frame'])
    // It fell 3.4 m, and leaves the floor downwards.
    const { fall, rise } = await locals()
    expect(fall).toBeCloseTo(-Math.sqrt(2 * 9.8 * 3.4), 0)
    expect(rise).toBe(fall * 0.8)
    expect((await locals({ expand: ['this', 'velocity'] })).y).toBe(rise)
    expect((await locals({ frame: 1 })).seconds).toBe(1 / 60)

    expect(await data('debug_step_back')).toMatchObject({ sequence: sequence + 1, stop: { line: line - 1 } })
    expect(await data('debug_evaluate', { expression: 'this.velocity.y' })).toBe(fall)
    expect((await data('debug_step_over')).stop.line).toBe(line)
    expect((await data('debug_step_out')).stop.file).toBe('bounce/main.ts')

    // The page reloads, and the breakpoint follows its line.
    const fixed = game.read('bounce/ball.ts').replace('const rise = fall', '// Upwards.\n    const rise = -fall')
    game.write('bounce/ball.ts', fixed)
    const lines = () => data('list_breakpoints').then((list) => list.map((each) => each.line), String)
    await expect.poll(lines).toEqual([line + 1])
    expect((await data('get_debug_state')).stop).toBeNull()
    await text('run', { line: 'step 600' })
    expect((await locals()).rise).toBe(-rise)
  } finally {
    // The client leaves while the game is stopped.
    const browser = await descendants(transport.pid)
    await client.close()
    await expect.poll(() => living(browser)).toEqual([])
  }
})

test('the other debugger tools work, and a page without the plugin says how to add it @long', async ({
  project,
  baseURL,
}) => {
  const game = await project({ samples: ['bounce'] })
  game.write('bounce/ball.ts', game.read('bounce/ball.ts').replace('this.bounces++', 'this.sound.play(rise)'))
  const { client, call, text, data, locals, tools } = await connect(`${game.url}/bounce/`)
  const stopped = async () => (await data('get_debug_state')).stop
  try {
    const listed = Object.fromEntries((await tools()).map(({ name, annotations }) => [name, annotations.readOnlyHint]))
    expect(listed).toMatchObject({
      get_locals: true,
      get_debug_state: true,
      set_breakpoint: false,
      debug_continue: false,
    })
    expect((await call('debug_step_in')).content[0].text).toContain('not stopped at a line')
    expect((await call('set_breakpoint', { file: 'bal.ts', line: 1 })).content[0].text).toContain(
      'Did you mean "ball.ts"?',
    )

    await text('debug_break_next')
    await text('run', { line: 'step' })
    expect(await stopped()).toMatchObject({ reason: 'next', source: 'requestAnimationFrame(frame)' })
    expect((await data('debug_step_in')).stop.source).toContain('ball.move')

    await data('set_breakpoint', { file: 'ball.ts', line: game.lineOf('bounce/ball.ts', 'GRAVITY * seconds'), hit: 8 })
    await data('debug_continue')
    await expect.poll(async () => (await stopped())?.reason).toBe('breakpoint')
    expect(await data('debug_evaluate', { expression: 'ball.mesh.name', frame: 1 })).toBe('green')
    expect((await data('clear_breakpoint', { all: true })).removed).toHaveLength(1)

    await text('set_break_on_errors')
    await data('debug_continue')
    await expect.poll(async () => (await stopped())?.source).toBe('this.sound.play(rise)')
    expect((await stopped()).error).toContain("reading 'play'")
    expect((await locals()).fall).toBeLessThan(0)

    await text('open', { url: `${baseURL}/test/games/?raw` })
    expect((await tools()).map(({ name }) => name)).not.toContain('get_locals')
    expect((await call('get_locals')).content[0].text).toContain('plugins: [wirehud({ debug: true })]')
  } finally {
    await client.close()
  }
})
