import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Scrollback } from '../../../console/scrollback.ts'
import { PLUGIN } from '../../../engine/debugger/plugin-link.ts'
import { pageLog } from '../../../engine/log/page-log.ts'
import { logPlace } from '../../../engine/places/log-places.ts'
import { MAX_BATCH, MAX_KEPT_PLACES } from '../../../engine/places/place-cache.ts'
import { Places } from '../../../engine/places/places.ts'
import { PrintedPlaces } from '../../../overlay-gl/features/source-links/printed-places.ts'

// The clock stands still, so a burst of lines is a flood on any machine.
vi.mock('../../../engine/base/real-now.ts', () => ({ realNow: () => 0 }))

const HOST = 'http://localhost:5173'
const running = (file, line) => ({ url: `${HOST}/${file}`, line, column: 1 })
const traceOf = (...files) => ({ stack: files.map((file, i) => `f${i}@${HOST}/${file}:${i + 1}:1`).join('\n') })

/** A server for which each file's source is `shifts[file]` lines longer than what runs. It knows no other file. */
function setUp(shifts = { 'a.ts': 10, 'b.ts': 20 }) {
  const server = { shifts, batches: [], down: false }
  const sources = {
    async locate(asked) {
      server.batches.push(asked.length)
      const answers = asked.map(({ url, line }) => {
        const file = url.slice(HOST.length + 1)
        return file in shifts ? { file, line: line + shifts[file], column: 1 } : null
      })
      await Promise.resolve()
      if (server.down) throw new Error('the dev server does not answer')
      return answers
    },
    onChange(listener) {
      server.changed = listener
    },
  }
  return { server, places: new Places(sources, HOST) }
}

test('places are asked for once, in batches, and are then read at once', async () => {
  const { server, places } = setUp()
  const read = () => Array.from({ length: 1000 }, (_, i) => places.get(running('a.ts', i % (MAX_BATCH + 1)))?.line)
  expect(read()[3]).toBeUndefined()
  expect((await places.answered(read))[3]).toBe(13)
  expect(places.answered(read)[MAX_BATCH]).toBe(MAX_BATCH + 10)
  expect(server.batches).toEqual([MAX_BATCH, 1])
})

test('the oldest places are dropped', async () => {
  const { places } = setUp()
  for (let line = 0; line <= MAX_KEPT_PLACES; line++)
    if (line % 1000 === 0) await places.answered(() => places.get(running('a.ts', line)))
    else places.get(running('a.ts', line))
  expect([places.get(running('a.ts', 1))?.line, places.get(running('a.ts', 0))]).toEqual([11, null])
})

test('after a failed request a panel does not ask again, and a verb does', async () => {
  const { server, places } = setUp()
  const read = () => places.get(running('a.ts', 1))
  server.down = true
  expect(await places.answered(read)).toBeNull()
  server.down = false
  expect(await Promise.resolve(read())).toBeNull()
  expect(server.batches).toEqual([1])
  expect(await places.answered(read)).toMatchObject({ line: 11 })
})

test('however changes and answers interleave, a place is right or withheld, and is known in the end', async () => {
  const step = fc.tuple(fc.constantFrom('read', 'change', 'wait'), fc.constantFrom('a.ts', 'b.ts'))
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 60, size: 'max' }), async (steps) => {
      const { server, places } = setUp()
      for (const [kind, file] of steps) {
        if (kind === 'wait') await Promise.resolve()
        else if (kind === 'read')
          expect([undefined, 1 + server.shifts[file]]).toContain(places.get(running(file, 1))?.line)
        else {
          server.shifts[file]++
          server.changed(file)
        }
      }
      expect((await places.answered(() => places.get(running('a.ts', 1)))).line).toBe(1 + server.shifts['a.ts'])
    }),
  )
})

test("a log line has the first of the game's frames, and never its caller in place of one that is unknown", async () => {
  const { places } = setUp()
  const placeOf = (origin) => places.answered(() => logPlace(places, origin))
  const library = 'node_modules/three.js'
  expect(await placeOf({ trace: traceOf(library, 'a.ts', 'b.ts') })).toEqual({
    place: { file: 'a.ts', line: 12, column: 1 },
  })
  expect(await placeOf({ trace: traceOf('changed.ts', 'b.ts') })).toEqual({ place: null })
  expect(await placeOf({ error: traceOf('changed.ts', library, 'b.ts'), trace: traceOf('a.ts') })).toMatchObject({
    place: null,
    stack: [
      { name: 'f0', place: null },
      { name: 'f2', place: { line: 23 } },
    ],
  })
  expect(await placeOf({ error: traceOf(library), trace: traceOf('a.ts') })).toMatchObject({
    place: { line: 11 },
    stack: [],
  })
  expect(await placeOf(undefined)).toEqual({ place: null })
})

test('the log keeps traces only with the plugin, in a flood too, and the console gets what it was given', () => {
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {})
  const release = pageLog.capture()
  onTestFinished(() => {
    release()
    printed.mockRestore()
    delete globalThis[PLUGIN]
  })
  const { lines, origins } = pageLog.ring
  const { stackTraceLimit } = Error
  const error = new Error('boom')
  console.log('plain', error)
  expect(origins.has(lines.at(-1))).toBe(false)

  globalThis[PLUGIN] = {}
  const deep = (left, i) => (left > 0 ? deep(left - 1, i) : console.log('line', i, error))
  for (let i = 0; i < 300; i++) deep(15, 'repeated')
  const origin = origins.get(lines.at(-1))
  deep(15, 'other')
  expect(lines.at(-1).source).toBe('(flood)')
  expect(origins.get(lines.at(-1)).trace.stack.match(/at deep/g)).toHaveLength(2)
  expect(origin.error).toBe(error)
  expect(origin.trace.stack.match(/at deep/g)).toHaveLength(16)
  expect([Error.stackTraceLimit, printed.mock.lastCall]).toEqual([stackTraceLimit, ['line', 'other', error]])
})

test("printed places are those of the project's files, until the file changes", async () => {
  const scrollback = new Scrollback()
  const listed = vi.fn()
  const printed = new PrintedPlaces(scrollback, { list: async () => ['src/a.ts', 'b.ts'] }, listed)
  const linked = () =>
    scrollback.lines.flatMap((line) => printed.in(line).map(({ start, end }) => line.text.slice(start, end)))
  scrollback.print('input', '> source b.ts:1')
  scrollback.print('reply', `src/a.ts:12 at f (b.ts:3:4), ${HOST}/b.ts:5:1 a.ts:6 b.ts:0 b.ts:7x 12:30`)
  linked()
  await vi.waitUntil(() => listed.mock.calls.length > 0)
  expect(linked()).toEqual(['src/a.ts:12', 'b.ts:3:4'])
  printed.fileChanged('b.ts')
  scrollback.print('reply', 'b.ts:9')
  expect(linked()).toEqual(['src/a.ts:12', 'b.ts:9'])
})
