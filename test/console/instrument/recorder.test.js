// What the recorder keeps of instrumented code.
import { expect, test, vi } from 'vitest'
import { MAX_STATEMENTS } from '../../../engine/debugger/recording.ts'
import { arm, instrumented, load, recorder, siteAt, stackOf, textOf, valuesOf } from './modules.js'

const breakAt = (text, trap = () => true, path) => arm({ sites: [[siteAt(text, path), trap]] })
const hitOf = ({ statements, start }) => statements[start]
const at = (kept, ...keys) => keys.reduce((value, key) => value.fields.get(key), kept)

const COUNTING = `
export function count(to) {
  let sum = 0
  for (let i = 1; i <= to; i++) {
    sum += i
  }
  return sum
}`

test('a hit comes after its lead-in and its callers in other files, and before all that follows', async () => {
  const { frame } = await load({
    'main.mjs': `import { count } from './game.mjs'
      export function frame() {
        let turn = 0
        for (const to of [1, 2]) {
          turn++
          count(to)
        }
      }`,
    'game.mjs': COUNTING,
  })
  breakAt('return sum', (read) => read('sum') === 3)
  const started = vi.fn()
  let worlds = 0
  recorder.events = { started, statement: () => worlds++ }
  frame()
  const recording = recorder.finish()
  expect(started).toHaveBeenCalledOnce()
  expect(recording.statements.map((each) => `${textOf(each)} ${JSON.stringify(valuesOf(each).sum) ?? ''}`)).toEqual([
    'count(to) ',
    'let sum = 0 {"kind":"unset"}',
    'for (let i = 1; i <= to; i++) { 0',
    'sum += i 0',
    'i++) { 1',
    'sum += i 1',
    'i++) { 3',
    'return sum 3',
    '[1, 2]) { ',
  ])
  expect(recording).toMatchObject({ start: 7, cut: false, missedHits: 0 })
  expect(recording.statements.map(({ hit }) => hit).indexOf(true)).toBe(7)
  expect(hitOf(recording).caller).toBe(recording.statements[0])
  expect(valuesOf(recording.statements[0])).toEqual({ to: 2, turn: 2 })
  expect(recording.statements.at(-1).world).toBe(worlds - 1)
  expect(recorder.finish()).toBeNull()
})

test('variables are listed the innermost first, and a condition can also read the rest of the module', async () => {
  const { outer } = await load(`
    import * as path from 'node:path'
    import { sep, join } from 'node:path'
    const used = 1, spare = 2, covered = 3, x = 'module'
    export function outer(near, covered, x) {
      return () => {
        const x = 'function'
        {
          const x = 'block'
          return [near, used, x, sep, join, path]
        }
      }
    }`)
  const read = []
  breakAt('return [near', (value) => read.push(value('spare'), value('x')) > 0)
  outer.call('self', 4, 5, 6)()
  const { variables, site } = hitOf(recorder.finish())
  expect(variables.map(({ scope, name }) => `${scope} ${name}`)).toEqual([
    'local x',
    'local this',
    'closure near',
    'module used',
    'module sep',
  ])
  expect(valuesOf({ variables })).toMatchObject({ x: 'block', this: 'self', near: 4, used: 1 })
  expect(read).toEqual([2, 'block'])
  expect(site.names).not.toContain('covered')
})

test('calls have the names that a programmer would give them, at the lines of the TypeScript', async () => {
  arm({ next: true })
  await load({
    'game.ts': `interface Unused { n: number }
      const useFrame = (run: () => void): void => run()
      class Base {}
      class Ball extends Base {
        static { Ball.name }
        size: number = 1
        constructor() {
          super()
          this.#roll()
        }
        #roll(): void { this.area }
        get area(): number { return ({ inner() { return 1 } }).inner() }
      }
      useFrame(() => new Ball())`,
  })
  const { statements } = recorder.finish()
  expect([...new Set(statements.map(({ call, site }) => `${site.line} ${call.name}`))].slice(3)).toEqual([
    '5 Ball (static block)',
    '14 (top level)',
    '2 useFrame',
    '14 useFrame callback',
    '8 new Ball',
    '6 Ball.size',
    '9 new Ball',
    '11 Ball.#roll',
    '12 Ball.area',
    '12 inner',
  ])
  const hasThis = (line) => 'this' in valuesOf(statements.find(({ site }) => site.line === line))
  expect([8, 9].map(hasThis)).toEqual([false, true])
})

test('a hit is kept deeper than other statements, as it was, and no getter runs', async () => {
  const { run, getterRuns } = await load(`
    export const getterRuns = []
    export function run() {
      const wide = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [i, Array(10).fill(Array(5).fill(0))]))
      const ball = { wide, mesh: { body: { position: { y: 1 } } }, get speed() { return getterRuns.push(1) } }
      ball.mesh.body.position.y = 2
      return ball
    }`)
  breakAt('position.y = 2')
  run()
  const { statements, start } = recorder.finish()
  const [hit, after] = statements.slice(start).map((each) => valuesOf(each).ball)
  expect(at(hit, 'speed')).toEqual({ kind: 'getter' })
  expect(at(hit, 'mesh', 'body', 'position', 'y')).toBe(1)
  expect(at(after, 'mesh', 'body').fields.size).toBe(0)
  expect(getterRuns).toEqual([])
})

test("three's objects are kept with their positions, and a huge object is listed once", async () => {
  const { Mesh } = await import('three')
  const { run } = await load(`export function run(self, table) {\n self.mesh.position.y = 2\n return table }`)
  const mesh = new Mesh()
  mesh.rotation.x = 0.5
  const listed = vi.fn(Reflect.ownKeys)
  const table = new Proxy(Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`k${i}`, i])), { ownKeys: listed })
  arm({ next: true })
  run({ mesh }, table)
  const [before, after] = recorder.finish().statements.map(valuesOf)
  expect([before, after].map(({ self }) => at(self, 'mesh', 'position', 'y'))).toEqual([0, 2])
  expect(at(after.self, 'mesh', 'rotation', 'x')).toBe(0.5)
  expect([before.table.count, after.table.count, listed.mock.calls.length]).toEqual([2000, null, 1])
})

test('an async call is followed over its awaits, also if it began before anything was armed', async () => {
  const { loop, other } = await load(`
    const half = (n) => n / 2
    export function other() { return 0 }
    export async function loop(next) {
      for (let turn = 0; turn < 3; turn++) {
        const n = half(await next())
        if (turn === 2)
          return n
      }
    }`)
  let go
  const done = loop(() => new Promise((resolve) => (go = resolve)))
  breakAt('return n')
  for (const n of [2, 4, 6]) {
    other()
    go(n)
    await new Promise(setImmediate)
  }
  expect(await done).toBe(3)
  const recording = recorder.finish()
  expect(recording.statements.map((each) => valuesOf(each).turn)).toEqual([0, 0, 1, 1, 1, 2, 2, 2])
  expect(recording.statements.every(({ caller }) => caller === null)).toBe(true)

  arm({ next: true })
  void loop(() => new Promise((resolve) => (go = resolve)))
  other()
  const [{ call }, , outside] = recorder.finish().statements
  expect([call.suspended, outside.caller]).toEqual([true, null])
  arm({ calls: [call] })
  other()
  go(8)
  await new Promise(setImmediate)
  expect(textOf(hitOf(recorder.finish()))).toBe('if (turn === 2)')
})

test('a generator runs under whichever statement asks for its next item', async () => {
  const { run } = await load(`
    function* items() {
      yield 1
      yield 2
    }
    export function run() {
      for (const item of items()) {
        if (item) continue
      }
    }`)
  breakAt('yield 2')
  run()
  expect(stackOf(hitOf(recorder.finish()))).toEqual(['items: yield 2', 'run: items()) {'])
})

test('a long recording is cut, and counts the hits that it missed', async () => {
  const { count } = await load(COUNTING)
  breakAt('sum += i')
  expect(count(4000)).toBe(8_002_000)
  const { statements, cut, missedHits } = recorder.finish()
  expect([statements.length, cut]).toEqual([MAX_STATEMENTS, true])
  expect(statements.filter(({ hit }) => hit).length + missedHits).toBe(4000)
})

test('a lead-in is the latest statements with no gap, and its work is bounded', async () => {
  const { count } = await load(COUNTING)
  const statement = vi.fn()
  recorder.events = { started() {}, statement }
  breakAt('return sum')
  count(100_000)
  expect(statement.mock.calls.length).toBe(5001)
  expect(recorder.finish().statements).toHaveLength(1)

  await Promise.resolve()
  count(1000)
  const { statements, start } = recorder.finish()
  expect([start, valuesOf(statements[0]).i]).toEqual([300, 851])
})

test('traps, events and proxies that throw or run instrumented code never reach the game or the recording', async () => {
  const { count, watch } = await load(`${COUNTING}
    export function watch() {
      const proxy = new Proxy({}, { ownKeys() { count(1); throw new Error('no') } })
      return typeof proxy
    }`)
  const fail = () => {
    count(1)
    throw new Error('no')
  }
  recorder.events = { registered: fail, started: fail, statement: fail }
  arm({ sites: [[siteAt('return sum'), fail]], next: true })
  expect([watch(), count(0)]).toEqual(['object', 0])
  const { statements } = recorder.finish()
  expect(statements.map(({ call }) => call.name)).toEqual(['watch', 'watch', 'count', 'count', 'count'])
  expect(valuesOf(statements[1]).proxy.kind).toBe('unreadable')
  expect((await load('export default 1')).default).toBe(1)
})

test('mutes overlap, and an undo acts once', async () => {
  const { count } = await load(COUNTING)
  arm({ next: true })
  const [first, second] = [recorder.mute(), recorder.mute()]
  first()
  first()
  count(1)
  expect(recorder.finish()).toBeNull()
  second()
  count(1)
  expect(recorder.finish()).not.toBeNull()
})

test('each version of a file is registered before its first statement', async () => {
  const scripts = []
  const registered = (script) => {
    scripts.push(script)
    arm({ sites: [[script.sites[0], () => true]] })
  }
  recorder.events = { registered, started() {}, statement() {} }
  for (const text of ['export const a = "./$"', '\nexport const a = 2']) {
    await load(text)
    expect(hitOf(recorder.finish()).site.script).toMatchObject({ path: 'game.mjs', text })
  }
  expect(scripts.map(({ sites }) => sites[0].line)).toEqual([1, 2])
  expect(recorder.scripts.get('game.mjs')).toBe(scripts[1])
})

test('a long top level grows in step with its length, and keeps the variables that were declared last', async () => {
  const text = (count) => Array.from({ length: count }, (_, i) => `const v${i} = ${i}`).join('\n')
  const size = (count) => instrumented('game.mjs', text(count)).code.length
  expect(size(1000) / size(100)).toBeLessThan(12)
  arm({ next: true })
  await load(text(300))
  const { variables } = recorder.finish().statements.at(-1)
  expect([variables.length, variables.at(-1).value]).toEqual([200, 298])
})

test("a loop's variable has its value at the loop's head, from the second turn on", async () => {
  arm({ next: true })
  await load('for (const item of [7]) String(item)')
  expect(recorder.finish().statements.map((each) => valuesOf(each).item)).toEqual([undefined, 7, 7])
})

test("a caller's statement is in a recording once, however many calls it makes", async () => {
  const { run } = await load(`
    export function run() {
      ;[1, 2].forEach((n) => {
        String(n)
      })
      return 0
    }`)
  breakAt('String(n)')
  run()
  expect(recorder.finish().statements.map(({ site }) => site.line)).toEqual([3, 4, 4, 6])
})
