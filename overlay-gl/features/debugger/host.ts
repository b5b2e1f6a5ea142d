import { stepClock } from '../../../console/verbs/time.ts'
import { countText } from '../../../engine/base/text.ts'
import type { DebugHost, LineDebugger, LineStop } from '../../../engine/debugger/line-debugger.ts'
import { publish } from '../../../engine/devtools/publish.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { GameClock, LineHold } from '../../../engine/time/game-clock.ts'
import { NOT_CONNECTED } from '../../../engine/time/stepping.ts'
import type { Feature } from '../feature.ts'
import { StatementWorlds } from './host-worlds.ts'

const RECORDING = 'This is a recording: the frame has finished'

interface HostNeeds {
  readonly lines: LineDebugger
  readonly clock: GameClock
  readonly notices: Notices
  readonly framesDrawn: () => number
  /** Pauses with no further frame, as soon as the game has drawn one. */
  readonly holdGame: () => void
  /** Has the next frames measured and recorded, so that the one at which the game stops can be drawn again. */
  readonly recordFrames: () => void
}

const placeOf = (stop: LineStop | null): string => `stopped at ${stop ? `${stop.file}:${stop.line}` : 'a line'}`

/** Holds the game while the line debugger is at a stop, and ends the stop when something else moves the game. */
export class GameHost implements DebugHost, Feature {
  readonly panels = {}
  readonly #needs: HostNeeds
  readonly #hold: LineHold
  readonly #worlds = new StatementWorlds()
  readonly #undos: (() => void)[]
  /** Whether the stop came before the game could be held at once. */
  #early = false

  constructor(needs: HostNeeds) {
    const { lines } = needs
    this.#needs = needs
    this.#hold = {
      get stop() {
        return placeOf(lines.stop)
      },
      goesOn: () => {
        // The game's own code may resume its clock in the frame that is being recorded.
        if (!lines.stop) return
        this.#letGo()
        lines.leave()
      },
      settled: () => lines.settled(),
    }
    const heldBefore = lines.holding
    this.#undos = [lines.connect(this), lines.changed.listen(() => this.#follow())]
    this.#early = heldBefore
    this.#follow()
  }

  get busy(): boolean {
    return this.#needs.lines.armed
  }

  get notes(): string[] {
    const { clock, framesDrawn } = this.#needs
    const problem = clock.connected ? clock.pauseCheck?.problem : NOT_CONNECTED
    if (problem) return [`The game is not held: ${problem}`]
    if (!clock.paused) return ['The game is starting, and runs on until it has drawn a frame.']
    if (!this.#early) return []
    const moment = clock.reachesGame ? `tick ${countText(clock.tickCount)}` : `frame ${countText(framesDrawn())}`
    return [`The game was starting, and could only be held after ${moment}.`]
  }

  hold(): void {
    const { clock, holdGame } = this.#needs
    clock.lineHold = this.#hold
    holdGame()
    this.#worlds.renew()
    this.#early ||= !clock.paused
  }

  run(): void {
    this.#letGo()
    this.#needs.clock.resume()
  }

  async step(): Promise<void> {
    const { clock } = this.#needs
    this.#letGo()
    if (!clock.connected) return
    await stepClock(clock, clock.pauseCheck!, 1)
    publish()
  }

  keepWorld(): unknown {
    return this.#worlds.keep(this.#needs.lines.holding)
  }

  frameEnded(): void {
    if (this.busy) this.#needs.recordFrames()
  }

  dispose(): void {
    const held = this.#needs.clock.lineHold !== null
    for (const undo of this.#undos) undo()
    if (held) this.run()
  }

  #letGo(): void {
    this.#needs.clock.lineHold = null
    this.#early = false
  }

  #follow(): void {
    const { lines, clock, notices, holdGame, recordFrames } = this.#needs
    const { stop } = lines
    if (lines.holding) holdGame()
    else this.#letGo()
    if (lines.armed) recordFrames()
    const state = clock.connected ? RECORDING : 'This is a recording, and the game runs on'
    notices.keep('wirehud.line', stop ? `${placeOf(stop)}. ${state}` : '', stop?.error ? 'error' : 'warning')
    if (stop) publish()
  }
}
