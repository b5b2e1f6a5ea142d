// The compiled code of a file as it was before each change, since a page goes on running old code after a hot update.
import type { EncodedSourceMap } from '@jridgewell/trace-mapping'
import type { TransformResult, ViteDevServer } from 'vite'
import { hasProbes } from '../instrument/transform.ts'
import { clientSide } from './client-side.ts'

const KEPT_VERSIONS = 8

export interface Version {
  readonly code: string
  readonly map?: object | null
  /** The source that it was compiled from. */
  readonly text: string | undefined
}

export interface Module {
  readonly url: string
  readonly file: string | null
  readonly transformResult: TransformResult | null
}

interface Replaced {
  /** When the file changed, by the clock of Vite's `?t=`. */
  readonly untilMs: number
  /** By the module's URL. */
  readonly versions: Map<string, Version>
}

/**
 * The map of a script inside a page can count lines that plugins add to the HTML, so its lines are looked up by their
 * text. Probes change that text, but a script gets them only if its map fits the page.
 */
function inlineVersion({ code, map }: TransformResult): Version {
  if (!hasProbes(code)) return { code, text: code }
  return { code, map, text: (map as EncodedSourceMap | null)?.sourcesContent?.[0] ?? undefined }
}

export class Versions {
  readonly #server: ViteDevServer
  readonly #textOf: (file: string) => string | undefined
  /** Of each file, the oldest first. */
  readonly #replaced = new Map<string, Replaced[]>()
  readonly #known = new WeakMap<TransformResult, Version>()
  readonly #requestedMs = new Map<string, number>()

  /** `textOf` gives the source that Vite last compiled. */
  constructor(server: ViteDevServer, textOf: (file: string) => string | undefined) {
    this.#server = server
    this.#textOf = textOf
  }

  /** Call with the path and query of each request. */
  requested(url: string): void {
    this.#requestedMs.set(url, Date.now())
  }

  /** Call when a file has changed, before Vite or `textOf` knows of it. */
  replace(file: string): void {
    const modules = clientSide(this.#server).moduleGraph.getModulesByFile(file)
    if (!modules) return
    const versions = new Map<string, Version>()
    for (const { url, transformResult } of modules)
      if (transformResult) versions.set(url, this.#versionOf(file, transformResult))
    const list = [...(this.#replaced.get(file) ?? []), { untilMs: Date.now(), versions }].slice(-KEPT_VERSIONS - 1)
    // The first then stands for all the older ones, which are unknown.
    if (list.length > KEPT_VERSIONS) list[0].versions.clear()
    this.#replaced.set(file, list)
  }

  async newest({ url, file, transformResult }: Module): Promise<Version | null> {
    const result = transformResult ?? (await clientSide(this.#server).transformRequest(url))
    return result && this.#versionOf(file!, result)
  }

  /** What a page got for `request`, which it made at `sinceMs` or later. Null if that is not certain. */
  async servedTo(module: Module, request: string, sinceMs: number): Promise<Version | null> {
    const old = this.#replaced.get(module.file!)?.find(({ untilMs }) => sinceMs < untilMs)
    if (!old) return this.newest(module)
    const askedAgain = (this.#requestedMs.get(request) ?? 0) >= old.untilMs
    return askedAgain ? null : (old.versions.get(module.url) ?? null)
  }

  #versionOf(file: string, result: TransformResult): Version {
    const { code, map } = result
    const version =
      this.#known.get(result) ??
      (file.endsWith('.html') ? inlineVersion(result) : { code, map, text: this.#textOf(file) })
    this.#known.set(result, version)
    return version
  }
}
