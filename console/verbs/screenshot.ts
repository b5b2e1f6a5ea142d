import { countText } from '../../engine/base/text.ts'
import { fileName, type SaveFile } from '../files.ts'
import type { Registry } from '../registry.ts'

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
