import { countText, plural } from '../../../engine/base/text.ts'
import { checkRoom, subjectIfAny } from '../../../engine/devtools/current.ts'
import { fileName, type SaveFile } from '../../files.ts'
import type { Registry } from '../../registry.ts'
import { isStrong } from '../../replay/causes.ts'
import type { PlayOptions } from '../../replay/hand-over.ts'
import { isTape, writeTape } from '../../replay/tape-file.ts'
import type { Tape, TapeResult } from '../../replay/tape.ts'
import type { Reply } from '../../verb.ts'
import { EXPRESSION } from './play.ts'
import { store } from './row-argument.ts'

const NOT_RECORDING = 'this page is not recorded. Add ?record to its address, and play again'

/** Replays of a whole page, for a game that is not on the engine. */
export interface PageReplays {
  /** What has been recorded so far. Null without `?record`. */
  readonly tape: Tape | null
  /** Of the replay that the page was opened for: its result, or why it could not be played. */
  readonly outcome: TapeResult | string | null
  /** Throws on a bad file. Otherwise the page reloads soon after, and plays it. */
  play(file: string, options: PlayOptions): Promise<Tape>
}

/** Throws on a replica, which has neither the engine's replays nor the page's. */
function onEngine(): boolean {
  checkRoom('replays')
  return subjectIfAny()?.replays !== undefined
}

function summaryOf({ frames, events }: Tape): string {
  const seconds = frames.reduce((sum, ms) => sum + ms, 0) / 1000
  const inputs = events.filter(({ kind }) => kind === 'input').length
  return `${plural(frames.length, 'frame')} in ${seconds.toFixed(1)} s, ${plural(inputs, 'input')}`
}

/** A line for the first of each kind of thing that a replay cannot repeat. */
function warningsOf({ events }: Tape): string[] {
  const lines = new Map<string, string>()
  for (const event of events) {
    const after = `after frame ${countText(event.frame)}`
    if (event.kind === 'note' && isStrong(event.source) && !lines.has(event.source))
      lines.set(event.source, `A replay cannot repeat this, ${after}: ${event.text}`)
    if (event.kind === 'input' && event.input.type === 'secret' && !lines.has('secret'))
      lines.set('secret', `What was typed into a password field ${after} is left out`)
  }
  return [...lines.values()]
}

/** `held` is the last replay that was saved or dropped on the console. */
export function addReplayVerbs(
  registry: Registry,
  save: SaveFile,
  held: { replay: string | null },
  page: PageReplays,
): void {
  const last = (): string => {
    if (held.replay === null)
      throw new Error('there is no replay yet. Type replay save, or drop a replay file on the open console')
    return held.replay
  }
  const saved = (name: string, replay: string, summary: string, warnings: string[] = []): Partial<Reply> => {
    const file = fileName(name, '.json')
    held.replay = replay
    save(file, new Blob([replay], { type: 'application/json' }))
    return {
      text: [`saved ${file}: ${summary}, ${countText(replay.length)} bytes`, ...warnings].join('\n'),
      data: { file, replay },
    }
  }
  const savedFromEngine = (name: string, replay: string): Partial<Reply> => {
    const { ticks, events } = JSON.parse(replay) as { ticks: number; events: unknown[] }
    return saved(name, replay, `${plural(ticks, 'tick')}, ${plural(events.length, 'input')}`)
  }
  const savedFromPage = async (name: string): Promise<Partial<Reply>> => {
    const { tape } = page
    if (!tape) throw new Error(NOT_RECORDING)
    return saved(name, await writeTape(tape), summaryOf(tape), warningsOf(tape))
  }
  const playInPage = async (file: string): Promise<Partial<Reply>> => {
    const tape = await page.play(file, { paced: true })
    return { text: `the page reloads to play ${summaryOf(tape)}`, data: { reloads: true, frames: tape.frames.length } }
  }
  registry.add({
    name: 'replay',
    help: 'Say what has been recorded, and how the last replay went',
    run: () => {
      checkRoom('replays')
      const { tape, outcome } = page
      if (!tape) return onEngine() ? 'the engine keeps all that is played. Type replay save' : NOT_RECORDING
      const played = typeof outcome === 'string' ? `the replay failed: ${outcome}` : outcome?.text
      return {
        text: [`recording on seed ${tape.seed}: ${summaryOf(tape)}`, ...warningsOf(tape), played ?? []]
          .flat()
          .join('\n'),
        data: { seed: tape.seed, frames: tape.frames.length, played: outcome },
      }
    },
  })
  registry.add({
    name: 'replay save',
    help: 'Save all that was played since the start as a file',
    args: { name: { type: 'string', default: 'replay' } },
    run: ({ name }) => (onEngine() ? savedFromEngine(name, store().saveReplay()) : savedFromPage(name)),
  })
  registry.add({
    name: 'replay play',
    help: 'Start over and play the replay that was last saved or dropped, checking each tick',
    run: () => {
      checkRoom('replays')
      const file = last()
      if (isTape(file) || !onEngine()) return playInPage(file)
      const data = store().playReplay(file)
      return { ok: data.ok, text: data.text, data }
    },
  })
  registry.add({
    name: 'replay minimize',
    help: 'Save that replay again, with only the inputs that it takes to make an expression true',
    args: { expression: EXPRESSION },
    run: ({ expression }) => {
      if (!onEngine())
        throw new Error(
          'each try needs a fresh page, so save the replay and run: wirehud replay <file> --url <url> --minimize <expression>',
        )
      return savedFromEngine('minimized', store().minimizeReplay(last(), expression))
    },
  })
}
