import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect } from '@playwright/test'
import { BIN } from './command.js'
import { test as base } from './loading-server.js'

const PATIENT = { timeout: 300_000 }

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern
  mcp: async ({}, use) => {
    const client = new Client({ name: 'test', version: '1' })
    const env = { ...process.env, TZ: 'Pacific/Auckland' }
    const args = [BIN, 'mcp', '--size', '320x240']
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }), PATIENT)
    const call = async (name, input = {}, options = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: input }, undefined, {
        ...PATIENT,
        ...options,
      })
      expect(isError, content[0].text).toBeFalsy()
      return content.map(({ text }) => text)
    }
    /** Cancels the call at the first progress whose message matches. */
    const cancel = async (name, input, pattern) => {
      const controller = new AbortController()
      const onprogress = ({ message }) => {
        if (pattern.test(message)) controller.abort('enough')
      }
      await expect(call(name, input, { signal: controller.signal, onprogress })).rejects.toThrow('enough')
    }
    const tick = async () => JSON.parse((await call('run', { line: 'pause' }))[0]).data.tick
    await use({ client, call, cancel, tick })
    await client.close()
  },
})

test('tools that only read say so, a long reply begins with its summary, and a cancelled call gives way', async ({
  mcp: { client, call, cancel, tick },
  server,
}) => {
  const { tools } = await client.listTools()
  const writers = tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)
  expect(writers).toEqual([
    'open',
    'run',
    'profile',
    'step_until',
    'walk_to',
    'keys',
    'mouse',
    'gamepad',
    'set_breakpoint',
    'clear_breakpoint',
    'debug_evaluate',
    ...['continue', 'step_in', 'step_over', 'step_out', 'step_back', 'break_next'].map((name) => `debug_${name}`),
    'set_break_on_errors',
  ])

  await call('open', { url: `${server.url}?objects=20000&reversed&loads=texture,json` })
  expect((await call('read_console'))[0]).toContain('ended texture,json in UTC')
  const [first, footer] = await call('run', { line: 'tree' })
  expect(first).toMatch(/^\{"ok":true,"text":"Scene.*19,80\d more\. Give tree a row/)
  expect(footer).toMatch(/^Page 1 of \d+/)

  const waiting = cancel('run', { line: 'wait 600 seconds' }, /working/)
  await cancel('run', { line: 'step 7' }, /waiting for the page/)
  await waiting
  expect(await tick()).toBe(0)
})

for (const { game, tool, input } of [
  { game: 'test/games/?raw', tool: 'run', input: { line: 'step 100000; step 100000' } },
  { game: 'samples/coins/', tool: 'step_until', input: { until: 'tick < 0', steps: 100_000 } },
  { game: 'samples/coins/', tool: 'walk_to', input: { destination: 'round', steps: 100_000 } },
]) {
  test(`${tool} sends its progress, and stops stepping when it is cancelled${tool === 'run' ? '' : ' @long'}`, async ({
    mcp,
    baseURL,
  }) => {
    await mcp.call('open', { url: `${baseURL}/${game}` })
    // The chaser would end the round, and a hero that moves would arrive.
    if (tool !== 'run') await mcp.call('run', { line: 'delete Chaser; set Hero speed 0' })
    await mcp.cancel(tool, input, /^stepping: [\d,]+ of 100,000 ticks$/)
    const stoppedAt = await mcp.tick()
    expect(stoppedAt).toBeGreaterThan(0)
    expect(stoppedAt).toBeLessThan(100_000)
    await mcp.call('run', { line: 'step 2' })
    expect(await mcp.tick()).toBe(stoppedAt + 2)
  })
}

test('an agent steps and questions an unchanged game on WebGPU @long', async ({ mcp: { call, tick }, baseURL }) => {
  await call('open', { url: `${baseURL}/test/games/?webgpu` })
  const data = async (line) => JSON.parse((await call('run', { line }))[0]).data
  await data('step 3')
  expect(await tick()).toBe(3)
  const [box] = (await data('draws')).draws
  expect(box).toMatchObject({ pass: 'scene', triangles: 12 })
  await data(`hide ${box.row}`)
  expect((await data(`why ${box.row}`)).reasons[0].code).toBe('hidden')
})
