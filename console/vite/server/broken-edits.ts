// While a file does not compile, Vite is given its last good text, so neither its update nor a reload ends the game.
import { readFile } from 'node:fs/promises'
import { setTimeout as delay } from 'node:timers/promises'
import type { ViteDevServer } from 'vite'
import type { Diagnostic } from '../../../engine/debugger/plugin-link.ts'
import { fileOf, gameModules, SCRIPT } from '../paths/game-modules.ts'
import { HELD_BACK } from '../page/protocol.ts'
import { clientSide } from './client-side.ts'
import { compile, type Import, TRIAL } from './trial.ts'

/** The browser loads these itself. */
const EXTERNAL = /^([a-z]+:)?\/\/|^data:/

const compiles = (file: string): boolean => SCRIPT.test(file) || file.endsWith('.css')

/** Null for a file that is gone. An editor may empty a file just before it writes it. */
async function textOnDisk(file: string): Promise<string | null> {
  const read = (): Promise<string | null> => readFile(file, 'utf8').catch(() => null)
  const text = await read()
  return text === '' ? delay(100).then(read) : text
}

/** Files are absolute paths, as Vite spells them. */
export class BrokenEdits {
  readonly #server: ViteDevServer
  readonly #pathOf: (id: string) => string | null
  /** The text of each module that Vite has served, or would serve now. */
  readonly #running = new Map<string, string>()
  /** What the user was told of each file that is held back. */
  readonly #held = new Map<string, string>()
  #reviews: Promise<unknown> = Promise.resolve()

  constructor(server: ViteDevServer) {
    this.#server = server
    this.#pathOf = gameModules(server.config)
    server.ws.on(HELD_BACK, (_, client) => {
      for (const message of this.#held.values()) client.send(HELD_BACK, message)
    })
  }

  /** Call with each text that Vite compiles for the browser. */
  served(id: string, text: string): void {
    if (compiles(fileOf(id)) && !id.endsWith(TRIAL) && this.#pathOf(id)) this.#running.set(fileOf(id), text)
  }

  textOf(file: string): string | undefined {
    return this.#running.get(file)
  }

  /** The last good text of a module that is held back, or null. */
  standIn(id: string): string | null {
    const file = fileOf(id)
    return this.#held.has(file) && this.#pathOf(id) ? this.#running.get(file)! : null
  }

  /** Call when any file is changed, added or removed, before Vite acts on it. */
  review(file: string): Promise<void> {
    const done = this.#reviews.then(() => this.#review(file))
    this.#reviews = done.catch(() => {})
    return done
  }

  async diagnose(file: string, text: string): Promise<Diagnostic | null> {
    if (this.#running.has(file)) return this.#diagnoseWithImports(file, text, new Set([file]))
    // The imports of a file that no page has loaded are left alone, since Vite would bundle each package and reload.
    return SCRIPT.test(file) ? (await compile(this.#server, file, text)).diagnostic : null
  }

  async #review(changed: string): Promise<void> {
    const others = [...this.#held.keys()].filter((file) => file !== changed)
    if (this.#running.has(changed)) await this.#judge(changed, true)
    // The change may be the file that another was missing.
    for (const file of others) {
      await this.#judge(file, false)
      if (!this.#held.has(file)) this.#server.watcher.emit('change', file)
    }
  }

  async #judge(file: string, edited: boolean): Promise<void> {
    const text = await textOnDisk(file)
    const diagnostic = text === null ? null : await this.diagnose(file, text)
    // If the old text fails too, there is no game to keep, and Vite reports the error in its own way.
    if (diagnostic && !(await this.diagnose(file, this.#running.get(file)!)))
      return this.#hold(file, diagnostic, edited)
    this.#held.delete(file)
    if (text === null) this.#running.delete(file)
    else this.#running.set(file, text)
  }

  #hold(file: string, { line, column, message: cause }: Diagnostic, edited: boolean): void {
    const message = `wirehud: ${this.#pathOf(file)}:${line}:${column} does not compile, so its last good version runs: ${cause}`
    if (!edited && this.#held.get(file) === message) return
    this.#held.set(file, message)
    this.#server.config.logger.error(message, { timestamp: true })
    this.#server.ws.send(HELD_BACK, message)
  }

  async #diagnoseWithImports(file: string, text: string, seen: Set<string>): Promise<Diagnostic | null> {
    const trial = await compile(this.#server, file, text)
    if (trial.diagnostic) return trial.diagnostic
    for (const each of trial.imports.filter(({ specifier }) => !EXTERNAL.test(specifier))) {
      const message = await this.#faultOf(each, file, seen)
      if (message) return { line: each.line, column: each.column, message }
    }
    return null
  }

  /** Why an import would fail, or ''. A file that has run is judged by itself. */
  async #faultOf({ specifier, dynamic }: Import, importer: string, seen: Set<string>): Promise<string> {
    const { pluginContainer } = clientSide(this.#server)
    const resolved = await pluginContainer.resolveId(specifier, importer).catch(() => null)
    if (!resolved) return `Cannot resolve the import "${specifier}"`
    const file = fileOf(resolved.id)
    const path = this.#pathOf(resolved.id)
    if (dynamic || !path || !SCRIPT.test(file) || this.#running.has(file) || seen.has(file)) return ''
    seen.add(file)
    const text = await textOnDisk(file)
    const inner = text === null ? null : await this.#diagnoseWithImports(file, text, seen)
    return inner ? `${path}:${inner.line}: ${inner.message}` : ''
  }
}
