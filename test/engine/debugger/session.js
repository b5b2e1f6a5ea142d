// The line debugger's verbs over real instrumented modules, with a host that counts what it is asked.
import { afterEach } from 'vitest'
import { addLineDebuggerVerbs } from '../../../console/verbs/line-debugger.ts'
import { Storage } from '../../../engine/base/storage.ts'
import { PLUGIN } from '../../../engine/debugger/plugin-link.ts'
import { DebugSession } from '../../../engine/debugger/session/index.ts'
import { openDesk } from '../../console/desk.js'
import { load, recorder, reset } from '../../console/instrument/modules.js'

afterEach(() => delete globalThis[PLUGIN])

/** A second call with the same `items` is a reload. `unloaded` are the project's other files. */
export function openPage(items = new Map(), unloaded = []) {
  reset()
  recorder.scripts.clear()
  const store = { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) }
  const warnings = []
  const session = new DebugSession(
    recorder,
    new Storage(
      () => store,
      'wirehud',
      (text) => warnings.push(text),
    ),
  )
  globalThis[PLUGIN] = { debugger: session, sources: { list: async () => unloaded } }
  const desk = openDesk()
  addLineDebuggerVerbs(desk.prompt.verbs)

  const page = {
    session,
    items,
    warnings,
    held: false,
    game: null,
    reply: desk.run,
    async load(files) {
      page.game = await load(files)
    },
    async run(line) {
      const { ok, text, data } = await desk.run(line)
      if (!ok) throw new Error(text)
      return data
    },
    /** The number of the first line that holds `text`. */
    lineOf: (text, file = 'game.mjs') =>
      session
        .textOf(file)
        .split('\n')
        .findIndex((line) => line.includes(text)) + 1,
    breakAt: (text, rest = '') => page.run(`break at game.mjs:${page.lineOf(text)} ${rest}`),
    async frame() {
      void page.game.frame.call()
      await session.settled()
      return page.source
    },
    get source() {
      return session.stop?.text.split('\n')[session.stop.line - 1].trim()
    },
    /** The line that each verb leads to. */
    async walk(...verbs) {
      const lines = []
      for (const verb of verbs) lines.push((await page.run(verb)).stop?.source)
      return lines
    },
    async locals(words = '') {
      return Object.fromEntries((await page.run(`locals ${words}`)).locals.map(({ name, value }) => [name, value]))
    },
  }
  page.disconnect = session.connect({
    hold: () => (page.held = true),
    run: () => (page.held = false),
    step: async () => void page.game.frame.call(),
  })
  return page
}

export async function openGame(files) {
  const page = openPage()
  await page.load(files)
  return page
}
