import { readFileSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ByteWriter } from '../../../engine/base/bytes.ts'
import { writeBody } from '../../../console/replay/tape-body.ts'
import { isTape, readTape, writeTape } from '../../../console/replay/tape-file.ts'
import { TAPE_LIMITS } from '../../../console/replay/tape-limits.ts'
import { readReplay } from '../../../engine/game-subject/replay-file.ts'
import { firstPersonTape, input, POINTERS, tapeWith } from './tapes.js'

const V1 = readFileSync(new URL('../../engine/game-subject/replay-v1.json', import.meta.url), 'utf8')
const REFUSAL = /^(this is no wirehud replay|the replay (is|has))/
const TAPE = firstPersonTape(20, POINTERS['a pixel ratio of 1.25'])
const TEXT = await writeTape(TAPE)
const changed = (parts) => JSON.stringify({ ...JSON.parse(TEXT), ...parts })
const withBytes = (bytes, parts) => changed({ body: gzipSync(bytes).toString('base64'), ...parts })

const text = fc.oneof(fc.string(), fc.string({ unit: fc.nat(0xffff).map((code) => String.fromCharCode(code)) }))
const key = fc.oneof(fc.constantFrom('x', 'y', 'kind', 'frame', 'constructor'), text).filter((k) => k !== '__proto__')
const record = (value) => fc.dictionary(key, value, { maxKeys: 5, noNullPrototype: true })
const plain = (fields) => fc.record(fields, { noNullPrototype: true })
const number = fc.oneof(fc.constantFrom(0, -0, 1000 / 60), fc.integer(), fc.double({ noNaN: true }).filter(isFinite))
const size = { width: fc.nat(9000), height: fc.nat(9000), pixelRatio: fc.double({ min: 0.1, max: 9, noNaN: true }) }
const kind = (name, fields) => plain({ kind: fc.constant(name), ...fields })
const inputRecord = fc
  .tuple(record(fc.oneof(number, text, fc.boolean())), fc.oneof(fc.constant('keydown'), text))
  .map(([fields, type]) => ({ ...fields, type }))
const happening = fc.oneof(
  { weight: 6, arbitrary: kind('input', { input: inputRecord }) },
  kind('size', size),
  kind('load', { name: text, asked: fc.nat(), nth: fc.nat() }),
  kind('clock', { paused: fc.boolean(), speed: fc.double({ min: 0, max: 100, noNaN: true }) }),
  kind('tick', {}),
  kind('line', { line: text }),
  kind('note', { source: text, text }),
)
const anyTape = fc.array(fc.double({ min: 0, max: 1e6, noNaN: true })).chain((frames) =>
  plain({
    seed: fc.integer(),
    dateMs: fc.maxSafeNat().map((ms) => ms / 7),
    startMs: fc.double({ min: 0, max: 1e9, noNaN: true }),
    late: fc.boolean(),
    path: text,
    size: plain(size),
    setting: record(text),
    frames: fc.constant(frames),
    events: fc
      .array(fc.tuple(happening, fc.nat(frames.length), fc.nat()), { size: 'medium', maxLength: 40 })
      .map((all) => all.map(([event, frame, turn]) => ({ ...event, frame, turn })))
      .map((events) => events.sort((a, b) => a.frame - b.frame || a.turn - b.turn)),
    checks: plain({ words: fc.uint16Array(), names: record(text) }),
  }),
)

test('any tape reads back exactly', async () => {
  const property = fc.asyncProperty(anyTape, async (tape) => {
    const written = await writeTape(tape)
    expect(isTape(written)).toBe(true)
    // toEqual tells -0 from 0.
    expect(await readTape(written)).toEqual(tape)
  })
  await fc.assert(property)
})

test('a minute of play takes under a tenth of a megabyte, and reads back', async () => {
  const tape = firstPersonTape(3600, POINTERS['a pixel ratio of 1.25'])
  const written = await writeTape(tape)
  expect(written.length).toBeLessThan(100_000)
  expect(await readTape(written)).toEqual(tape)
})

test('a stored file of version 3 still reads', async () => {
  const tape = await readTape(readFileSync(new URL('./replay-v3.json', import.meta.url), 'utf8'))
  expect(tape).toMatchObject({ path: '/test/replay/', seed: 7, size: { width: 320, height: 240, pixelRatio: 1 } })
  expect([tape.frames.length, tape.events.length, tape.checks.words.length]).toEqual([21, 25, 104])
  expect(tape.events[1]).toEqual(input(3, 'keydown', { code: 'KeyD' }))
  expect(tape.events[7]).toEqual({ kind: 'load', name: 'arrayBuffer()', asked: 8, nth: 0, frame: 9, turn: 0 })
  expect(tape.events[16]).toEqual(input(13, 'pointermove', { target: 'body/canvas', x: 250, y: 150, dx: 125, dy: 75 }))
  expect(Object.values(tape.checks.names)).toEqual(['Scene', 'Scene/ship', 'Scene/rock', 'Scene/crate'])
})

test('the head can be read by eye', () => {
  expect(TEXT.split('\n').slice(0, 5).join('')).toBe(
    '{  "format": "wirehud-replay",  "version": 3,  "path": "/game/#/level",  "seed": 7,',
  )
  expect(JSON.parse(TEXT)).toMatchObject({ frames: 20, events: TAPE.events.length, size: TAPE.size })
})

test('a recording may go on while its file is written', async () => {
  const tape = structuredClone(TAPE)
  const writing = writeTape(tape)
  tape.frames.push(5)
  tape.events.push(input(21, 'keyup'))
  expect(await readTape(await writing)).toEqual(TAPE)
})

test.each(
  Object.entries({
    'a byte order mark': `\ufeff${TEXT}`,
    CRLF: TEXT.replaceAll('\n', '\r\n'),
    'one line': changed({}),
    'sorted keys and tabs': JSON.stringify(
      Object.fromEntries(Object.entries(JSON.parse(TEXT)).sort(([a], [b]) => a.localeCompare(b))),
      null,
      '\t',
    ),
    'escaped slashes': TEXT.replaceAll('/', '\\/'),
    'a field of its own': changed({ ticket: 'GAME-12' }),
  }),
)('a file with %s is read', async (_, file) => {
  expect(isTape(file)).toBe(true)
  expect(await readTape(file)).toEqual(TAPE)
})

test("each reader sends the other's files on", async () => {
  expect([V1, '', '{"version":3}', null].map(isTape)).toEqual([false, false, false, false])
  await expect(readTape(V1)).rejects.toThrow('of a game on the engine')
  await expect(readTape(V1 + ' '.repeat(5e6))).rejects.toThrow('of a game on the engine')
  expect(() => readReplay(TEXT)).toThrow('Play it with "wirehud replay <file> --url <url>"')
})

test.each(
  [
    ['{"asset":{"version":"2.0"}}', 'this is no wirehud replay'],
    ['["wirehud-replay"]', 'this is no wirehud replay'],
    [TEXT.slice(0, -40), 'cut short'],
    [changed({ version: 4, body: 5 }), 'has version 4, and this wirehud reads up to 3. Update wirehud'],
    [changed({ version: '3' }), 'its "version" cannot be read'],
    [changed({ seed: 0.5 }), 'its "seed" cannot be read'],
    [TEXT.replace('12.5', '1e999'), 'its "startMs" cannot be read'],
    [changed({ size: { ...TAPE.size, width: -1 } }), 'its "size" cannot be read'],
    [TEXT.replace('"browser"', '"__proto__"'), 'its "setting" cannot be read'],
    [changed({ frames: 19 }), 'its "frames" cannot be read'],
    [changed({ frames: 1e9 }), 'too large: it has over 250,000 frames'],
    [changed({ events: 1e9 }), 'too large: it has over 500,000 events'],
    [changed({ body: JSON.parse(TEXT).body.slice(0, -8) }), 'its "body" cannot be read'],
    [changed({ body: 'é' }), 'its "body" cannot be read'],
    [changed({ body: '' }), 'its "body" cannot be read'],
    [TEXT + ' '.repeat(TAPE_LIMITS.characters), 'too large: it has over 4,500,000 characters'],
    [`{"format":"wirehud-replay","a":${'['.repeat(1e6)}`, 'nested too deeply'],
  ].map(([file, message]) => [message, file]),
)('refused: %s', async (message, file) => {
  await expect(readTape(file)).rejects.toThrow(message)
})

test.each([
  ['frames[1]', { frames: [16, NaN] }],
  ['frames[0]', { frames: [-1] }],
  ['frames[0]', { frames: ['16'] }],
  ['events[1]', { events: [input(5, 'keydown'), input(4, 'keyup')] }],
  ['events[1]', { events: [{ ...input(5, 'keydown'), turn: 1 }, input(5, 'keyup')] }],
  ['events[0]', { events: [input(601, 'keydown')] }],
  ['events[0]', { events: [input(0.5, 'keydown')] }],
  ['events[0]', { events: [input(0, 'wheel', { deltaY: Infinity })] }],
  ['events[0]', { events: [input(0, 5)] }],
  ['events[0]', { events: [{ kind: 'toString', frame: 0, turn: 0 }] }],
  ['events[0]', { events: [{ kind: 'tick', count: 5, frame: 0, turn: 0 }] }],
  ['events[0]', { events: [{ kind: 'clock', paused: false, speed: -1, frame: 0, turn: 0 }] }],
  ['checks', { checks: { words: new Uint16Array(0), names: JSON.parse('{"__proto__":"a"}') } }],
])('a tape with a bad %s is neither written nor read', async (part, parts) => {
  const tape = tapeWith(parts)
  await expect(writeTape(tape)).rejects.toThrow(`"${part}" cannot be written`)
  const file = withBytes(writeBody(tape), { frames: tape.frames.length, events: tape.events.length })
  await expect(readTape(file)).rejects.toThrow(`its "${part}" cannot be read`)
})

test('an input field named __proto__ is refused', async () => {
  const tape = tapeWith({ events: [input(0, 'keydown', JSON.parse('{"__proto__":"a"}'))] })
  await expect(writeTape(tape)).rejects.toThrow('cannot be written')
  await expect(readTape(withBytes(writeBody(tape), { frames: 600, events: 1 }))).rejects.toThrow('damaged')
})

test('what unpacks to too much is refused, and what would be too large is not written', async () => {
  await expect(readTape(withBytes(new Uint8Array(30e6)))).rejects.toThrow('over 24,000,000 bytes when unpacked')
  const claim = new ByteWriter()
  claim.whole(2e9)
  await expect(readTape(withBytes(claim.bytes))).rejects.toThrow('over 250,000 frames')
  await expect(writeTape(tapeWith({ frames: Array(250_001).fill(1) }))).rejects.toThrow('over 250,000 frames')
  await expect(writeTape(tapeWith({ path: 'a'.repeat(4.5e6) }))).rejects.toThrow('over 4,500,000 characters')
  const kinds = Array.from({ length: 3000 }, (_, i) => input(0, `type${i}`))
  await expect(writeTape(tapeWith({ events: kinds }))).rejects.toThrow('over 4,096 fields and kinds of event')
})

test('a changed character in the body never gives another tape', async () => {
  const start = TEXT.indexOf('H4sI')
  const property = fc.asyncProperty(fc.integer({ min: start, max: TEXT.length - 5 }), async (at) => {
    const file = TEXT.slice(0, at) + (TEXT[at] === 'A' ? 'B' : 'A') + TEXT.slice(at + 1)
    const read = await readTape(file).catch((error) => error.message)
    expect([TAPE, 'the replay is damaged: its "body" cannot be read. Save it again']).toContainEqual(read)
  })
  await fc.assert(property)
})

test('any other body or head is refused in our words, or gives a tape that can be written', async () => {
  const bytes = gunzipSync(Buffer.from(JSON.parse(TEXT).body, 'base64'))
  const spliced = fc
    .tuple(fc.nat(2000), fc.nat(3), fc.uint8Array({ maxLength: 3 }))
    .map(([at, cut, added]) => withBytes(Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)])))
  const replaced = fc
    .tuple(fc.constantFrom(...Object.keys(JSON.parse(TEXT))), fc.jsonValue())
    .map(([name, value]) => changed({ [name]: value }))
  const cut = fc.nat(TEXT.length).map((length) => TEXT.slice(0, length))
  const property = fc.asyncProperty(fc.oneof(spliced, replaced, cut), (file) =>
    readTape(file).then(
      async (tape) => isTape(await writeTape(tape)),
      (error) => REFUSAL.test(error.message),
    ),
  )
  await fc.assert(property, { numRuns: 400 })
})
