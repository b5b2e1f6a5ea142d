// A game in a folder of its own, on a dev server with the plugin, as a user has it. It runs dist/, so build first.
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { test as base } from '@playwright/test'
import * as vite from 'vite'
import wirehud from 'wirehud/vite'

/** Links each installed package, and this checkout as wirehud. */
function install(root) {
  mkdirSync(join(root, 'node_modules'))
  for (const name of readdirSync('node_modules').filter((each) => !each.startsWith('.')))
    symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name))
  symlinkSync(resolve('.'), join(root, 'node_modules/wirehud'))
}

/**
 * `samples` are copied into folders of their names, and `files` maps paths to texts. `options` go to the plugin,
 * `plugins` go before it, and `config` is more of Vite's configuration. `createServer` is that of another Vite.
 */
export async function startProject({
  samples = [],
  files = {},
  options = { debug: true, edit: true },
  plugins = [],
  config,
  createServer = vite.createServer,
}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'wirehud-')))
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
  }
  install(root)
  for (const name of samples.length > 0 ? ['shared', ...samples] : [])
    cpSync(join('samples', name), join(root, name), { recursive: true })
  for (const [path, text] of Object.entries(files)) write(path, text)

  // An earlier test's `vite.build` leaves this at production, in which there is no Fast Refresh.
  process.env.NODE_ENV = 'development'
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'silent',
    cacheDir: join(root, 'node_modules/.vite'),
    plugins: [...plugins, wirehud(options)],
    ...config,
    server: { host: '127.0.0.1', port: 0, fs: { allow: [root, resolve('.')] }, ...config?.server },
  })
  await server.listen()
  const read = (path) => readFileSync(join(root, path), 'utf8')
  return {
    root,
    server,
    url: `http://127.0.0.1:${server.httpServer.address().port}`,
    read,
    write,
    /** The number of the first line that holds `text`. */
    lineOf(path, text) {
      const index = read(path)
        .split('\n')
        .findIndex((line) => line.includes(text))
      if (index < 0) throw new Error(`${path} has no line with ${text}`)
      return index + 1
    },
    async close() {
      await server.close()
      // Vite's optimizer can still be writing its cache.
      rmSync(root, { recursive: true, maxRetries: 10 })
    },
  }
}

export const test = base.extend({
  /** `startProject`, for projects that end with the test. */
  // oxlint-disable-next-line no-empty-pattern
  project: async ({}, use) => {
    const started = []
    await use(async (description) => {
      started.push(await startProject(description))
      return started.at(-1)
    })
    for (const project of started) await project.close()
  },
})

/** Opens a page, and waits for its overlay. */
export async function open(page, url) {
  await page.goto(url)
  await page.waitForFunction(() => window.wirehud)
  await page.evaluate(() => window.wirehud.ready.then(() => {}))
}

/** Runs a command line in the page. */
export const run = (page, line) => page.evaluate((text) => window.wirehud.run(text), line)

/** Calls a method of the page's `Sources`. */
export const callSources = (page, method, ...args) =>
  page.evaluate(([name, values]) => globalThis[Symbol.for('wirehud.plugin')].sources[name](...values), [method, args])

export async function saveSource(page, file, text) {
  const { hash } = await callSources(page, 'read', file)
  return callSources(page, 'save', file, text, hash)
}

/** Counts the page's loads from now on, and collects its errors and three's warning of a second copy. */
export function watchPage(page) {
  const seen = { loads: 0, errors: [] }
  page.on('domcontentloaded', () => seen.loads++)
  page.on('pageerror', (error) => seen.errors.push(error.message))
  page.on('console', (message) => {
    if (message.type() === 'error' || message.text().includes('Multiple instances')) seen.errors.push(message.text())
  })
  return seen
}
