import { expect, test, vi } from 'vitest'
import { GameClock } from '../../../engine/time/game-clock.ts'
import { pauseAndStep, runTicks } from '../../../engine/time/stepping.ts'

const newClock = () =>
  new GameClock(60, { advanced() {}, tickStarted() {}, tickEnded() {}, badElapsed() {}, changed() {} })

/** A clock whose game sets `hold` or `stop` in its third tick. */
function clockThatEnds(how) {
  const clock = newClock()
  clock.source = {
    tickCount: 0,
    tickDuration: 1 / 60,
    hold: '',
    stop: '',
    clockChanged() {},
    runTick() {
      this.stop = ''
      this.tickCount++
      if (this.tickCount === 3) this[how] = 'a reason'
    },
  }
  return clock
}

test('a hold ends a run and keeps the next from starting', () => {
  const clock = clockThatEnds('hold')
  expect([runTicks(clock, 10), runTicks(clock, 10)]).toEqual([3, 0])
})

test('a break ends a run after its tick was reported, and the next run goes on', () => {
  const clock = clockThatEnds('stop')
  const afterTick = vi.fn()
  expect([runTicks(clock, 10, afterTick), runTicks(clock, 10)]).toEqual([3, 10])
  expect(afterTick).toHaveBeenCalledTimes(3)
})

test('the caller can end a run', () => {
  const clock = newClock()
  expect(runTicks(clock, 10, () => clock.tickCount === 4)).toBe(4)
})

test("the page's frames are stepped only while the game does not listen to the clock", async () => {
  const clock = newClock()
  clock.stepPage = vi.fn(async () => {})
  await expect(pauseAndStep(clock, 5)).resolves.toBe(5)
  expect([clock.paused, clock.tickCount]).toEqual([true, 0])
  clock.onTick(() => {})
  expect(pauseAndStep(clock, 2)).toBe(2)
  expect(clock.stepPage.mock.calls).toEqual([[5]])
})
