import { countText, errorText, plural } from '../../engine/base/text.ts'
import { type GameClock, MAX_SPEED, MAX_STEP_TICKS, type PauseCheck } from '../../engine/time/game-clock.ts'
import { checkConnected, NOT_CONNECTED, type Run, runInSlices, stepBatch } from '../../engine/time/stepping.ts'
import type { Registry } from '../registry.ts'
import type { Reply } from '../verb.ts'

/** Pauses and runs `count` ticks: fewer only where a modal, a break or the user stopped them. */
export async function stepClock(clock: GameClock, check: PauseCheck, count: number): Promise<Run> {
  if (clock.remote) return clock.remote('step', count)
  checkConnected(clock)
  if (clock.source?.hold) throw new Error(`no tick can run: ${clock.source.hold}`)
  clock.driver?.engage()
  clock.goesOn()
  clock.pause()
  // The last frame of a pause may hit a break.
  if (check.deciding || (clock.watcher && clock.driver?.stepsPage)) await check.checked()
  if (clock.watcher?.stop) return { ticks: 0, cancelled: false }
  let done = 0
  const countTick = (): void => {
    done++
  }
  try {
    return await runInSlices(clock, count, (most) => stepBatch(clock, most, countTick))
  } catch (error) {
    throw new Error(`the game threw after ${plural(done, 'tick')}: ${errorText(error)}`, { cause: error })
  }
}

export function addTimeVerbs(registry: Registry, clock: GameClock, check: PauseCheck): void {
  const reply = (text: string): Partial<Reply> => {
    const problem = clock.connected ? check.problem : NOT_CONNECTED
    return {
      text: problem ? `${text}, but ${problem}` : text,
      data: { tick: clock.tickCount, paused: clock.paused, speed: clock.timeScale },
    }
  }
  registry.add({
    name: 'pause',
    help: 'Stop the clock',
    run: async () => {
      clock.driver?.engage()
      clock.pause()
      await check.checked()
      // While a game on page time runs, nothing advances the clock.
      const onlySteps = clock.driver?.stepsPage && !clock.driven
      return reply(`paused at tick ${clock.tickCount}${onlySteps ? ' (only steps are counted in this game)' : ''}`)
    },
  })
  registry.add({
    name: 'resume',
    help: 'Let the clock run',
    run: () => {
      clock.resume()
      return reply(`resumed at tick ${clock.tickCount}`)
    },
  })
  registry.add({
    name: 'step',
    help: 'Pause, then run exactly n ticks',
    args: { n: { type: 'integer', min: 1, max: MAX_STEP_TICKS, default: 1 } },
    run: async ({ n }) => {
      const { ticks, cancelled } = await stepClock(clock, check, n)
      const why = clock.source?.hold || clock.stop || (cancelled && `stopped before ${countText(n)}`)
      return reply(`stepped ${plural(ticks, 'tick')}, now at ${clock.tickCount}${why ? `: ${why}` : ''}`)
    },
  })
  registry.add({
    name: 'speed',
    help: 'Scale the clock: 0.25 is slow motion',
    args: { x: { type: 'number', min: 0, max: MAX_SPEED } },
    run: ({ x }) => {
      clock.driver?.engage()
      clock.setTimeScale(x)
      return reply(`speed ${x}×`)
    },
  })
}
