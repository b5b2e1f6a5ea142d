import { existsSync, readdirSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join, relative, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { ViteDevServer } from 'vite'
import { quote } from '../../../engine/base/text.ts'
import type { DevtoolsState, HeadlessGame, Systems } from '../../../engine/index.ts'
import { firstLine } from '../driver/failure.ts'
import { checkInstalled, loadPeers } from '../driver/peers.ts'

const SOURCE = /\.(m?[jt]s|[jt]sx)$/
const MAX_DEPTH = 5
const BRIDGE = 'virtual:wirehud-bridge/'

/** `coin-run`, `CoinRun` and `coin_run` are one name. */
const plain = (name: string): string => name.replace(SOURCE, '').replace(/[-_ ]/g, '').toLowerCase()

function* sourcesIn(folder: string, depth: number): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name)
    if (entry.isFile() && SOURCE.test(entry.name)) yield path
    else if (entry.isDirectory() && depth < MAX_DEPTH && !/^(\.|node_modules$|dist$|build$)/.test(entry.name))
      yield* sourcesIn(path, depth + 1)
  }
}

/** A scene is a file, with `#Export` where it has several, or the name of one under the root. */
function findScene(root: string, scene: string): { file: string; name: string } {
  const [given, exported] = scene.split('#')
  if (existsSync(resolve(root, given)) && statSync(resolve(root, given)).isFile())
    return { file: resolve(root, given), name: exported ?? basename(given) }
  const all = SOURCE.test(given) ? [] : [...sourcesIn(root, 0)].filter((file) => plain(basename(file)) === plain(given))
  const inScenes = all.filter((file) => /[/\\]scenes[/\\]/.test(file))
  const files = inScenes.length > 0 ? inScenes : all
  if (files.length === 1) return { file: files[0], name: exported ?? given }
  if (files.length > 1)
    throw new Error(
      `${quote(given)} fits ${files.map((file) => relative(root, file)).join(' and ')}. Give --scene one of these files`,
    )
  throw new Error(
    `there is no scene ${quote(given)}. Give --scene a file, or the name of one such as src/scenes/<Name>.tsx`,
  )
}

async function startVite(root: string): Promise<ViteDevServer> {
  const importer = join(root, 'game.js')
  const load = async (): Promise<typeof import('vite')> => {
    const loaded = await import(pathToFileURL(createRequire(importer).resolve('vite')).href)
    return loaded.createServer ? loaded : loaded.default
  }
  const vite = await loadPeers('loading a scene', load, importer)
  // Vite loads the engine the same way as the scene does, so that both share one copy of its registries.
  const bridge = {
    name: 'wirehud-bridge',
    resolveId: (id: string) => (id.startsWith(BRIDGE) ? id : null),
    load: (id: string) => (id.startsWith(BRIDGE) ? `export * from 'wirehud/${id.slice(BRIDGE.length)}'` : null),
  }
  return vite.createServer({
    root,
    appType: 'custom',
    logLevel: 'silent',
    plugins: [
      bridge,
      {
        name: 'wirehud-no-scan',
        config: (config) => {
          config.optimizeDeps = { noDiscovery: true }
        },
      },
    ],
    cacheDir: join(root, 'node_modules/.vite-wirehud'),
    server: { middlewareMode: true, hmr: false, ws: false, watch: null },
  })
}

function explained(scene: string, cause: unknown): Error {
  const missing = /Cannot find (?:package|module) '((?:@[^/']+\/)?[^/'.][^/']*)/.exec(firstLine(cause))?.[1]
  return new Error(
    missing
      ? `this needs ${missing}. Run: npm install ${missing}`
      : `the scene ${quote(scene)} did not load: ${firstLine(cause)}`,
    { cause },
  )
}

export interface SceneOptions {
  seed?: number | undefined
  tickRate?: number | undefined
}

export interface LoadedScene {
  readonly scene: never
  readonly isComponent: boolean
  readonly settings: SceneOptions & { systems: Systems | undefined }
  /** Loads an entry point of wirehud, such as `engine`, as the scene does. */
  readonly entry: <Module>(name: string) => Promise<Module>
}

/** Loads a scene's file through the game's own Vite, with no browser. */
export async function withSceneFile<T>(
  scene: string,
  options: SceneOptions,
  work: (loaded: LoadedScene) => Promise<T>,
): Promise<T> {
  const root = process.cwd()
  const { file, name } = findScene(root, scene)
  const server = await startVite(root)
  try {
    // An old peer can fail as it is imported, before the engine gets to check it.
    checkInstalled('wirehud/engine')
    const load = <Module>(id: string): Promise<Module> =>
      server.ssrLoadModule(id).catch((cause: unknown) => Promise.reject(explained(scene, cause))) as Promise<Module>
    const exports = await load<Record<string, unknown>>(file)
    const key = [Object.keys(exports).find((other) => plain(other) === plain(name)), 'scene', 'default'].find(
      (other) => other && exports[other],
    )
    if (!key)
      throw new Error(
        `${relative(root, file)} exports no scene. Export a component named as the file, or a function named scene`,
      )
    const settings = {
      seed: options.seed ?? (exports.seed as number),
      tickRate: options.tickRate ?? (exports.tickRate as number),
      systems: exports.systems as Systems,
    }
    const isComponent = /^[A-Z]/.test(key) || (key === 'default' && file.endsWith('x'))
    if (isComponent) checkInstalled('wirehud/game')
    return await work({ scene: exports[key] as never, isComponent, settings, entry: (name) => load(BRIDGE + name) })
  } finally {
    await server.close()
  }
}

/** Mounts a scene, and hands its store to `work`. */
export function withScene<T>(
  name: string,
  options: SceneOptions,
  work: (store: () => DevtoolsState) => T | Promise<T>,
): Promise<T> {
  return withSceneFile(name, options, async ({ scene, isComponent, settings, entry }) => {
    const engine = await entry<typeof import('../../../engine/index.ts')>('engine')
    const components = isComponent ? await entry<typeof import('../../../engine/components/index.ts')>('game') : null
    const made = components
      ? components.mountHeadlessScene(scene, settings)
      : engine.createHeadlessGame({ ...settings, scene })
    const game: HeadlessGame = await made.catch((cause: unknown) => Promise.reject(explained(name, cause)))
    try {
      engine.attachDevtools(game)
      return await work(() => engine.devtools.getState())
    } finally {
      game.dispose()
    }
  })
}
