// Follows a guide from top to bottom, on a copy of the harbour game in a project of its own. It runs dist/, so build first.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { expect } from '@playwright/test'
import { lexer, walkTokens } from 'marked'
import { createServer } from 'vite'
import { BIN, exec, test as base } from '../remote/command.js'
import { openLive } from '../replay/recording.js'
import { enter } from './console.js'
import { exchangesIn, missingLines } from './transcript.js'

const ORIGIN = 'http://localhost:5173'

/** The environment of a user's terminal. It is offline, so that `npx` runs only what the project has. */
export const TERMINAL = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(PW_?|TEST_|CI$|npm_)/.test(name))),
  npm_config_offline: 'true',
}

/** A page's fenced blocks and pictures, in order. */
export function stepsIn(path) {
  const steps = []
  void walkTokens(lexer(readFileSync(path, 'utf8')), ({ type, lang, text, href }) => {
    if (type === 'code') steps.push({ kind: lang, text })
    if (type === 'image') steps.push({ kind: 'picture', text: join(dirname(path), href) })
  })
  return steps
}

/** Under `npm run pictures`, this writes a picture of the docs. */
export function keepPicture(path, png) {
  if (['all', 'changed'].includes(base.info().config.updateSnapshots)) writeFileSync(path, png)
}

/** The text before a diff, and after it. */
function sidesOf(diff) {
  const without = (sign) => diff.split('\n').flatMap((line) => (line.startsWith(sign) ? [] : `${line.slice(1)}\n`))
  return [without('+').join(''), without('-').join('')]
}

/** Each method that follows the guide takes its next step, which must be of that method's kind. */
class Guide {
  /** Whether counts, and not only timings, may differ from those that the guide quotes. */
  countsVary = false

  constructor(root, page) {
    Object.assign(this, { root, page })
  }

  async start(name) {
    this.steps = stepsIn(`docs/guides/${name}.md`)
    cpSync('test/docs/harbour', this.root, { recursive: true })
    for (const installed of ['three', 'vite']) this.#link(installed, `node_modules/${installed}`)
    this.#link('wirehud', '.')
    this.#link('.bin/wirehud', BIN)
    this.#link('.bin/vite', 'node_modules/.bin/vite')
    this.server = await createServer({
      root: this.root,
      configFile: false,
      logLevel: 'silent',
      cacheDir: join(this.root, 'node_modules/.vite'),
      optimizeDeps: { include: ['three', 'wirehud/auto'] },
      server: { host: '127.0.0.1', port: 0, watch: null },
    })
    await this.server.listen()
    const { port } = this.server.httpServer.address()
    this.origin = `http://127.0.0.1:${port}`
    const dev = `vite --host 127.0.0.1 --port ${port} --strictPort`
    this.write('package.json', JSON.stringify({ type: 'module', scripts: { dev } }))
  }

  #link(name, target) {
    const path = join(this.root, 'node_modules', name)
    mkdirSync(dirname(path), { recursive: true })
    symlinkSync(resolve(target), path)
  }

  read(file, encoding = 'utf8') {
    return readFileSync(join(this.root, file), encoding)
  }

  write(file, text) {
    writeFileSync(join(this.root, file), text)
    this.server.moduleGraph.invalidateAll()
  }

  #replace(from, to) {
    const files = readdirSync('test/docs/harbour').filter((file) => this.read(file).includes(from))
    expect(files, `one file of the game has:\n${from}`).toHaveLength(1)
    this.write(files[0], this.read(files[0]).replace(from, to))
  }

  /** Gives the game the faults that the guide's diffs fix. */
  plantFaults() {
    for (const { kind, text } of this.steps) if (kind === 'diff') this.#replace(...sidesOf(text).reverse())
  }

  open(query = '') {
    return openLive(this.page, `${this.origin}/${query}`)
  }

  take(kind) {
    const step = this.steps.shift()
    expect(step?.kind, `the guide's next step, ${step?.text}`).toBe(kind)
    return step.text.replaceAll(ORIGIN, this.origin)
  }

  addImport() {
    this.write('main.js', `${this.take('js')}\n${this.read('main.js')}`)
  }

  saveAs(file) {
    this.write(file, this.take('js'))
  }

  applyDiff() {
    this.#replace(...sidesOf(this.take('diff')))
  }

  /** Links the packages that the guide installs from this checkout's. The browser is the one that the tests use. */
  install() {
    const [packages, ...rest] = this.take('sh').split('\n')
    for (const name of /^npm install --save-dev (.*)/.exec(packages)[1].split(' ')) {
      expect(existsSync(`node_modules/${name}`), name).toBe(true)
      this.#link(name, `node_modules/${name}`)
    }
    this.#link('.bin/playwright', 'node_modules/.bin/playwright')
    expect(rest).toEqual(['npx playwright install chromium'])
  }

  /** Has `answer` give the `{ text }` for each line after a prompt, and checks what the guide quotes against it. */
  async converse(kind, answer) {
    const answers = []
    for (const { line, quoted } of exchangesIn(this.take(kind))) {
      const result = await answer(line)
      const missing = missingLines(quoted, result.text, { countsVary: this.countsVary })
      expect.soft(missing, `${line}\n${result.text}`).toEqual([])
      answers.push(result)
    }
    return answers
  }

  /** Types lines at the game's console. Gives their replies. */
  async type() {
    const answers = await this.converse('text', async (line) => ({ text: await enter(this.page, line) }))
    return answers.map(({ text }) => text)
  }

  async sh(line) {
    const { code, stdout, stderr } = await exec('sh', ['-c', line], { cwd: this.root, env: TERMINAL })
    return { code, text: stripVTControlCharacters(stdout + stderr) }
  }

  /** Runs commands in the project's folder, each of which must exit with `code`. Gives what they printed. */
  async run(code = 0) {
    const answers = await this.converse('console', (line) => this.sh(line))
    for (const answer of answers) expect(answer.code, answer.text).toBe(code)
    return answers.map(({ text }) => text)
  }

  /** By default, the picture is of the page. */
  async picture(png) {
    keepPicture(this.take('picture'), png ?? (await this.page.screenshot()))
  }
}

export const test = base.extend({
  viewport: { width: 800, height: 500 },
  /** A test fails if it leaves out a block or a picture of its guide. */
  guide: async ({ folder, page }, use, info) => {
    const guide = new Guide(folder, page)
    await use(guide)
    await guide.server?.close()
    if (info.status === 'passed') expect(guide.steps).toEqual([])
  },
})
