import fc from 'fast-check'
import { expect, test } from 'vitest'
import { FrameLog } from '../../../engine/profiling/frame-log.ts'
import { splitFrames } from '../../../engine/profiling/frame-split.ts'
import { largestPart, scopeTotals, stallsOf } from '../../../engine/profiling/frame-summary.ts'
import { Hitches, MAX_HITCHES } from '../../../engine/profiling/hitches.ts'
import { MAX_SCOPE_DEPTH, MAX_SCOPES_PER_FRAME, Profiler } from '../../../engine/profiling/profiler.ts'
import { Kind } from '../../../engine/profiling/scope-ring.ts'
import { buildTrace } from '../../../engine/profiling/trace.ts'

function setUp() {
  const clock = { ms: 100, now: () => clock.ms }
  const profiler = new Profiler(clock)
  const log = new FrameLog(profiler)
  const spend = (ms) => (clock.ms += ms)
  const scope = (name, work, kind = Kind.game) => {
    const token = profiler.open(name, kind)
    if (typeof work === 'number') spend(work)
    else work()
    profiler.close(token)
  }
  const frame = (work, idled = false) => {
    const start = clock.ms
    work()
    profiler.settle()
    return log.copy(log.add(start, clock.ms, idled))
  }
  return { clock, profiler, log, spend, scope, frame }
}

const ACTIONS = fc.array(
  fc.oneof(fc.constantFrom('begin', 'end', 'open', 'close', 'stall'), fc.double({ min: 0, max: 3, noNaN: true })),
  { maxLength: 150, size: 'max' },
)

function play({ profiler, clock, spend }, actions) {
  const tokens = []
  for (const [i, action] of actions.entries()) {
    if (typeof action === 'number') spend(action)
    else if (action === 'begin') profiler.begin(`s${i % 4}`)
    else if (action === 'end') profiler.end()
    else if (action === 'open') tokens.push(profiler.open('pass', Kind.pass))
    else if (action === 'close' && tokens.length > 0) profiler.close(tokens.pop())
    else if (action === 'stall') profiler.stall('upload', Kind.buffer, (spend(0.25), clock.ms - 0.25), 1, 8)
  }
  while (tokens.length > 0) profiler.close(tokens.pop())
}

test('whatever a frame does with begin and end, the next frame is recorded exactly', () => {
  fc.assert(
    fc.property(ACTIONS, (actions) => {
      const kit = setUp()
      kit.frame(() => play(kit, actions))
      kit.spend(1)
      const { scopes } = kit.frame(() => kit.scope('outer', () => kit.scope('inner', 2)))
      expect(scopes.map(({ name, depth, ms }) => [name, depth, Math.round(ms)])).toEqual([
        ['outer', 0, 2],
        ['inner', 1, 2],
      ])
    }),
  )
})

test('the split adds up to the CPU time, and the slices of a trace nest, for any calls', () => {
  fc.assert(
    fc.property(fc.array(ACTIONS, { minLength: 1, maxLength: 3 }), (frames) => {
      const kit = setUp()
      const cpuMs = frames.map(
        (actions) => (kit.spend(1), kit.frame(() => (play(kit, actions), kit.profiler.settle(), kit.spend(1))).cpuMs),
      )
      const parts = splitFrames(kit.log).filter(({ within }) => within === null)
      const sum = (values) => values.reduce((a, b) => a + b, 0)
      expect(sum(parts.map(({ meanMs }) => meanMs))).toBeCloseTo(sum(cpuMs) / frames.length, 6)

      const { events } = buildTrace(kit.log, 30)
      for (const tid of [1, 2]) {
        const ends = []
        for (const { ts, dur } of events.filter((event) => event.ph === 'X' && event.tid === tid)) {
          while (ends.length > 0 && ends.at(-1) <= ts) ends.pop()
          expect(dur).toBeGreaterThanOrEqual(0)
          expect(ts + dur).toBeLessThanOrEqual(ends.at(-1) ?? Infinity)
          ends.push(ts + dur)
        }
      }
    }),
  )
})

test('a stray end cannot close a pass, and each mistake is named', () => {
  const { profiler, scope, frame, spend } = setUp()
  const { scopes } = frame(() => scope('scene', () => (profiler.end(), spend(3)), Kind.pass))
  expect(scopes[0].ms).toBe(3)
  expect(profiler.problem).toContain('hud.end() had no hud.begin()')
  frame(() => profiler.begin('ai'))
  expect(profiler.problem).toContain('hud.begin("ai") had no hud.end()')
})

test('scopes past the limits are counted, and passes are still recorded', () => {
  const { scope, frame, log } = setUp()
  const nest = (levels) => scope('deep', () => levels > 1 && nest(levels - 1))
  expect(frame(() => nest(MAX_SCOPE_DEPTH + 5)).droppedScopes).toBe(5)
  const crowded = () => {
    for (let i = 0; i < MAX_SCOPES_PER_FRAME + 7; i++) scope('many', 0.001)
    scope('scene', 1, Kind.pass)
  }
  const { droppedScopes, scopes } = frame(crowded)
  expect([droppedScopes, scopes.at(-1).name]).toEqual([7, 'scene'])
  for (let i = 0; i < 10; i++) frame(crowded)
  expect([log.back(6) !== undefined, log.back(8)]).toEqual([true, undefined])
})

test('self time, stalls and the largest part of a frame', () => {
  const { profiler, clock, scope, frame, spend } = setUp()
  const upload = () => profiler.stall('texture upload', Kind.texture, spend(2) - 2, 1, 100)
  const profile = frame(() => {
    scope('ai', () => (spend(1), scope('ai', 6), scope('path', 4)))
    scope('scene', () => (upload(), (clock.ms += 0.5), upload()), Kind.pass)
    spend(3)
  })
  expect(scopeTotals(profile.scopes)).toEqual([
    { name: 'ai', calls: 2, selfMs: 7, totalMs: 11 },
    { name: 'path', calls: 1, selfMs: 4, totalMs: 4 },
    { name: 'scene', calls: 1, selfMs: 0.5, totalMs: 4.5 },
    { name: 'texture upload', calls: 2, selfMs: 4, totalMs: 4 },
  ])
  expect(stallsOf(profile).texture).toEqual({ count: 2, bytes: 200, ms: 4 })
  expect(largestPart(profile)).toEqual({ name: 'ai', ms: 7 })
})

test('a slow spell does not push out the worst hitch of the last minute, but a minute does', () => {
  const { log, frame, spend } = setUp()
  const hitches = new Hitches()
  const slow = (ms) => {
    frame(() => spend(ms))
    hitches.consider(log, log.back(1))
    hitches.consider(log, log.back(0))
  }
  slow(10)
  slow(900)
  for (let i = 0; i < 200; i++) slow(60)
  expect([hitches.total, hitches.list.length, hitches.list[0].ms]).toEqual([201, MAX_HITCHES, 900])
  for (let i = 0; i < 900; i++) slow(60)
  expect(hitches.list.some(({ ms }) => ms === 900)).toBe(false)
})
