import { countText, plural } from '../../../engine/base/text.ts'
import type { Registry } from '../../registry.ts'
import type { Reply } from '../../verb.ts'
import { fileName, type SaveFile } from '../../files.ts'
import { EXPRESSION } from './play.ts'
import { store } from './row-argument.ts'

/** `held` is the last replay that was saved or dropped on the console. */
export function addReplayVerbs(registry: Registry, save: SaveFile, held: { replay: string | null }): void {
  const last = (): string => {
    if (held.replay === null)
      throw new Error('there is no replay yet. Type replay save, or drop a replay file on the open console')
    return held.replay
  }
  const saved = (name: string, replay: string): Partial<Reply> => {
    const file = fileName(name, '.json')
    held.replay = replay
    const { ticks, events } = JSON.parse(replay) as { ticks: number; events: unknown[] }
    save(file, new Blob([replay], { type: 'application/json' }))
    return {
      text: `saved ${file}: ${plural(ticks, 'tick')}, ${plural(events.length, 'input')}, ${countText(replay.length)} bytes`,
      data: { file, replay },
    }
  }
  registry.add({
    name: 'replay save',
    help: 'Save all that was played since the start as a file',
    args: { name: { type: 'string', default: 'replay' } },
    run: ({ name }) => saved(name, store().saveReplay()),
  })
  registry.add({
    name: 'replay play',
    help: 'Start over and play the replay that was last saved or dropped, checking each tick',
    run: () => {
      const data = store().playReplay(last())
      return { ok: data.ok, text: data.text, data }
    },
  })
  registry.add({
    name: 'replay minimize',
    help: 'Save that replay again, with only the inputs that it takes to make an expression true',
    args: { expression: EXPRESSION },
    run: ({ expression }) => saved('minimized', store().minimizeReplay(last(), expression)),
  })
}
