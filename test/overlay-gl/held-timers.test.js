import fc from 'fast-check'
import { expect, test } from 'vitest'
import { REAL_TIMERS } from '../../engine/time/real-time.ts'
import { HeldTimers } from '../../overlay-gl/page-time/held-timers.ts'
import { VirtualClock } from '../../overlay-gl/page-time/virtual-clock.ts'

globalThis[REAL_TIMERS] = { setTimeout, clearTimeout }

const timer = fc.record({ ms: fc.integer({ min: 5, max: 60 }), repeats: fc.boolean(), cleared: fc.boolean() })

test('stepped timers run at their own time, in the order of due time and then of creation', async () => {
  const frames = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 6 })
  const property = fc.asyncProperty(fc.array(timer, { maxLength: 20 }), frames, async (timers, lengths) => {
    const clock = new VirtualClock()
    clock.startAt(0, 0)
    const held = new HeldTimers(clock)
    const fired = []
    const undos = held.install()
    timers.forEach(({ ms, repeats, cleared }, i) => {
      const id = (repeats ? setInterval : setTimeout)(() => fired.push([clock.now, i]), ms)
      if (cleared) clearTimeout(id)
    })
    for (const undo of undos) undo()
    let endMs = 0
    for (const ms of lengths) {
      endMs += ms
      await held.runUpTo(endMs, async () => {})
    }
    const due = timers.flatMap(({ ms, repeats, cleared }, i) => {
      const count = cleared ? 0 : Math.min(Math.floor(endMs / ms), repeats ? Infinity : 1)
      return Array.from({ length: count }, (_, n) => [ms * (n + 1), i])
    })
    expect(fired).toEqual(due.sort((a, b) => a[0] - b[0] || a[1] - b[1]))
  })
  await fc.assert(property)
})
