import type { Condition, Replays } from '../devtools/capabilities.ts'
import type { PlayResult } from '../devtools/reports.ts'
import { cutDown } from '../base/cut-down.ts'
import { toJson } from '../base/detach.ts'
import { countText, errorText, quote } from '../base/text.ts'
import { changesBetween } from '../simulation/changes.ts'
import { fieldDigests, hashOf } from '../simulation/digest.ts'
import type { Game } from '../simulation/game.ts'
import type { JournalEntry } from '../simulation/journal.ts'
import { returnProblem, runAside } from '../simulation/moment.ts'
import type { WorldFrame } from '../simulation/world-frame.ts'
import { MAX_STEP_TICKS } from '../time/game-clock.ts'
import { runTicks } from '../time/stepping.ts'
import type { GameBreaks } from './breaks.ts'
import { compile } from './expression.ts'
import { muted } from '../debugger/muted.ts'
import { restartGame, saveSelection } from './kept-selection.ts'
import type { Recorder } from './recorder.ts'
import { CheckColumn, checkReader } from './replay-checks.ts'
import { MAX_REPLAY_LENGTH, readReplay, type ReplayFile, TOO_LONG, tooLarge, writeReplay } from './replay-file.ts'

type Script = Pick<ReplayFile, 'seed' | 'ticks' | 'events'>

const HASH_EVERY_TICKS = 60
/** A field that no entity has checks as 0. */
const checksOf = (frame: WorldFrame): Map<string, number> => {
  const checks = new Map<string, number>()
  for (const [field, { high }] of fieldDigests(frame))
    checks.set(field, 1 + (((high >>> 0) + (checks.get(field) ?? 0)) % 4095))
  return checks
}

const notRepeated = (how: string): Error =>
  new Error(
    `the game does not repeat: run again on the same inputs, ${how}. ` +
      'Keep its state in traits, and take time and randomness from the tick',
  )

/** Replays run in the game itself, from a restart, so hashes are computed on saving and not during play. */
export class GameReplays implements Replays {
  readonly #game: Game
  readonly #recorder: Recorder
  readonly #breaks: GameBreaks

  constructor(game: Game, recorder: Recorder, breaks: GameBreaks) {
    this.#game = game
    this.#recorder = recorder
    this.#breaks = breaks
  }

  save(): string {
    const game = this.#game
    if (game.tickCount > MAX_STEP_TICKS)
      throw new Error(
        `a replay holds up to ${countText(MAX_STEP_TICKS)} ticks, and the game has run ${countText(game.tickCount)}`,
      )
    const live = game.capture()
    const stray = [...game.strays].find((id) => game.ids.get(id) !== undefined)
    if (stray !== undefined)
      throw new Error(
        `the game does not repeat: #${stray} was spawned outside the scene and its systems, so a restart would not spawn it. ` +
          'Spawn it in one of those',
      )
    // The second run takes its inputs as the file will give them.
    const events = JSON.parse(toJson(game.journal)) as JournalEntry[]
    return this.#aside(() => {
      const file = this.#record({ seed: game.seed, ticks: game.tickCount, events })
      const [change] = changesBetween(live, game.capture()).list
      if (!change) return file
      throw notRepeated(`it ends with another ${change.field} of #${change.id}`)
    })
  }

  play(text: string): PlayResult {
    const game = this.#game
    const file = this.#read(text)
    const readers = Object.entries(file.fields).map(
      ([field, checks]) => [field, checkReader(checks, file.ticks + 1)!] as const,
    )
    let fields: string[] = []
    let problem = ''
    muted(() => restartGame(game, file.seed))
    game.clock.pause()
    this.#recorder.clear()
    const ended = this.#breaks.without(() =>
      this.#run(file, (frame, failure) => {
        const checks = checksOf(frame)
        const wrong = readers.filter(([field, next]) => next() !== (checks.get(field) ?? 0)).map(([field]) => field)
        fields = [...wrong, ...[...checks.keys()].filter((field) => !Object.hasOwn(file.fields, field))]
        const hash = file.hashes[game.tickCount]
        problem =
          fields.slice(0, 6).join(', ') || failure || (hash !== undefined && hash !== hashOf(frame) ? 'the hash' : '')
        return problem !== ''
      }),
    )
    if (!problem && ended) problem = ended
    const tick = game.tickCount
    const hash = hashOf(game.capture())
    return {
      ok: !problem,
      tick,
      hash,
      fields,
      text: problem
        ? `the replay first differs at tick ${tick}: ${problem}`
        : `all ${countText(tick)} ticks match, hash ${hash}`,
    }
  }

  minimize(text: string, failure: Condition): string {
    const game = this.#game
    const { seed, ticks, events } = this.#read(text)
    const read = compile(failure)
    const failsAt = (script: Script): number | null => {
      let failed = false
      game.startOver(script.seed)
      this.#run(script, (frame) => {
        failed = Boolean(read({ frame, tick: game.tickCount, dt: game.tickDuration, game }))
        return failed
      })
      return failed ? game.tickCount : null
    }
    return this.#aside(() => {
      const first = failsAt({ seed, ticks, events })
      if (first === null)
        throw new Error(
          `the condition never holds in the replay's ${countText(ticks)} ticks, so there is nothing to minimize`,
        )
      const search = cutDown(events.filter(({ tick }) => tick <= first))
      let next = search.next()
      while (!next.done) next = search.next(failsAt({ seed, ticks, events: next.value }) !== null)
      const needed = next.value
      const end = failsAt({ seed, ticks, events: needed }) ?? ticks
      return this.#record({ seed, ticks: end, events: needed.filter(({ tick }) => tick <= end) })
    })
  }

  #read(text: string): ReplayFile {
    const file = readReplay(text)
    const { sceneName, tickDuration } = this.#game
    if (file.scene !== sceneName)
      throw new Error(`the replay is of the scene ${quote(file.scene)}, and this game runs ${quote(sceneName)}`)
    if (Math.abs(file.tickRate * tickDuration - 1) > 1e-9)
      throw new Error(`the replay has ${file.tickRate} ticks a second, and this game has another rate`)
    this.#game.checkRestart()
    return file
  }

  /** Runs `work`, and then puts the present back. */
  #aside(work: () => string): string {
    const game = this.#game
    game.checkRestart()
    if (game.midTick) throw new Error('the game is stopped inside a tick. Finish it with step first')
    if (game.loading) throw new Error('the scene is still loading. Try again when it shows')
    const problem = returnProblem(game)
    if (problem) throw new Error(`the game would be run again, and could not be put back: ${problem}`)
    const restoreSelection = saveSelection()
    try {
      return this.#recorder.without(() => this.#breaks.aside(() => runAside(game, work)))
    } finally {
      restoreSelection()
    }
  }

  #record(script: Script): string {
    const game = this.#game
    const hashes: Record<string, string> = {}
    const columns = new Map<string, CheckColumn>()
    game.startOver(script.seed)
    const held = this.#run(script, (frame, failure) => {
      if (failure) throw notRepeated(`an edit at tick ${game.tickCount} does not fit: ${failure}`)
      const { tickCount: tick } = game
      const checks = checksOf(frame)
      for (const field of checks.keys()) if (!columns.has(field)) columns.set(field, new CheckColumn(tick))
      let length = 0
      for (const [field, column] of columns) {
        column.add(checks.get(field) ?? 0)
        length += column.packed.length
      }
      if (length > MAX_REPLAY_LENGTH) throw tooLarge(`by tick ${countText(tick)} ${TOO_LONG}`)
      if (tick % HASH_EVERY_TICKS === 0 || tick === script.ticks) hashes[tick] = hashOf(frame)
      return false
    })
    if (held) throw notRepeated(`it stops at tick ${game.tickCount}, as ${held}`)
    const fields = Object.fromEntries([...columns].map(([field, column]) => [field, column.text()]))
    return writeReplay({
      scene: game.sceneName,
      tickRate: Number((1 / game.tickDuration).toPrecision(12)),
      ...script,
      hashes,
      fields,
    })
  }

  /**
   * Plays a script in a game that has just started over. `stops` sees the world before each tick and at the end, with the
   * message of an edit that did not fit. Returns why the game could not go on, or ''.
   */
  #run({ ticks, events }: Script, stops: (frame: WorldFrame, failure: string) => boolean): string {
    const game = this.#game
    let next = 0
    let frame: WorldFrame | undefined
    let ended = false
    const applyAndCheck = (): boolean => {
      let failure = ''
      for (; events[next]?.tick === game.tickCount; next++) {
        const event = events[next]
        try {
          if ('keys' in event) game.input.scripted = event.keys
          else game.edit(event.edit)
        } catch (error) {
          failure ||= errorText(error)
        }
      }
      frame = game.capture(frame)
      ended = stops(frame, failure) || game.tickCount >= ticks
      return ended
    }
    game.input.scripted = []
    try {
      if (!applyAndCheck()) runTicks(game.clock, Infinity, applyAndCheck)
      return ended ? '' : game.hold
    } finally {
      game.input.scripted = null
    }
  }
}
