import fc from 'fast-check'
import { expect, test } from 'vitest'
import { gesturesOf } from '../../../console/replay/gestures.ts'
import { minimizeTape } from '../../../console/replay/minimize.ts'
import { writeTape } from '../../../console/replay/tape-file.ts'
import { firstPersonTape, input, tapeWith } from './tapes.js'

const press = (code, from, to) => [input(from, 'keydown', { code }), input(to, 'keyup', { code })]
const CLICK = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']
const click = (frame) => CLICK.map((type, i) => input(frame + (i > 1 ? 3 : 0), type))
const moves = (from, count, fields) =>
  Array.from({ length: count }, (_, i) => input(from + i, 'pointermove', fields(i)))
const tapeOf = (...lists) => tapeWith({ events: lists.flat().sort((a, b) => a.frame - b.frame) })
const summary = ({ events }) => events.map(({ frame, kind, input }) => `${frame} ${input?.code ?? input?.type ?? kind}`)

/** Minimizes in a small game. `condition` sees its state after each frame. */
async function minimize(tape, condition, mostRuns) {
  const given = []
  const reports = []
  const candidates = []
  const holds = async (candidate) => {
    candidates.push(candidate)
    const state = { keys: new Set(), typed: [], walked: 0, yaw: 0, locked: false, shots: [], hovered: false }
    let next = 0
    for (let frame = 0; frame < candidate.frames.length; frame++) {
      for (; candidate.events[next]?.frame === frame; next++) {
        const { type, code, repeat, target, dx = 0, x } = candidate.events[next].input ?? {}
        if (type === 'keydown') state.keys.add(code)
        if (type === 'keydown' && !repeat) state.typed.push(code)
        if (type === 'keyup') state.keys.delete(code)
        if (type === 'pointerlockchange') state.locked = Boolean(target)
        if (type === 'pointermove' && state.locked) state.yaw += dx
        if (type === 'click') state.shots.push(state.yaw)
        if (x === 77) state.hovered = true
      }
      if (state.keys.has('KeyW')) state.walked += state.keys.has('ShiftLeft') ? 2 : 1
      if (!condition(state)) continue
      given.push({
        ...candidate,
        frames: candidate.frames.slice(0, frame + 1),
        events: candidate.events.slice(0, next),
      })
      return given.at(-1)
    }
    return null
  }
  const { tape: result, complete } = await minimizeTape(tape, holds, (report) => reports.push(report), mostRuns)
  expect(given).toContain(result)
  expect(reports).toHaveLength(candidates.length)
  return { result, last: { complete, runs: candidates.length, text: reports.at(-1) }, candidates }
}

test('a walk, a turn and a shot are all that is left of a busy recording', async () => {
  const repeats = [130, 132, 134].map((frame) => input(frame, 'keydown', { code: 'KeyW', repeat: true }))
  const load = { kind: 'load', name: '/level.glb', asked: 0, nth: 0, frame: 2, turn: 0 }
  const tape = tapeOf(
    [load, input(14, 'pointerlockchange', { target: 'canvas' }), input(300, 'wheel', { deltaY: 5 })],
    moves(0, 9, (i) => ({ x: i })),
    moves(200, 50, () => ({ dx: 2 })),
    ...[10, 50, 90, 400, 500].map(click),
    ...[20, 60, 310, 330].map((frame) => press('Space', frame, frame + 5)),
    press('KeyW', 30, 33),
    press('KeyW', 100, 160),
    press('KeyA', 110, 180),
    repeats,
  )
  const { result, last, candidates } = await minimize(tape, ({ walked, shots }) => walked > 50 && shots.includes(100))
  expect(summary(result)).toEqual([
    '2 load',
    '14 pointerlockchange',
    '100 KeyW',
    '160 KeyW',
    '249 pointermove',
    ...summary({ events: click(400) }),
  ])
  expect(result.events[4].input.dx).toBe(100)
  expect(last).toMatchObject({ complete: true, text: `run ${last.runs} of at most 100: 9 of 103 inputs left` })
  expect(last.runs).toBeLessThan(50)
  expect(new Set(candidates.map((candidate) => JSON.stringify(candidate.events))).size).toBe(candidates.length)
  for (const candidate of candidates) await writeTape(candidate)
})

test('the one move that matters is found inside a run', async () => {
  const tape = tapeOf(
    moves(0, 200, (i) => ({ x: i })),
    press('KeyE', 300, 301),
  )
  const { result } = await minimize(tape, ({ hovered, typed }) => hovered && typed.length > 0)
  expect(summary(result)).toEqual(['77 pointermove', '300 KeyE'])
})

test('one key in a minute of play takes few runs', async () => {
  const { frames, events } = firstPersonTape(3600, null)
  const tape = { ...tapeOf(events, press('KeyQ', 1000, 1010), press('KeyE', 3500, 3510)), frames }
  const { result, last } = await minimize(tape, ({ typed }) => typed.includes('KeyQ') && typed.includes('KeyE'))
  expect(summary(result)).toEqual(['1000 KeyQ', '1010 KeyQ', '3500 KeyE'])
  expect(last.runs).toBeLessThan(20)
})

test('a condition that needs no input takes two runs, and one that never holds is refused', async () => {
  const tape = tapeOf(press('KeyW', 0, 5), click(0))
  expect((await minimize(tape, () => true)).last).toMatchObject({
    complete: true,
    text: 'run 2 of at most 100: 0 of 7 inputs left',
  })
  await expect(minimize(tape, () => false)).rejects.toThrow("never holds in the replay's 600 frames")
})

test('the budget is kept, and its end is told', async () => {
  const tape = tapeOf(...Array.from({ length: 50 }, (_, i) => press('KeyE', 10 * i, 10 * i + 2)))
  const { last } = await minimize(tape, ({ typed }) => typed.length === 50, 12)
  expect(last).toMatchObject({ runs: 12, complete: false })
})

test('exactly the needed presses are left, and no candidate has half of one', async () => {
  const presses = fc.array(fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 9 })), { minLength: 1, maxLength: 40 })
  const property = fc.asyncProperty(presses, fc.uniqueArray(fc.nat(5), { maxLength: 3 }), async (given, wanted) => {
    const needed = wanted.filter((key) => given.some(([each]) => each === key)).map((key) => `Digit${key}`)
    const tape = tapeOf(...given.map(([key, length], i) => press(`Digit${key}`, 10 * i + 1, 10 * i + 1 + length)))
    const { result, last, candidates } = await minimize(tape, ({ typed }) => needed.every((key) => typed.includes(key)))
    const downs = result.events.filter((event) => event.input.type === 'keydown').map((event) => event.input.code)
    expect(new Set(downs)).toEqual(new Set(needed))
    expect([downs.length, last.complete]).toEqual([needed.length, true])
    for (const { events } of candidates)
      expect(events.map((event) => event.input.type[3]).join('')).toMatch(/^(du)*d?$/)
  })
  await fc.assert(property, { numRuns: 100 })
})

test('fingers, gamepads and a second button are sorted into their gestures', () => {
  const records = [
    ['pointerdown', { pointerId: 2 }, 0],
    ['touchstart', {}, 0],
    ['pointerdown', { pointerId: 3 }, 1],
    ['touchstart', {}, 1],
    ['touchmove', {}, 2],
    ['pointerup', { pointerId: 2 }, 0],
    ['touchend', {}, 0],
    ['gamepadconnected', {}, 3],
    ['gamepadaxis', { value: 0.5 }, 4],
    ['gamepadbutton', { value: 1, pressed: true }, 5],
    ['gamepadaxis', {}, 4],
    ['gamepadaxis', { value: -1 }, 6],
    ['gamepadbutton', {}, 5],
    ['gamepaddisconnected', {}, 3],
    ['pointerdown', {}, 7],
    ['pointermove', { button: 2 }, 7],
    ['mousedown', { button: 2 }, 7],
    ['secret', {}, 8],
  ]
  const events = records.map(([type, fields]) => input(0, type, fields))
  const gestures = gesturesOf(events)
  const places = events.map((event) => gestures.findIndex((gesture) => gesture.events.includes(event)))
  expect(places).toEqual(records.map(([, , place]) => place))
})
