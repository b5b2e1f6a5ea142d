import { fileURLToPath } from 'node:url'
import { normalizePath } from 'vite'

/** The absolute path of something in wirehud's `dist`. */
export const ownPath = (path: string): string =>
  normalizePath(fileURLToPath(new URL(`../../../${path}`, import.meta.url)))
