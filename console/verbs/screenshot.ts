import { countText } from '../../engine/diagnostics/describe.ts'
import type { Registry } from '../registry.ts'

export type SaveFile = (name: string, blob: Blob) => void

/** A name that is safe for a download, ending in `extension`. */
export function fileName(name: string, extension: string): string {
  const safe = name.replace(/[^\p{L}\p{N}_. -]/gu, '_').slice(0, 100)
  return safe.toLowerCase().endsWith(extension) ? safe : safe + extension
}

export function addScreenshotVerb(registry: Registry, capture: () => Promise<Blob>, save: SaveFile): void {
  registry.add({
    name: 'screenshot',
    help: 'Save the game and the overlay, without the console, as a PNG',
    args: { name: { type: 'string', default: 'wirehud' } },
    run: async ({ name }) => {
      const blob = await capture()
      const file = fileName(name, '.png')
      save(file, blob)
      return { text: `saved ${file}, ${countText(blob.size)} bytes`, data: { file, bytes: blob.size } }
    },
  })
}
