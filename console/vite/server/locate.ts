// From a place in the code that the browser runs to the place where it is written now.
import { stat } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import type { ViteDevServer } from 'vite'
import type { RunningPlace, SourcePlace } from '../../../engine/debugger/plugin-link.ts'
import { lineFollower, lineHashes } from '../../../engine/debugger/session/follow-line.ts'
import { clientSide } from './client-side.ts'
import { type Place, placeAt, writtenAt } from './places.ts'
import type { SourcePaths } from './source-paths.ts'
import { readText } from './source-text.ts'
import type { Version, Versions } from './versions.ts'

/** Instrumented code has a few copies of an inner function. */
const MAX_COPIES = 16

export interface AskingPage {
  readonly origin: string
  /** When it loaded, by the wall clock. */
  readonly loadedMs: number
}

interface Served extends Version {
  readonly file: string
  /** Gives the line on disk that a line of `text` has become, or 0 if it was edited. */
  follow?: Promise<(line: number) => number>
}

function followerOf(text: string, now: string): (line: number) => number {
  if (text === now) return (line) => line
  const before = lineHashes(text)
  const after = lineHashes(now)
  const follow = lineFollower(before, after)
  return (line) => follow(line).find((each) => after[each - 1] === before[line - 1]) ?? 0
}

function offsetsOf(part: string, code: string): number[] {
  const offsets: number[] = []
  for (let at = code.indexOf(part); at >= 0 && offsets.length <= MAX_COPIES; at = code.indexOf(part, at + 1))
    offsets.push(at)
  return offsets
}

/** After a hot update Vite adds its time to the imports of that file, which moves every offset behind them. */
const hasNewerImports = (code: string, sinceMs: number): boolean =>
  [...code.matchAll(/[?&]t=(\d{13})\b/g)].some(([, ms]) => Number(ms) > sinceMs)

const sinceMsOf = (url: string, page: AskingPage): number =>
  Math.max(Number(new URL(url).searchParams.get('t')), page.loadedMs)

export class Locator {
  readonly #server: ViteDevServer
  readonly #paths: SourcePaths
  readonly #versions: Versions

  constructor(server: ViteDevServer, paths: SourcePaths, versions: Versions) {
    this.#server = server
    this.#paths = paths
    this.#versions = versions
  }

  locate(places: readonly RunningPlace[], page: AskingPage): Promise<(SourcePlace | null)[]> {
    const served = new Map<string, Promise<Served | null>>()
    let everything: Promise<Served[]> | undefined
    const locateOne = async (place: RunningPlace): Promise<SourcePlace | null> => {
      if ('code' in place) {
        everything ??= this.#allServed()
        return this.#find(place.code, await everything)
      }
      if (!served.has(place.url)) served.set(place.url, this.#servedAt(place.url, page))
      const script = await served.get(place.url)
      if (!script) return null
      if (!('offset' in place)) return this.#trace(script, place)
      const fits = place.offset <= script.code.length && !hasNewerImports(script.code, sinceMsOf(place.url, page))
      return fits ? this.#trace(script, placeAt(script.code, place.offset)) : null
    }
    // An address that is malformed, or whose file no longer compiles, has no place.
    return Promise.all(places.map((place) => locateOne(place).catch(() => null)))
  }

  async #trace(served: Served, place: Place): Promise<SourcePlace | null> {
    const written = writtenAt(served.map, place)
    if (!written) return null
    const absolute = resolve(dirname(served.file), written.source || served.file)
    const file = await this.#paths.pathOf(absolute)
    if (file === null) return null
    const { text } = served
    if (text === undefined || absolute !== resolve(served.file))
      return { file, line: written.line, column: written.column }
    served.follow ??= readText({ path: file, absolute }).then((now) => followerOf(text, now))
    const line = (await served.follow)(written.line)
    return line > 0 ? { file, line, column: written.column } : null
  }

  /** The one place that has a function's text. If a library has it too, the function may be the library's. */
  async #find(part: string, everything: readonly Served[]): Promise<SourcePlace | null> {
    const matches = everything.flatMap((served) => offsetsOf(part, served.code).map((offset) => ({ served, offset })))
    if (matches.length === 0 || matches.length > MAX_COPIES) return null
    const [first, ...others] = await Promise.all(
      matches.map(({ served, offset }) => this.#trace(served, placeAt(served.code, offset))),
    )
    return others.every((other) => other?.file === first?.file && other?.line === first?.line) ? first : null
  }

  /** A module that no page has loaded is left alone, since compiling it could make Vite bundle a package and reload. */
  async #allServed(): Promise<Served[]> {
    const modules = [...clientSide(this.#server).moduleGraph.idToModuleMap.values()].filter(
      (module) =>
        module.type === 'js' && module.file && (module.transformResult || module.isSelfAccepting !== undefined),
    )
    const versions = await Promise.all(modules.map((module) => this.#versions.newest(module).catch(() => null)))
    return versions.flatMap((version, i) => (version ? [{ ...version, file: modules[i].file! }] : []))
  }

  async #servedAt(address: string, page: AskingPage): Promise<Served | null> {
    const { base, publicDir } = this.#server.config
    const { origin, pathname, search } = new URL(address)
    if (origin !== page.origin || !pathname.startsWith(base)) return null
    const path = decodeURI(pathname.slice(base.length - 1))
    const module = await clientSide(this.#server).moduleGraph.getModuleByUrl(path + search)
    if (!module?.file) return publicDir && /\.m?js$/.test(path) ? this.#publicScript(join(publicDir, path), page) : null
    if (module.type !== 'js' || (await this.#paths.pathOf(module.file)) === null) return null
    const version = await this.#versions.servedTo(module, pathname + search, sinceMsOf(address, page))
    return version && { ...version, file: module.file }
  }

  async #publicScript(file: string, page: AskingPage): Promise<Served | null> {
    const path = await this.#paths.pathOf(file)
    if (path === null || (await stat(file)).mtimeMs > page.loadedMs) return null
    return { file, code: await readText({ path, absolute: file }), text: undefined }
  }
}
