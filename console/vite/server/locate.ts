// From a place in the code that the browser runs to the place where it was written.
import { dirname, join, resolve } from 'node:path'
import type { ViteDevServer } from 'vite'
import type { RunningPlace, SourcePlace } from '../../../engine/debugger/plugin-link.ts'
import { clientSide } from './client-side.ts'
import { placeAt, writtenAt } from './places.ts'
import type { SourcePaths } from './source-paths.ts'
import { readText } from './source-text.ts'

export interface AskingPage {
  readonly origin: string
  /** When it loaded, by the wall clock. */
  readonly loadedMs: number
}

interface Served {
  readonly file: string
  readonly code: string
  readonly map?: object | null
}

export class Locator {
  /** When each file last had a hot update, by the clock of Vite's `?t=`. */
  readonly updatedMs = new Map<string, number>()
  readonly #server: ViteDevServer
  readonly #paths: SourcePaths

  constructor(server: ViteDevServer, paths: SourcePaths) {
    this.#server = server
    this.#paths = paths
  }

  locate(places: readonly RunningPlace[], page: AskingPage): Promise<(SourcePlace | null)[]> {
    const urls = new Set(places.map(({ url }) => url))
    // An address that is malformed, or whose file no longer compiles, has no place.
    const served = new Map([...urls].map((url) => [url, this.#servedAt(url, page).catch(() => null)]))
    return Promise.all(places.map(async (place) => this.#trace(await served.get(place.url)!, place)))
  }

  async #trace(served: Served | null, place: RunningPlace): Promise<SourcePlace | null> {
    if (!served || ('offset' in place && place.offset > served.code.length)) return null
    const written = writtenAt(served.map, 'offset' in place ? placeAt(served.code, place.offset) : place)
    if (!written) return null
    const file = await this.#paths.pathOf(resolve(dirname(served.file), written.source || served.file))
    return file === null ? null : { file, line: written.line, column: written.column }
  }

  async #servedAt(address: string, page: AskingPage): Promise<Served | null> {
    const { base, publicDir } = this.#server.config
    const { origin, pathname, search, searchParams } = new URL(address)
    if (origin !== page.origin || !pathname.startsWith(base)) return null
    const path = decodeURI(pathname.slice(base.length - 1))
    const client = clientSide(this.#server)
    const module = await client.moduleGraph.getModuleByUrl(path + search)
    if (!module?.file) return publicDir && /\.m?js$/.test(path) ? this.#publicScript(join(publicDir, path)) : null
    if (module.type !== 'js' || (await this.#paths.pathOf(module.file)) === null) return null
    // Only the newest code has a map, and that map would give wrong lines for older code.
    const versionMs = Math.max(Number(searchParams.get('t')), page.loadedMs)
    if (versionMs < (this.updatedMs.get(module.file) ?? 0)) return null
    const result = module.transformResult ?? (await client.transformRequest(module.url))
    return result && { file: module.file, code: result.code, map: result.map }
  }

  async #publicScript(file: string): Promise<Served | null> {
    const path = await this.#paths.pathOf(file)
    return path === null ? null : { file, code: await readText({ path, absolute: file }) }
  }
}
