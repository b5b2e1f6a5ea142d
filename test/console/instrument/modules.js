// Runs texts as real ES modules, plain or through the transform. Each test file has a recorder of its own.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { encodedMappings, presortedDecodedMap } from '@jridgewell/trace-mapping'
import { build, parseAst, transformWithOxc } from 'vite'
import { afterAll, afterEach } from 'vitest'
import { addProbes } from '../../../console/vite/instrument/transform.ts'

const temporary = realpathSync(mkdtempSync(join(tmpdir(), 'wirehud-')))
// Vitest leaves what is under node_modules to Node.
const root = join(temporary, 'node_modules')
const urlOf = (...parts) => pathToFileURL(join(root, ...parts)).href
await build({
  configFile: false,
  logLevel: 'error',
  build: {
    outDir: root,
    minify: false,
    lib: { entry: 'engine/debugger/probes/index.ts', formats: ['es'], fileName: () => 'probes.mjs' },
  },
})

export const { recorder } = await import(urlOf('probes.mjs'))

export function arm(traps = {}) {
  recorder.arm({ next: false, errors: false, ...traps, sites: new Map(traps.sites), calls: new Set(traps.calls) })
}

export function reset() {
  recorder.events = null
  arm()
  recorder.finish()
}
afterEach(reset)
afterAll(() => rmSync(temporary, { recursive: true }))

/** What Vite gives for a file that no step has changed. */
function ownMap(path, text) {
  const mappings = text.split('\n').map((line, i) => Array.from(line, (_, column) => [column, 0, i, column]))
  const map = { version: 3, names: [], sources: [path], sourcesContent: [text] }
  return { ...map, mappings: encodedMappings(presortedDecodedMap({ ...map, mappings })) }
}

export const instrumented = (path, code, map = ownMap(path, code)) =>
  addProbes({ path, code, program: parseAst(code), map }, urlOf('probes.mjs'))

let folders = 0

/** `files` is a text, or texts by their names, of which the first is imported. Gives its exports. */
export async function load(files, { plain = false } = {}) {
  const folder = String(folders++)
  const entries = Object.entries(typeof files === 'string' ? { 'game.mjs': files } : files)
  const runnable = (name) => name.replace(/\.tsx?$/, '.mjs')
  mkdirSync(join(root, folder))
  for (const [name, text] of entries) {
    const { code, map } = name === runnable(name) ? { code: text } : await transformWithOxc(text, name)
    writeFileSync(join(root, folder, runnable(name)), plain ? code : instrumented(name, code, map).code)
  }
  return import(urlOf(folder, runnable(entries[0][0])))
}

/** The first site on the line that holds `text`. */
export function siteAt(text, path = 'game.mjs') {
  const script = recorder.scripts.get(path)
  const line = script.text.split('\n').findIndex((each) => each.includes(text)) + 1
  const site = script.sites.find((each) => each.line === line)
  if (!site) throw new Error(`no statement is on a line with ${text}`)
  return site
}

/** A statement's text, from its start to the end of its line. */
export const textOf = ({ site }) => site.script.text.split('\n')[site.line - 1].slice(site.column - 1)

export const valuesOf = ({ variables }) => Object.fromEntries(variables.map(({ name, value }) => [name, value]))

export const stackOf = (statement) =>
  statement ? [`${statement.call.name}: ${textOf(statement)}`, ...stackOf(statement.caller)] : []
