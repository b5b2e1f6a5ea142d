// Finds where a sampled function was written, through the page's source maps.
import { SourceMap, type SourceMapping, type SourceMapPayload } from 'node:module'
import type { CDPSession, Page } from '@playwright/test'
import { firstLine } from '../driver/failure.ts'
import type { CallFrame } from './cpu-profile.ts'
import type { Place } from './report.ts'

const MAP_TIMEOUT_MS = 15_000
/** How far before a function's parameters its name is looked for. */
const NAME_REACH = 200
/** V8 places a function at its parameters, which these forms of a name lead up to. */
const NAME_BEFORE = /([\p{ID_Continue}$#]+)\s*([=:]\s*(async\s*)?(function\s*\*?\s*)?)?$/u
const NAME = /^[\p{ID_Continue}$#]+/u

interface Script {
  readonly url: string
  readonly sourceMapURL?: string | undefined
}

interface Mapped {
  readonly map: SourceMap
  /** What its sources are relative to. */
  readonly base: string
  readonly lines: readonly string[]
  /** The text of each source that the map holds. */
  readonly texts: ReadonlyMap<string, string | null | undefined>
}

type Entry = Partial<SourceMapping> & { name?: string }

export class Sources {
  /** The maps that could not be read. */
  readonly problems: string[] = []
  readonly #page: Page
  readonly #session: CDPSession
  readonly #scripts = new Map<string, Script>()
  readonly #mapped = new Map<string, Promise<Mapped | null>>()

  static async open(page: Page, session: CDPSession): Promise<Sources> {
    const sources = new Sources(page, session)
    // It reports every script that the page has so far.
    session.on('Debugger.scriptParsed', (script) => sources.#scripts.set(script.scriptId, script))
    await session.send('Debugger.enable')
    await session.send('Debugger.setSkipAllPauses', { skip: true })
    return sources
  }

  private constructor(page: Page, session: CDPSession) {
    this.#page = page
    this.#session = session
  }

  async locate(frame: CallFrame): Promise<Place> {
    const { functionName: name, scriptId, lineNumber, columnNumber } = frame
    if (lineNumber < 0) return { name, file: null, line: null }
    if (!this.#mapped.has(scriptId)) this.#mapped.set(scriptId, this.#load(scriptId))
    const mapped = await this.#mapped.get(scriptId)
    const entry: Entry = mapped?.map.findEntry(lineNumber, columnNumber) ?? {}
    if (!mapped || entry.generatedLine !== lineNumber || entry.originalSource === undefined)
      return { name, file: this.#shown(this.#scripts.get(scriptId)?.url || frame.url), line: lineNumber + 1 }
    const source = `${mapped.map.payload.sourceRoot?.replace(/([^/])$/, '$1/') ?? ''}${entry.originalSource}`
    const file = URL.canParse(source, mapped.base) ? new URL(source, mapped.base).href : source
    return { name: writtenName(frame, mapped) ?? name, file: this.#shown(file), line: entry.originalLine! + 1 }
  }

  /** A file of the page's own server goes by its path. */
  #shown(url: string): string {
    if (!url) return '(evaluated code)'
    if (!URL.canParse(url)) return url
    const { origin, protocol, pathname } = new URL(url)
    if (protocol === 'data:' || protocol === 'blob:') return protocol
    return origin === new URL(this.#page.url()).origin ? pathname.slice(1) || 'index.html' : url.replace(/\?.*/, '')
  }

  async #load(scriptId: string): Promise<Mapped | null> {
    const { url = '', sourceMapURL } = this.#scripts.get(scriptId) ?? {}
    if (!sourceMapURL) return null
    try {
      const address = new URL(sourceMapURL, url || this.#page.url())
      const payload = JSON.parse(await this.#read(address, url)) as SourceMapPayload
      const { scriptSource } = await this.#session.send('Debugger.getScriptSource', { scriptId })
      return {
        map: new SourceMap(payload),
        base: address.protocol === 'data:' ? url : address.href,
        lines: scriptSource.split(/\r?\n/),
        texts: new Map(payload.sources?.map((source, i) => [source, payload.sourcesContent?.[i]])),
      }
    } catch (error) {
      this.problems.push(
        `The source map of ${this.#shown(url)} cannot be read, so its lines are as served: ${firstLine(error)}`,
      )
      return null
    }
  }

  /** A page can name any address, so only its script's own server is asked. */
  async #read(address: URL, scriptUrl: string): Promise<string> {
    if (address.protocol === 'data:') return (await fetch(address)).text()
    if (!/^https?:$/.test(address.protocol) || address.origin !== new URL(scriptUrl).origin)
      throw new Error('it is on another server')
    const response = await this.#page.request.get(address.href, { timeout: MAP_TIMEOUT_MS, maxRedirects: 0 })
    if (!response.ok()) throw new Error(`the server answered ${response.status()}`)
    return response.text()
  }
}

/** The name that a minifier has replaced. A map has names for identifiers and not for functions, so the identifier is found first. */
function writtenName(
  { functionName, lineNumber, columnNumber }: CallFrame,
  { map, lines, texts }: Mapped,
): string | undefined {
  const from = Math.max(columnNumber - NAME_REACH, 0)
  const found = NAME_BEFORE.exec(lines[lineNumber]?.slice(from, columnNumber) ?? '')
  if (!found || found[1] !== functionName) return undefined
  const entry: Entry = map.findEntry(lineNumber, from + found.index)
  if (entry.generatedLine !== lineNumber || entry.generatedColumn !== from + found.index) return undefined
  const written = texts.get(entry.originalSource!)?.split('\n', entry.originalLine! + 1)[entry.originalLine!]
  return NAME.exec(written?.slice(entry.originalColumn) ?? '')?.[0] ?? entry.name
}
