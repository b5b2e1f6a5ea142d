import { realpathSync } from 'node:fs'
import { normalizePath, type ResolvedConfig } from 'vite'
import { ownPath } from './own-path.ts'

/** With one of these, a module is a wrapper that Vite writes, and not the file's code. */
const WRAPPER = /[?&](raw|url|worker|sharedworker)(&|$)/
const OWN_FOLDERS = ['engine/', 'console/', 'overlay-gl/'].map(ownPath)

export const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/

export const fileOf = (id: string): string => id.split('?')[0]

/** Returns a function that gives a module's path from the root, or null if it is not the code of one of the game's own files. */
export function gameModules({ root, cacheDir }: ResolvedConfig): (id: string) => string | null {
  const roots = [root, normalizePath(realpathSync.native(root))].map((each) => each.replace(/\/?$/, '/'))
  const others = [...OWN_FOLDERS, `${normalizePath(cacheDir)}/deps`]
  return (id) => {
    const file = fileOf(id)
    const start = roots.find((each) => file.startsWith(each))
    if (!start || WRAPPER.test(id) || others.some((each) => file.startsWith(each))) return null
    const path = file.slice(start.length)
    return path.split('/').includes('node_modules') ? null : path
  }
}
