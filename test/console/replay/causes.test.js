import { expect, test } from 'vitest'
import { likelyCause } from '../../../console/replay/causes.ts'
import { input, tapeWith } from './tapes.js'

const FRAME = 400
const note = (frame, source, text) => ({ kind: 'note', source, text, frame, turn: 0 })
const load = (frame, name = '/boss.glb') => ({ kind: 'load', name, asked: 10, nth: 0, frame, turn: 0 })
const causeOf = (recorded, played = {}) => likelyCause(tapeWith(recorded), tapeWith(played), FRAME)
const CHANGED = "the likely cause is a change to the game's code or files since the recording"

/** The likeliest first: what the recording has, what the replay has, and the words to expect. */
const CAUSES = [
  [
    { events: [load(20)] },
    { events: [load(25)] },
    'boss.glb, which ended in frame 21 of the recording and ended in frame 26',
  ],
  [{ events: [note(390, 'edit', 'set ship')] }, {}, 'an edit (set ship) in frame 391: record again'],
  [{ events: [note(399, 'socket', 'the WebSocket /room')] }, {}, 'a message from the WebSocket /room in frame 400'],
  [{}, { events: [note(395, 'worker', 'a worker')] }, 'a message from a worker in frame 396 of the replay'],
  [{ events: [input(398, 'secret')] }, {}, 'typing in a password field in frame 399'],
  [
    {},
    { size: { width: 640, height: 360, pixelRatio: 2 } },
    '1280×720 in the recording and 640×360 at a pixel ratio of 2',
  ],
  [{ setting: { query: 'a' } }, { setting: { query: 'none' } }, 'another query'],
  [{ setting: { localStorage: 'a' } }, { setting: { localStorage: 'b' } }, 'localStorage'],
  [{ events: [note(0, 'crypto', 'crypto.randomUUID')] }, {}, 'crypto.randomUUID in frame 1: use Math.random'],
  [{ late: true }, {}, "import 'wirehud/auto' first"],
  [{ setting: { browser: 'Firefox 150' } }, { setting: { browser: 'Chrome 140' } }, 'play it in Firefox 150'],
  [{ events: [note(380, 'script', '/boss.js')] }, {}, `${CHANGED}, or else the script /boss.js`],
  [{ events: [note(399, 'media', "an AudioContext's currentTime")] }, {}, `${CHANGED}, or else an AudioContext's`],
  [{ setting: { timeZone: 'UTC' } }, { setting: { timeZone: 'Asia/Tokyo' } }, 'or else the time zone'],
  [{}, {}, `${CHANGED}: record again`],
]

const join = (all) => ({
  ...Object.assign({}, ...all),
  events: all.flatMap(({ events = [] }) => events).sort((a, b) => a.frame - b.frame),
  setting: Object.assign({}, ...all.map(({ setting }) => setting)),
})

test.each(CAUSES.map(([, , words], rank) => [words, rank]))(
  '"%s" goes before all that is less likely',
  (words, rank) => {
    const rest = CAUSES.slice(rank)
    const cause = causeOf(join(rest.map(([recorded]) => recorded)), join(rest.map(([, played]) => played)))
    expect(cause).toContain(words)
    expect(cause).toMatch(/^the likely cause is [^\n]+: [^\n]+$/)
  },
)

test('a load counts if it ended in one run only, or later in the recording', () => {
  expect(causeOf({ events: [load(20)] })).toContain('frame 21 of the recording and had not ended in the replay')
  expect(causeOf({}, { events: [load(20)] })).toContain('never ended in the recording')
  expect(causeOf({ events: [load(500)] }, { events: [load(20)] })).toContain('frame 501 of the recording')
  expect(causeOf({ events: [load(20, 'text()')] })).toContain(`${CHANGED}, or else the load of text()`)
})

test('what matched, what came afterwards and what was harmless long before is not blamed', () => {
  const harmless = [note(0, 'script', '/main.js'), note(5, 'css', 'a CSS transition'), load(20)]
  const later = [note(400, 'socket', 'a socket'), input(400, 'secret'), load(400, '/next.glb')]
  const played = { events: [load(20), note(410, 'worker', 'a worker')] }
  expect(causeOf({ events: [...harmless, ...later] }, played)).toBe(`${CHANGED}: record again if that change is meant`)
})

test("a note of an unknown source is told in one short line, whatever the file's text", () => {
  const cause = causeOf({ events: [note(399, 'constructor', 'a\nb'.repeat(1000))] })
  expect(cause).toMatch(/^the likely cause is constructor \(a\\nb.{100,200}\) in frame 400: record again without it$/)
})
