import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { ClockScheduler, ScheduleOwner, SimulationClock } from 'wirehud/engine'

const TICK = 1 / 60

function recording(catchUpCap = 1000) {
  const ticks = []
  return { ticks, clock: new SimulationClock(TICK, catchUpCap, (dt, tick) => ticks.push([dt, tick])) }
}

describe('SimulationClock', () => {
  test('the ticks depend on the total time, not on how it is sliced', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 0, max: 200 })), (slicesMs) => {
        const { clock, ticks } = recording()
        const returned = slicesMs.reduce((sum, ms) => sum + clock.advance(ms / 1000), 0)
        const expected = Math.floor((slicesMs.reduce((a, b) => a + b, 0) * 60) / 1000)
        expect([returned, clock.tickCount]).toEqual([expected, expected])
        expect(ticks).toEqual(Array.from({ length: expected }, (_, i) => [TICK, i]))
        expect(clock.time).toBeCloseTo(expected * TICK, 9)
        expect(clock.interpolation).toBeLessThan(1)
      }),
    )
  })

  test('a pause discards time and keeps the remainder, and a step leaves the remainder alone', () => {
    const { clock } = recording()
    clock.advance(TICK / 2)
    clock.pause()
    expect(clock.advance(10)).toBe(0)
    clock.step()
    clock.singleStep()
    expect([clock.tickCount, clock.interpolation, clock.paused]).toEqual([2, 0.5, true])
    clock.resume()
    expect(clock.advance(TICK / 2)).toBe(1)
  })

  test('the scale multiplies later time, and zero freezes without pausing', () => {
    const { clock } = recording()
    clock.setTimeScale(0.25)
    expect(clock.advance(1)).toBe(15)
    clock.setTimeScale(0)
    expect([clock.advance(1), clock.paused]).toEqual([0, false])
  })

  test('time past the catch-up cap stays owed', () => {
    const { clock } = recording(4)
    expect([clock.advance(6 * TICK), clock.interpolation, clock.advance(0)]).toEqual([4, 1, 2])
  })

  test('timers run before the work of their tick', () => {
    const order = []
    const clock = new SimulationClock(TICK, 10, (_, tick) => order.push(tick))
    clock.scheduler.schedule(2 * TICK, () => order.push('timer'))
    clock.advance(3 * TICK)
    expect(order).toEqual([0, 'timer', 1, 2])
  })

  test('a tick that throws has started and not finished, and the clock goes on', () => {
    let fail = true
    const clock = new SimulationClock(1, 10, () => {
      if (fail) throw new Error('boom')
    })
    expect(() => clock.step()).toThrow('boom')
    expect([clock.time, clock.tickCount]).toEqual([1, 0])
    fail = false
    expect(clock.advance(1)).toBe(1)
  })

  test('it refuses bad numbers and stepping from inside a tick', () => {
    expect(() => new SimulationClock(0, 1, () => {})).toThrow('tickDuration')
    expect(() => new SimulationClock(1, 0, () => {})).toThrow('catchUpCap')
    const clock = new SimulationClock(1, 1, () => clock.step())
    for (const bad of [-1, NaN, Infinity]) {
      expect(() => clock.advance(bad)).toThrow('elapsed')
      expect(() => clock.setTimeScale(bad)).toThrow('scale')
    }
    expect(() => clock.step()).toThrow('inside one of its own ticks')
  })
})

describe('ClockScheduler', () => {
  test('work runs once, by due time and then id', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(5)), (delays) => {
        const scheduler = new ClockScheduler()
        const ran = []
        const handles = delays.map((delay, i) => scheduler.schedule(delay, () => ran.push(i)))
        expect(scheduler.advance(5) + scheduler.advance(5)).toBe(delays.length)
        expect(ran).toEqual(delays.map((_, i) => i).sort((a, b) => delays[a] - delays[b] || a - b))
        expect([scheduler.activeCount, handles.some((handle) => handle.active)]).toEqual([0, false])
      }),
    )
  })

  test('periodic work catches up to the cap, and the rest stays owed', () => {
    const scheduler = new ClockScheduler(3)
    scheduler.scheduleEvery(1, () => {})
    expect([scheduler.advance(5), scheduler.advance(0), scheduler.advance(0), scheduler.activeCount]).toEqual([
      3, 2, 0, 1,
    ])
  })

  test('the list is fixed at the start: new work waits, and cancelled work still has its turn', () => {
    const scheduler = new ClockScheduler()
    const ran = []
    scheduler.schedule(1, () => {
      ran.push(scheduler.advancing)
      second.cancel()
      scheduler.schedule(0, () => ran.push('new'))
    })
    const second = scheduler.schedule(1, () => ran.push('second'))
    scheduler.advance(1)
    expect(ran).toEqual([true, 'second'])
    scheduler.advance(0)
    expect(ran.at(-1)).toBe('new')
  })

  test('periodic work that cancels itself stops catching up', () => {
    const scheduler = new ClockScheduler()
    const work = scheduler.scheduleEvery(1, () => work.cancel())
    expect(scheduler.advance(5)).toBe(1)
  })

  test('rescheduling keeps the id, and cannot revive finished work', () => {
    const scheduler = new ClockScheduler()
    const work = scheduler.schedule(1, () => {})
    const { id } = work
    work.reschedule(3)
    expect([scheduler.advance(2), scheduler.advance(1), work.id]).toEqual([0, 1, id])
    work.reschedule(1)
    expect([scheduler.advance(2), work.active]).toEqual([0, false])
  })

  test("an owner's old work stays dead after it is revived", () => {
    const scheduler = new ClockScheduler()
    const owner = new ScheduleOwner()
    const old = scheduler.schedule(1, () => {}, owner)
    expect(() => owner.revive()).toThrow('dispose')
    owner.dispose()
    owner.dispose()
    owner.revive()
    scheduler.schedule(1, () => {}, owner)
    expect([owner.generation, old.active, scheduler.advance(1)]).toEqual([2, false, 1])
  })

  test('it refuses bad numbers and advancing from a callback', () => {
    const scheduler = new ClockScheduler()
    expect(() => new ClockScheduler(0)).toThrow('catchUpCap')
    expect(() => scheduler.schedule(-1, () => {})).toThrow('delay')
    expect(() => scheduler.scheduleEvery(0, () => {})).toThrow('period')
    scheduler.schedule(0, () => scheduler.advance(1))
    expect(() => scheduler.advance(0)).toThrow('its own scheduler')
    expect(scheduler.advancing).toBe(false)
  })
})
