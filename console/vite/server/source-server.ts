// Answers the page's `Sources`.
import type { ServerResponse } from 'node:http'
import { setTimeout as delay } from 'node:timers/promises'
import type { Connect, ViteDevServer } from 'vite'
import { errorText } from '../../../engine/base/text.ts'
import type { SaveResult, SourceFile, SourcePlace } from '../../../engine/debugger/plugin-link.ts'
import { type Answer, type Call, CHANGED, ENDPOINT } from '../page/protocol.ts'
import { BrokenEdits } from './broken-edits.ts'
import { readCall } from './calls.ts'
import { Locator } from './locate.ts'
import { checkRequest, readJson, Refusal } from './request-guard.ts'
import { type SourcePath, SourcePaths } from './source-paths.ts'
import { checkText, hashOf, readText, stagedText, writeText } from './source-text.ts'
import { Versions } from './versions.ts'

/** Vite's watcher drops a change that comes within 50 ms of the last. */
const SAVE_GAP_MS = 100

function send(response: ServerResponse, status: number, answer: Answer): void {
  response.writeHead(status, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' })
  response.end(JSON.stringify(answer))
}

export class SourceServer {
  readonly edits: BrokenEdits
  readonly #versions: Versions
  readonly #locator: Locator
  readonly #server: ViteDevServer
  readonly #paths: SourcePaths
  readonly #writable: boolean
  #saves: Promise<unknown> = Promise.resolve()

  constructor(server: ViteDevServer, writable: boolean) {
    this.#server = server
    this.#writable = writable
    this.#paths = new SourcePaths(server)
    this.edits = new BrokenEdits(server)
    this.#versions = new Versions(server, (file) => this.edits.textOf(file))
    this.#locator = new Locator(server, this.#paths, this.#versions)
  }

  readonly middleware: Connect.NextHandleFunction = async (request, response, next) => {
    this.#versions.requested(request.url!)
    if (!request.url?.endsWith(ENDPOINT)) return next()
    try {
      checkRequest(request)
      const call = readCall(await readJson(request))
      if (call.method !== 'open')
        return send(response, 200, { result: await this.#answer(call, request.headers.origin!) })
      request.url = await this.#editorUrl(call.place)
      next()
    } catch (error) {
      // The browser logs any other status as an error of the page, and a missing file is none.
      send(response, error instanceof Refusal ? error.status : 200, { error: errorText(error) })
      request.resume()
    }
  }

  /** Call when any file is changed, added or removed, before Vite acts on it. */
  async changed(file: string): Promise<void> {
    this.#versions.replace(file)
    await this.edits.review(file)
    const path = await this.#paths.pathOf(file)
    if (path !== null) this.#server.ws.send(CHANGED, path)
  }

  async #answer(call: Exclude<Call, { method: 'open' }>, origin: string): Promise<unknown> {
    if (call.method === 'list') return this.#paths.list()
    if (call.method === 'locate') return this.#locator.locate(call.places, { origin, loadedMs: call.loadedMs })
    if (call.method === 'save') {
      const saved = this.#saves.then(() => this.#save(call.file, call.text, call.hash))
      this.#saves = saved.then(
        () => delay(SAVE_GAP_MS),
        () => {},
      )
      return saved
    }
    const source = await this.#paths.check(call.file)
    return call.method === 'read' ? this.#describe(source, await readText(source)) : stagedText(source)
  }

  async #describe({ absolute }: SourcePath, text: string): Promise<SourceFile> {
    return { text, hash: hashOf(text), diagnostic: await this.edits.diagnose(absolute, text) }
  }

  async #save(name: string, text: string, hash: string): Promise<SaveResult> {
    if (!this.#writable) throw new Error('saving is off. In vite.config, write wirehud({ edit: true })')
    const source = await this.#paths.check(name)
    // A broken script inside a page could not be held back.
    if (/\.html$/i.test(source.path))
      throw new Error(`${source.path} can only be read here. Use your own editor for HTML`)
    checkText(source.path, text)
    // Compiled first, so that the answer reaches the page before the reload does.
    const file = await this.#describe(source, text)
    const current = await readText(source)
    if (hashOf(current) !== hash) return { saved: false, file: await this.#describe(source, current) }
    if (text !== current) await writeText(source, text)
    return { saved: true, file }
  }

  /** The address at which Vite's own middleware opens the user's editor. */
  async #editorUrl({ file, line, column }: SourcePlace): Promise<string> {
    const { absolute } = await this.#paths.check(file)
    return `${this.#server.config.base}__open-in-editor?file=${encodeURIComponent(`${absolute}:${line}:${column}`)}`
  }
}
