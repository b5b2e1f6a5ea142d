// A dev server with the plugin from its source, and no packages to bundle, for the tests that need no browser.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { createLogger, createServer } from 'vite'
import { onTestFinished, vi } from 'vitest'
import wirehud from '../../console/vite/index.ts'

const noBundling = {
  name: 'no-bundling',
  config(config) {
    config.optimizeDeps = { noDiscovery: true, include: [] }
  },
}

/** With `options: null` there is no plugin. The root is a folder inside the temporary one, so `../` is the test's own too. */
export async function startServer(files, options = { edit: true }, { plugins = [], ...config } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wirehud-')))
  const root = join(folder, 'game')
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
  for (const [path, content] of Object.entries(files)) write(path, content)
  const printed = []
  const server = await createServer({
    root,
    configFile: 'vite.config.mjs' in files ? undefined : false,
    customLogger: { ...createLogger('silent'), error: (message) => printed.push(message) },
    plugins: [options && wirehud(options), noBundling, ...plugins],
    ...config,
    server: { host: '127.0.0.1', port: 0, ...config.server },
  })
  onTestFinished(async () => {
    await server.close()
    rmSync(folder, { recursive: true })
  })
  await server.listen()
  await vi.waitUntil(() => server.watcher._readyEmitted, 20_000)
  const sent = vi.spyOn(server.ws, 'send')
  const origin = `http://127.0.0.1:${server.httpServer.address().port}`
  const url = origin + server.config.base

  /** A header of null is left out. */
  const post = (body, headers = {}, method = 'POST') =>
    new Promise((resolve, reject) => {
      const all = Object.entries({ origin, 'content-type': 'application/json', ...headers })
      const settings = { method, agent: false, headers: Object.fromEntries(all.filter(([, value]) => value !== null)) }
      request(`${url}@wirehud/sources`, settings, async (response) => {
        resolve({ status: response.statusCode, ...JSON.parse((await text(response)) || '{}') })
      })
        .on('error', reject)
        .end(typeof body === 'string' ? body : JSON.stringify(body))
    })
  async function call(method, fields) {
    const { result, error } = await post({ method, ...fields })
    if (error) throw new Error(error)
    return result
  }
  return {
    root,
    server,
    url,
    printed,
    write,
    post,
    call,
    read: (path) => readFileSync(join(root, path), 'utf8'),
    get: async (path) => (await fetch(url + path)).text(),
    save: async (file, content) => call('save', { file, text: content, hash: (await call('read', { file })).hash }),
    /** What has gone to the pages: Vite's types of message, and our events. */
    sent: () => sent.mock.calls.map(([first]) => first.type ?? first),
  }
}
