import fc from 'fast-check'
import { expect, test } from 'vitest'
import { framesOf, isGameCode, parseStack } from '../../../engine/places/stack-frames.ts'

const HOST = 'http://localhost:5173'
const short = (frames) =>
  frames.map(({ name, url, line, column }) => `${name} ${url.slice(HOST.length)} ${line} ${column}`)

test("Chromium's frames, without native functions and eval", () => {
  const stack = `TypeError: mail me@${HOST}/no.ts:1:1
    at Ball.move [as step] (${HOST}/src/(game)/ball.ts?t=17:12:5)
    at Array.forEach (<anonymous>)
    at eval (eval at run (${HOST}/src/run.ts:3:1), <anonymous>:1:1)
    at new World (${HOST}/@fs/lib/world.js:7:9)
    at async Promise.all (index 0)
    at async load (${HOST}/src/load.ts:2:3)
    at async ${HOST}/src/main.ts:40:1`
  expect(short(parseStack(stack))).toEqual([
    'Ball.move [as step] /src/(game)/ball.ts?t=17 12 5',
    'new World /@fs/lib/world.js 7 9',
    'load /src/load.ts 2 3',
    ' /src/main.ts 40 1',
  ])
})

test("Firefox's frames", () => {
  const stack = `move/<@${HOST}/src/ball.ts:12:5
run@${HOST}/src/run.ts line 3 > eval:1:1
FrameRequestCallback*loop@${HOST}/node_modules/@scope/a.js?v=1:7:9
setTimeout handler*@${HOST}/src/main.ts:40:1
`
  expect(short(parseStack(stack, 'move'))).toEqual([
    'move/< /src/ball.ts 12 5',
    'loop /node_modules/@scope/a.js?v=1 7 9',
    ' /src/main.ts 40 1',
  ])
})

test("Safari's frames", () => {
  const stack = `move@${HOST}/src/ball.ts:12:5\nforEach@[native code]\n${HOST}/@fs/a.js:7:9\nmodule code@${HOST}/main.ts:4:1`
  expect(short(parseStack(stack))).toEqual(['move /src/ball.ts 12 5', ' /@fs/a.js 7 9', 'module code /main.ts 4 1'])
})

const word = fc.stringMatching(/^[A-Za-z_$][\w$.]{0,8}$/)
const frame = fc.record({
  name: fc.oneof(fc.constant(''), word),
  url: fc.stringMatching(/^(\/[\w@().%-]{1,8}){1,4}(\?t=\d{1,13})?$/).map((path) => HOST + path),
  line: fc.integer({ min: 1, max: 1e6 }),
  column: fc.integer({ min: 1, max: 1e6 }),
})
const at = ({ url, line, column }) => `${url}:${line}:${column}`
const chromium = (frames, message) =>
  [
    `Error: ${message}`,
    ...frames.map((each) => (each.name ? `    at ${each.name} (${at(each)})` : `    at ${at(each)}`)),
  ].join('\n')
const firefox = (frames) => frames.map((each) => `${each.name}@${at(each)}\n`).join('')
const safari = (frames) => frames.map((each) => (each.name ? `${each.name}@${at(each)}` : at(each))).join('\n')

test("any frames are read back from each browser's format, also under a message that quotes another stack", () => {
  const format = fc.constantFrom(chromium, firefox, safari)
  const quoting = fc.tuple(format, fc.array(frame)).map(([write, frames]) => `it failed\n${write(frames, 'inner')}`)
  fc.assert(
    fc.property(format, fc.array(frame), fc.oneof(fc.string(), quoting), (write, frames, message) => {
      expect(framesOf({ stack: write(frames, message), message })).toEqual(frames)
    }),
  )
})

test('anything else has no frames', () => {
  const { proxy, revoke } = Proxy.revocable({}, {})
  revoke()
  for (const trace of [proxy, null, { stack: 7 }, { stack: `at ${'a ('.repeat(1e6)}` }, { filename: '', lineno: 0 }])
    expect(framesOf(trace)).toEqual([])
  fc.assert(fc.property(fc.string(), (stack) => parseStack(stack).length === 0))
})

test("the game's code is what the dev server has from the project", () => {
  const own = ['/main.ts', '/src/a.ts?t=1', '/base/src/my_node_modules/a.ts', '/src/@video/a.ts']
  const others = [
    '/node_modules/.vite/deps/three.js?v=1',
    '/@fs/home/a.js',
    '/@vite/client',
    '/@react-refresh',
    '/cache/three.js?v=1',
  ]
  expect([...own, ...others].filter((path) => isGameCode(HOST + path, HOST))).toEqual(own)
  expect(isGameCode(`${HOST}0/main.ts`, HOST)).toBe(false)
})
