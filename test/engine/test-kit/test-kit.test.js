import fc from 'fast-check'
import { createQuery, Not } from 'koota'
import { describe, expect, test, vi } from 'vitest'
import {
  ClockScheduler,
  DebugScenario,
  DebugTools,
  DebugTrace,
  Hero,
  PresentationClock,
  SimulationClock,
} from 'wirehud/engine'
import { Score, startScoring, store } from '../games.js'

describe('PresentationClock', () => {
  test('it scales later time, discards paused time, and counts its callbacks', () => {
    const clock = new PresentationClock(2)
    const work = vi.fn()
    clock.scheduler.scheduleEvery(1, work)
    clock.setTimeScale(2)
    expect([clock.advance(2), clock.time, clock.scheduler.time]).toEqual([2, 4, 4])
    clock.pause()
    expect([clock.advance(9), clock.paused]).toEqual([0, true])
    clock.resume()
    clock.setTimeScale(0)
    clock.advance(9)
    expect([clock.time, clock.paused, clock.timeScale]).toEqual([4, false, 0])
  })

  test('it refuses bad numbers, also in a pause, and passes on what a callback throws', () => {
    const clock = new PresentationClock()
    clock.scheduler.schedule(1, () => JSON.parse('{'))
    expect(() => clock.advance(1)).toThrow(SyntaxError)
    clock.pause()
    for (const mistake of [() => new PresentationClock(0), () => clock.setTimeScale(-1), () => clock.advance(-1)])
      expect(mistake).toThrow('must be')
  })
})

describe('DebugTrace', () => {
  test('it is off at first, and then calls no hook and checks nothing', () => {
    const hook = vi.fn()
    const trace = new DebugTrace(undefined, undefined, hook, hook)
    trace.record('', 1)
    expect([trace.enabled, trace.count, hook.mock.calls]).toEqual([false, 0, []])
    trace.setEnabled(true)
    expect(() => trace.record('', 1)).toThrow('kind must be')
    expect(() => new DebugTrace(true, 0)).toThrow('maxEntries')
  })

  test('it redacts, copies, keeps and then tells, and nobody holds its entries', () => {
    const counts = []
    const trace = new DebugTrace(
      true,
      2,
      ({ at }) => ({ at }),
      (entry) => (counts.push(trace.count), (entry.value.at.x = 'observer')),
    )
    const live = { at: { x: 1 }, token: 'secret' }
    trace.record('hit', live)
    live.at.x = 2
    trace.entries()[0].value.at.x = 'reader'
    trace.setEnabled(false)
    expect([trace.entries(), counts]).toEqual([[{ kind: 'hit', value: { at: { x: 1 } } }], [1]])
    trace.setEnabled(true)
    trace.clear()
    trace.record('again', live)
    expect([trace.count, trace.enabled, counts]).toEqual([1, true, [1, 1]])
  })

  test('it holds the newest entries, oldest first', () => {
    fc.assert(
      fc.property(fc.array(fc.integer()), fc.integer({ min: 1, max: 5 }), (values, room) => {
        const trace = new DebugTrace(true, room)
        for (const value of values) trace.record('n', value)
        expect(trace.entries().map(({ value }) => value)).toEqual(values.slice(-room))
      }),
    )
  })
})

describe('DebugScenario', () => {
  const add = (state, input) => ((state.sum += input.n), state)

  test('it runs on copies, and reports the first failing step with its diff', () => {
    const [input, initial] = [{ n: 2 }, { sum: 0, seen: new Set() }]
    const scenario = new DebugScenario(7).step('a', input).step('b', input).step('c', input)
    input.n = scenario.steps()[0].input.n = 100
    const calls = []
    const result = scenario.run(
      initial,
      (...args) => (calls.push(args.slice(2)), add(...args)),
      (state, seed, index, { n }) => (state.sum > 3 ? `${seed} ${index} ${n}` : null),
    )
    expect(result).toMatchObject({
      ok: false,
      seed: 7,
      index: 1,
      label: 'b',
      reason: '7 1 2',
      diff: { changed: ['sum'], before: { sum: 2 }, after: { sum: 4 } },
    })
    expect([calls, initial.sum]).toEqual([
      [
        [7, 0],
        [7, 1],
      ],
      0,
    ])
    const passed = scenario.run(initial, add)
    expect([passed.ok, passed.state, passed.transcript.map(({ state }) => state.sum)]).toEqual([
      true,
      { sum: 6, seen: new Set() },
      [2, 4, 6],
    ])
    expect(() => scenario.step('', input)).toThrow('label must be')
  })

  test('minimize keeps exactly the needed steps in order, with the seed, and leaves the original', () => {
    fc.assert(
      fc.property(fc.array(fc.boolean(), { maxLength: 30 }), (needed) => {
        const scenario = new DebugScenario(3)
        needed.forEach((_, i) => scenario.step(`step ${i}`, i))
        const wanted = [...needed.keys()].filter((i) => needed[i])
        const inputs = (some) => some.steps().map(({ input }) => input)
        const small = scenario.minimize((candidate) => wanted.every((i) => inputs(candidate).includes(i)))
        expect([inputs(small), small.seed, scenario.steps().length]).toEqual([wanted, 3, needed.length])
      }),
    )
  })
})

describe('DebugTools', () => {
  test('inspect sorts keys, leaves out functions, and marks what comes again', () => {
    const shared = { n: 1 }
    const value = { z: shared, a: [shared], run() {}, map: new Map([[1, 2n]]) }
    value.self = value
    expect(JSON.stringify(DebugTools.inspect(value))).toBe(
      '{"a":[{"n":1}],"map":[[1,"2"]],"self":"[circular]","z":"[circular]"}',
    )
  })

  test('a snapshot is the same for any order of keys', () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (record) => {
        const reversed = Object.fromEntries(Object.entries(record).reverse())
        expect(DebugTools.canonicalSnapshot(reversed)).toBe(DebugTools.canonicalSnapshot(record))
        expect(JSON.parse(DebugTools.canonicalSnapshot(record))).toEqual(JSON.parse(JSON.stringify(record)))
      }),
    )
  })

  test('diff lists changed keys, and a transcript mismatch shows both sides', () => {
    expect(DebugTools.diff({ b: 1, c: [1], d: NaN }, { a: 1, c: [1], d: null }).changed).toEqual(['a', 'b', 'd'])
    expect(DebugTools.diff(1, 2)).toEqual({ changed: ['value'], before: 1, after: 2 })
    expect(DebugTools.diff(1, 1).changed).toEqual([])
    DebugTools.assertTranscript([{ a: 1, b: 2 }], [{ b: 2, a: 1 }])
    expect(() => DebugTools.assertTranscript([1], [2])).toThrow(/expected \[2\]\nactual +\[1\]/)
  })

  test('each kind of clock gives the same shape', () => {
    const clock = new SimulationClock(1, 5, () => {})
    clock.scheduler.schedule(9, () => {})
    clock.advance(2.5)
    const report = DebugTools.inspectClock(clock)
    expect(report).toEqual({
      kind: 'simulation',
      time: 2,
      timeScale: 1,
      paused: false,
      tickCount: 2,
      interpolation: 0.5,
      activeCount: 1,
    })
    for (const other of [new PresentationClock(), new ClockScheduler()])
      expect(Object.keys(DebugTools.inspectClock(other))).toEqual(Object.keys(report))
  })

  test("a game's world, queries, systems, input and modals are described, and stay as they are", async () => {
    let inside
    const game = await startScoring({ systems: { spy: () => (inside = DebugTools.inspectPhases(game)) } })
    game.input.hold('w')
    store().stepFrame()
    game.modals.open({ title: 'Over' })
    const dump = store().dump()
    expect([inside.running, inside.systems.at(-1), DebugTools.inspectPhases(game).running]).toEqual([
      'spy',
      'spy',
      null,
    ])
    expect(DebugTools.inspectWorld(game.world).entities.at(-1).traits).toMatchObject({ score: { points: 0 } })
    expect(DebugTools.inspectQuery(createQuery(Score, Not(Hero)))).toEqual({ required: ['score', 'not(hero)'] })
    expect(DebugTools.inspectInputRouter(game.input)).toEqual({ held: ['KeyW'], sampled: ['KeyW'], captured: false })
    expect(DebugTools.inspectScenes(game)).toEqual({ names: ['Scene', 'Over'], count: 2, paused: true })
    expect(store().dump()).toEqual(dump)
  })
})
