// Which files the page may reach.
import { realpathSync } from 'node:fs'
import { readdir, realpath, stat } from 'node:fs/promises'
import { isAbsolute, join, relative, resolve } from 'node:path'
import { isFileServingAllowed, normalizePath, type ViteDevServer } from 'vite'
import { clip, oneLine } from '../../../engine/base/text.ts'

const SOURCE = /\.([cm]?[jt]s|[jt]sx|glsl|wgsl|vert|frag|vs|fs|css|html)$/
/** On Windows these separate folders, name a drive or a stream, or are dropped from the end of a name. */
const ODD_NAME = /^$|[\\:\p{Cc}]|[. ]$/u

const isHidden = (name: string): boolean => name.startsWith('.') || name.toLowerCase() === 'node_modules'

/** Why a path from the root is refused by its spelling, or ''. */
function objectionTo(path: string): string {
  const names = path.split('/')
  const last = names.at(-1)!.toLowerCase()
  if (names.includes('..') || isAbsolute(path)) return "it is not a path inside Vite's root"
  if (names.some((name) => ODD_NAME.test(name))) return "write it from Vite's root, with forward slashes"
  if (names.some(isHidden)) return 'dot files, dot folders and node_modules are out of reach'
  if (last.includes('.config.')) return 'configuration files are out of reach'
  return SOURCE.test(last) ? '' : 'only JavaScript, TypeScript, shader, CSS and HTML files are source files'
}

export interface SourcePath {
  /** From the root, with links resolved. */
  readonly path: string
  readonly absolute: string
}

export class SourcePaths {
  readonly #server: ViteDevServer
  readonly #root: string

  constructor(server: ViteDevServer) {
    this.#server = server
    this.#root = realpathSync.native(server.config.root)
  }

  /** Throws unless `file` is an existing source file, both as it is spelled and where its links lead. */
  async check(file: string): Promise<SourcePath> {
    const refuse = (why: string): Error => new Error(`cannot open "${oneLine(clip(file, 200))}": ${why}`)
    const spelling = objectionTo(file)
    if (spelling) throw refuse(spelling)
    const absolute = await realpath(join(this.#root, file)).catch(() => null)
    if (!absolute || !(await stat(absolute)).isFile()) throw refuse("there is no such file under Vite's root")
    const path = normalizePath(relative(this.#root, absolute))
    const target = objectionTo(path)
    if (target) throw refuse(`it is a link to another file, and ${target}`)
    const setting = this.#objectionOfVite(path)
    if (setting) throw refuse(setting)
    return { path, absolute: normalizePath(absolute) }
  }

  /** The path from the root of a source file, or null for any other. */
  async pathOf(absolute: string): Promise<string | null> {
    try {
      const { path } = await this.check(normalizePath(relative(this.#root, await realpath(absolute))))
      return path
    } catch {
      return null
    }
  }

  /** Sorted, and without links or the output of a build. */
  async list(): Promise<string[]> {
    const output = resolve(this.#root, this.#server.config.build.outDir)
    const paths: string[] = []
    const folders = ['']
    for (const folder of folders) {
      const entries = await readdir(join(this.#root, folder), { withFileTypes: true }).catch(() => [])
      for (const entry of entries.filter(({ name }) => !isHidden(name))) {
        const path = folder + entry.name
        if (entry.isDirectory() && join(this.#root, path) !== output) folders.push(`${path}/`)
        if (entry.isFile() && !objectionTo(path) && !this.#objectionOfVite(path)) paths.push(path)
      }
    }
    return paths.sort()
  }

  #objectionOfVite(path: string): string {
    const { config } = this.#server
    const spellings = [this.#root, config.root].map((root) => normalizePath(join(root, path)))
    // Vite runs these in Node as soon as they change.
    if ([config.configFile, ...config.configFileDependencies].some((file) => spellings.includes(file!)))
      return "it is part of Vite's configuration"
    return isFileServingAllowed(spellings[1], this.#server) ? '' : "Vite's server.fs setting denies it"
  }
}
