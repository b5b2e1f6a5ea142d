import { projectSources } from '../../engine/debugger/needs-plugin.ts'
import { resolveFile } from '../../engine/debugger/session/file-names.ts'
import { placeText } from '../../engine/places/places.ts'
import type { Registry } from '../registry.ts'
import { readPlace } from './debugger-words.ts'

export function addSourceOpenVerb(registry: Registry): void {
  registry.add({
    name: 'source open',
    help: 'Open a file, or file:line, in your own editor',
    args: { place: { type: 'rest', help: 'as in ball.ts:27' } },
    run: async ({ place }) => {
      const sources = projectSources()
      const { name, line = 1 } = readPlace(place)
      const data = { file: resolveFile(name, await sources.list()), line, column: 1 }
      await sources.openOutside(data)
      return { text: `asked your editor to open ${placeText(data)}`, data }
    },
  })
}
