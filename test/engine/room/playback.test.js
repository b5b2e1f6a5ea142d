import fc from 'fast-check'
import { Object3D } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { createHeadlessGame, Transform } from 'wirehud/engine'
import { Playback } from '../../../engine/room/replica/playback.ts'

const FRAME_MS = 1000 / 60

/** A game that is told by hand what time it is, and what has arrived. */
async function replica() {
  const game = await createHeadlessGame()
  onTestFinished(() => game.dispose())
  const entity = game.world.spawn(Transform)
  const object = new Object3D()
  game.setObject(entity, object)
  const rig = {
    game,
    ms: 0,
    status: null,
    reset(speed = 1) {
      rig.status = { paused: false, hold: '', speed }
      game.views.source = new Playback(game, rig, () => rig.ms)
    },
    arrive(ms, tick, x) {
      rig.ms = ms
      game.tickCount = tick
      entity.set(Transform, { x })
      game.views.source.keep()
    },
    draw(ms) {
      rig.ms = ms
      game.placeObjects()
      return object.position.x
    },
    /** The x of each frame, where update n is sent at 50 n ms and is late by `lates[n]`. */
    play(lates, xAt) {
      const drawn = []
      const due = (n) => 50 * n + lates[n]
      for (let frame = 3, n = 0; n < lates.length; frame++) {
        for (; due(n) <= frame * FRAME_MS; n++) {
          const tick = Math.floor(3 * n * rig.status.speed)
          rig.arrive(Math.max(due(n), rig.ms), tick, xAt(tick))
        }
        drawn.push(rig.draw(frame * FRAME_MS))
      }
      return drawn
    },
  }
  rig.reset()
  return rig
}

const stridesOf = (xs) => xs.slice(1).map((x, i) => x - xs[i])

test('a steady walk is drawn at a steady speed, with updates up to 50 ms late', async () => {
  const rig = await replica()
  const lates = fc.array(fc.integer({ min: 0, max: 50 }), { minLength: 60, maxLength: 60 })
  fc.assert(
    fc.property(lates, fc.constantFrom(0.25, 1, 4), (late, speed) => {
      rig.reset(speed)
      const strides = stridesOf(rig.play(late, (tick) => tick / 10))
      expect(Math.min(...strides)).toBeGreaterThanOrEqual(0)
      for (const stride of strides.slice(30)) expect(Math.abs(stride / (speed / 10) - 1)).toBeLessThan(0.2)
    }),
    { numRuns: 30 },
  )
})

test('a teleport is drawn at its two ends only', async () => {
  const rig = await replica()
  const drawn = rig.play(Array(20).fill(0), (tick) => (tick < 30 ? 0 : 6))
  expect(new Set(drawn)).toEqual(new Set([0, 6]))
})

test('it stops at the last update in a stall, is exact in a pause, and never goes back after either', async () => {
  const rig = await replica()
  rig.play(Array(21).fill(0), (tick) => tick / 10)
  expect(rig.draw(1001)).toBeCloseTo(5.25, 1)
  rig.status.paused = true
  expect(rig.draw(1002)).toBe(6)
  rig.arrive(1100, 60, 7)
  expect(rig.draw(1101)).toBe(7)
  rig.arrive(1200, 61, 7.1)
  expect(rig.draw(1201)).toBe(7.1)

  rig.status.paused = false
  const drawn = []
  for (let n = 0; n < 10; n++) {
    rig.arrive(5000 + 50 * n, 61 + 3 * n, 7.1 + 0.3 * n)
    for (let frame = 0; frame < 3; frame++) drawn.push(rig.draw(5000 + 50 * n + frame * FRAME_MS))
  }
  expect(drawn[0]).toBe(7.1)
  expect(Math.min(...stridesOf(drawn))).toBeGreaterThanOrEqual(0)
  expect(Math.max(...stridesOf(drawn))).toBeLessThan(0.12)
  expect(rig.draw(9000)).toBeCloseTo(9.8, 9)

  // The room has started over.
  rig.arrive(9100, 3, 0.3)
  expect(rig.draw(9101)).toBe(0.3)
})

test('a new entity waits where it was first seen, until its time is drawn', async () => {
  const rig = await replica()
  rig.play(Array(11).fill(0), () => 0)
  const shot = rig.game.world.spawn(Transform)
  const object = new Object3D()
  rig.game.setObject(shot, object)
  const drawn = []
  for (let n = 11; n < 18; n++) {
    shot.set(Transform, { x: n })
    rig.arrive(50 * n, 3 * n, 0)
    rig.draw(50 * n + 10)
    drawn.push(object.position.x)
  }
  expect(drawn.slice(0, 3)).toEqual([11, 11, 11])
  expect(drawn.at(-1)).toBeCloseTo(14.7, 1)
})
