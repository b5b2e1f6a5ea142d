import { plural } from '../../engine/base/text.ts'
import type { Prompt } from '../prompt.ts'
import { Receipt } from '../runner.ts'

export function addOutputVerbs({ verbs, scrollback }: Prompt, copy: (text: string) => Promise<void>): void {
  verbs.add({
    name: 'clear',
    help: 'Empty the console',
    run: () => {
      scrollback.clear()
      return new Receipt('cleared the console')
    },
  })
  verbs.add({
    name: 'copy',
    help: 'Copy the last reply, or all output, to the clipboard',
    args: { what: { type: 'enum', values: ['last', 'all'], default: 'last' } },
    run: async ({ what }) => {
      const text = what === 'all' ? scrollback.lines.map((line) => line.text).join('\n') : scrollback.copyable
      if (text === '') throw new Error('nothing has been printed')
      await copy(text)
      return { text: `copied ${plural(text.split('\n').length, 'line')}`, data: text }
    },
  })
}
