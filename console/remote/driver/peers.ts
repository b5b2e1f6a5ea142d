import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { checkVersion, NEEDS, type PeerUser } from '../../../engine/base/peers.ts'

/** Many packages do not export their package.json, so it is looked for where Node looks for the package. */
function installedVersion(name: string, importer: string): string | undefined {
  const folders = createRequire(importer).resolve.paths(name) ?? []
  const file = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync)
  return file && (JSON.parse(readFileSync(file, 'utf8')) as { version?: string }).version
}

/** Throws if the file `importer` would get a peer that is too old. One that is missing fails later, as it loads. */
export function checkInstalled(user: PeerUser, importer: string = import.meta.url): void {
  for (const peer of Object.keys(NEEDS[user])) {
    const found = installedVersion(peer, importer)
    if (found) checkVersion(user, peer as never, found)
  }
}

/** Runs `load`, which imports the peers of `user`, and names any that is missing or too old. */
export async function loadPeers<T>(user: PeerUser, load: () => Promise<T>, importer?: string): Promise<T> {
  checkInstalled(user, importer)
  try {
    return await load()
  } catch (cause) {
    if (!/MODULE_NOT_FOUND/.test(String((cause as { code?: unknown } | null)?.code))) throw cause
    const peers = Object.keys(NEEDS[user])
    throw new Error(`this needs ${peers.join(' and ')}. Run: npm install --save-dev ${peers.join(' ')}`, { cause })
  }
}
