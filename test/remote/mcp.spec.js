import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect } from '@playwright/test'
import { BIN, descendants, examplesIn, living, test } from './command.js'

test("the SDK's client finds the coin game's planted bug, and outlives a crashed page @long", async ({ baseURL }) => {
  const { args } = JSON.parse(examplesIn('docs/command.md', 'json')[0]).mcpServers.wirehud
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, args[1], `${baseURL}/samples/coins/?bug`, '--size', '400x300'],
    env: process.env,
  })
  const client = new Client({ name: 'test', version: '1' })
  const strays = []
  client.onerror = (error) => strays.push(error)
  // The client gives up after a minute by default, which is sooner than the server does.
  const patient = { timeout: 300_000 }
  await client.connect(transport, patient)
  const call = (name, input = {}) => client.callTool({ name, arguments: input }, undefined, patient)
  const content = async (name, input) => {
    const result = await call(name, input)
    expect(result.isError, result.content[0].text).toBeFalsy()
    return result.content
  }
  const data = async (name, input) => JSON.parse((await content(name, input))[0].text)
  const sizeOf = ({ data: png }) => [16, 20].map((at) => Buffer.from(png, 'base64').readUInt32BE(at))

  try {
    expect(await data('step_until', { until: 'tick >= 30' })).toEqual({ held: true, value: true, steps: 30 })
    await content('run', { line: 'delete Chaser' })
    expect(await data('walk_to', { destination: 'round' })).toMatchObject({ arrived: true })
    expect(await data('step_until', { until: 'round.state == "won"', steps: 60 })).toMatchObject({
      held: false,
      steps: 60,
    })
    const left = Object.entries((await data('dump')).entities).filter(([, { pickup }]) => pickup?.value === 1)
    expect(left).toHaveLength(1)
    const [[id, { transform }]] = left
    const { at } = await data('walk_to', { destination: id })
    expect(at.y - transform.y).toBeGreaterThan(1)
    const [description, portrait] = await content('describe', { id })
    expect([JSON.parse(description.text).name, portrait.type]).toEqual(['Coin', 'image'])
    await content('run', { line: `hide World; agent send ${id} lift it out of the hill` })
    const size = { width: 320, height: 200 }
    const [picture] = await content('screenshot', { camera: { subject: id, angle: 'front' }, size })
    expect([sizeOf(picture), picture.data.length > 3000]).toEqual([[320, 200], true])
    expect(await data('read_bundle')).toMatchObject({ intent: 'lift it out of the hill' })
    expect(sizeOf((await content('screenshot', { overlays: ['nav', '-stats'], size }))[0])).toEqual([320, 200])
    expect((await content('run', { line: 'overlays' }))[0].text).toMatch(/stats +on[^]*nav +off/)

    expect((await content('read_panel', { name: 'physics' }))[0].text).toContain('kinematic 1')
    expect((await data('read_frame_split')).passes.map(({ name }) => name)).toEqual(['shadows', 'scene'])
    expect((await content('list_verbs'))[0].text).toContain('replay save')
    expect(await call('step_until', { until: 'process.exit()' })).toMatchObject({ isError: true })
    expect(await data('simulate', { scene: 'Meadow', until: 'wallet.coins > 0', keys: ['w'] })).toMatchObject({
      held: true,
    })

    let page = await content('run', { line: 'dump; dump; dump; tree; help' })
    let whole = page[0].text
    const nextCursor = () => /"(\d+:\d+)"/.exec(page[1].text)?.[1]
    while (nextCursor()) {
      page = await content('next_page', { cursor: nextCursor() })
      whole += page[0].text
    }
    expect([page[1].text, JSON.parse(whole).ok]).toEqual([expect.stringMatching(/^Page (\d) of \1\.$/), true])

    await content('open', { url: `${baseURL}/test/games/?raw` })
    await content('run', { line: 'step 3' })
    for (const { pid, args: line } of await descendants(transport.pid))
      if (line.includes('--type=renderer')) process.kill(pid, 'SIGKILL')
    await expect.poll(async () => JSON.stringify(await call('run', { line: 'step' }))).toContain('now at 1')
    expect(await call('open', { url: `${baseURL}/test/games/?broken` })).toMatchObject({ isError: true })
    expect((await content('read_console'))[0].text).toMatch(
      /log starting up[^]*error Uncaught Error: the level is missing/,
    )
    expect(strays).toEqual([])
  } finally {
    const browser = await descendants(transport.pid)
    await client.close()
    await expect.poll(() => living(browser)).toEqual([])
  }
})

test('the server ends quietly when its client has gone before a reply @long', async () => {
  const server = spawn(process.execPath, [BIN, 'mcp'], { stdio: ['pipe', 'pipe', 'ignore'] })
  server.stdout.destroy()
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' })}\n`)
  expect(await once(server, 'exit')).toEqual([0, null])
})
