import { didYouMean } from '../../base/suggest.ts'
import { clip, oneLine } from '../../base/text.ts'

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** The one path that ends with `name`, which may lack its extension. The first list that has any such path decides. */
export function resolveFile(name: string, ...lists: (readonly string[])[]): string {
  const wanted = name.replaceAll('\\', '/').replace(/^\.?\//, '')
  const all = lists.flat()
  if (all.includes(wanted)) return wanted
  const shown = `"${oneLine(clip(name, 120))}"`
  const ends = (path: string): boolean => `/${path}`.toLowerCase().endsWith(`/${wanted.toLowerCase()}`)
  for (const paths of lists) {
    const found = paths.filter((path) => ends(path) || ends(path.replace(/\.\w+$/, '')))
    if (found.length === 1) return found[0]
    if (found.length > 1) throw new Error(`${shown} could be ${found.slice(0, 8).join(' or ')}. Give more of its path`)
  }
  const advice =
    didYouMean(baseName(wanted), all.map(baseName)) ||
    " Give its path from Vite's root. A file outside that is not covered."
  throw new Error(`the game has no file ${shown}.${advice}`)
}
