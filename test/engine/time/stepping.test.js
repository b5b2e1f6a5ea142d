import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { GameClock } from '../../../engine/time/game-clock.ts'
import { runInSlices, runTicks, stepBatch } from '../../../engine/time/stepping.ts'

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

test("the page's frames are stepped only while the driver says so", async () => {
  const clock = newClock()
  clock.driver = { stepsPage: true, stepPage: vi.fn(async () => true), showProgress() {} }
  const step = (count) => runInSlices(clock, count, (most) => stepBatch(clock, most))
  expect(await step(5)).toEqual({ ticks: 5, cancelled: false })
  expect([clock.paused, clock.tickCount]).toEqual([true, 0])
  clock.driver.stepsPage = false
  expect(await step(2)).toEqual({ ticks: 2, cancelled: false })
  expect([clock.tickCount, clock.driver.stepPage.mock.calls.length]).toEqual([2, 5])
})

test('a long run reports the ticks that ran, wherever a pause or a resume ends it', async () => {
  const sizes = [fc.integer({ min: 1, max: 200 }), fc.integer({ min: 1, max: 30 }), fc.nat(8)]
  const property = fc.asyncProperty(
    ...sizes,
    fc.constantFrom('pause', 'resume'),
    async (most, sliceTicks, turns, end) => {
      const clock = newClock()
      const shown = []
      const showProgress = (run) => {
        if (run && shown.length === turns) clock[end]()
        shown.push(run?.ticks ?? null)
      }
      clock.driver = { sliceTicks, showProgress }
      const run = await runInSlices(clock, most, (count) => stepBatch(clock, count))
      const ticks = Math.min(most, (turns + 1) * sliceTicks)
      expect([run, clock.tickCount]).toEqual([{ ticks, cancelled: ticks < most }, ticks])
      expect(shown.at(-1) ?? null).toBeNull()
    },
  )
  await fc.assert(property)
})
