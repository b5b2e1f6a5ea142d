import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect } from '@playwright/test'
import { build } from 'vite'
import { BIN, test, wirehud } from './command.js'

const QUICK = ['--seconds', '1', '--size', '64x64', '--timeout', '300']

/** Serves a minified build of the slow game. `edit` may change what is served for a path. */
async function serveBuild(edit = (_, body) => body) {
  const { output } = await build({
    configFile: false,
    root: 'test/games/slow',
    logLevel: 'error',
    build: { write: false, sourcemap: true },
  })
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://127.0.0.1').pathname.slice(1) || 'index.html'
    const file = output.find(({ fileName }) => fileName === path)
    const body = file && edit(path, file.code ?? file.source)
    response
      .writeHead(body ? 200 : 404, { 'content-type': path.endsWith('.js') ? 'text/javascript' : 'text/html' })
      .end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const minified = output.find(({ isEntry }) => isEntry).code
  return { url: `http://127.0.0.1:${server.address().port}/`, minified, server }
}

test('profile names the hottest functions of a minified game as they were written', async ({ folder }) => {
  const { url, minified, server } = await serveBuild()
  expect(minified).not.toMatch(/findPath|sortUnits/)
  const out = join(folder, 'game.cpuprofile')
  const { code, stdout, stderr } = await wirehud(['profile', url, ...QUICK, '--json', '--out', out])
  server.close()
  expect(code, stderr).toBe(0)
  const { functions, notes, busyMs, ms } = JSON.parse(stdout)
  const own = functions.filter(({ file }) => file === 'paths.js')
  expect(own).toMatchObject([
    { name: 'findPath', line: 3 },
    { name: 'sortUnits', line: 9 },
  ])
  expect(own[0].selfMs).toBeLessThan(busyMs)
  expect(busyMs).toBeLessThanOrEqual(ms)
  expect(notes).toEqual([])
  expect(JSON.parse(readFileSync(out, 'utf8')).samples.length).toBeGreaterThan(100)
})

test('a source map that is missing, or on another server, is named and not fetched @long', async () => {
  let asked = 0
  const other = createServer((_, response) => response.end(String(++asked)))
  await once(other.listen(0, '127.0.0.1'), 'listening')
  const elsewhere = (_, body) => body.replace('# sourceMappingURL=', `$&http://127.0.0.1:${other.address().port}/`)
  for (const [edit, why] of [
    [(path, body) => (path.endsWith('.map') ? undefined : body), 'the server answered 404'],
    [elsewhere, 'it is on another server'],
  ]) {
    const { url, server } = await serveBuild(edit)
    const { stdout } = await wirehud(['profile', url, ...QUICK])
    server.close()
    expect(stdout).toMatch(/ assets\/index-.*\.js:\d+/)
    expect(stdout).toContain(why)
  }
  other.close()
  expect(asked).toBe(0)
})

test("MCP's profile steps a held game, through the dev server's inline maps @long", async ({ baseURL }) => {
  const client = new Client({ name: 'test', version: '1' })
  const args = [BIN, 'mcp', `${baseURL}/test/games/slow/`, '--size', '64x64']
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }))
  const call = async (name, input) =>
    (await client.callTool({ name, arguments: input }, undefined, { timeout: 300_000 })).content[0].text
  const text = await call('profile', { steps: 30 })
  const paused = await call('run', { line: 'pause' })
  await client.close()
  expect(text).toMatch(/findPath +test\/games\/slow\/paths\.js:3/)
  expect(JSON.parse(paused).data.tick).toBe(30)
})
