// Where the recorder says that a value was thrown.
import { expect, test } from 'vitest'
import { arm, load, recorder, stackOf, valuesOf } from './modules.js'

const HELPERS = `
export const shared = new Error('shared')
function first(n) {
  throw shared
}
async function later() {
  await 0
  throw shared
}
`

/** Runs a body as an async function, and gives the statement that threw what came out of it. */
async function thrownBy(body, ...values) {
  const { run } = await load(`${HELPERS}export async function run(outside) {\n${body}\n}`)
  arm({ errors: true })
  const [value] = await run(...values).then(
    () => expect.unreachable(),
    (error) => [error],
  )
  expect(recorder.finish()).toBeNull()
  const { statements, start } = recorder.thrown(value)
  expect(start).toBe(statements.length - 1)
  expect(stackOf(statements[start])).toHaveLength(statements.length)
  return statements[start]
}

test.each([
  ['a call', 'first()', ['first: throw shared', 'run: first()']],
  ['a value that is no error', 'throw undefined', ['run: throw undefined']],
  ['a finally', 'try {\nnull.x\n} finally {\nString(1)\n}', ['run: null.x']],
  ['a catch that throws it on', 'try {\nnull.x\n} catch (error) {\nString(1)\nthrow error\n}', ['run: null.x']],
  ['a catch that throws another', 'try {\nfirst()\n} catch {\nthrow 1\n}', ['run: throw 1']],
  ['a value that is thrown anew', 'try {\nfirst()\n} catch {}\nthrow shared', ['run: throw shared']],
  ['an async function', 'await later()', ['later: throw shared']],
  [
    'a promise that is awaited later',
    'const p = later()\np.catch(String)\nfor (const n of [1, 2, 3]) await n\nawait p',
    ['later: throw shared'],
  ],
  ['a promise that is returned', 'return later()', ['later: throw shared']],
  ['a rejected promise', 'await Promise.reject(1)', ['run: await Promise.reject(1)']],
  [
    'a rejection with a value that was caught',
    'try {\nfirst()\n} catch {}\nawait Promise.reject(shared)',
    ['run: await Promise.reject(shared)'],
  ],
  ["a loop's head", 'for (const { x } of [{}, null])\nString(x)', ['run: [{}, null])']],
  ['for await', 'for await (const n of [1]) {\nn()\n}', ['run: n()']],
])('%s', async (_, body, stack) => {
  expect(stackOf(await thrownBy(body))).toEqual(stack)
})

test('a value that other code caught, and throws again later, has the later place', async () => {
  let caught
  const outside = (run) => {
    if (!run) throw caught
    try {
      run()
    } catch (error) {
      caught = error
    }
  }
  expect(stackOf(await thrownBy('outside(first)\noutside()', outside))).toEqual(['run: outside()'])
})

test('the variables are those at the throw, in its block and in its callers', async () => {
  const statement = await thrownBy('let n = 1\ntry {\nconst inner = 2\nfirst(n + inner)\n} finally {\nn = 9\n}')
  expect(valuesOf(statement).n).toBe(3)
  expect(valuesOf(statement.caller)).toMatchObject({ n: 1, inner: 2 })
})

test('a top level that fails gives its statement, and is not the caller of later code', async () => {
  const { run } = await load({ 'other.mjs': 'export function run() { return 1 }' })
  arm({ errors: true })
  const error = await load('const n = 1\nconst m = null.x\nString(m)').catch((thrown) => thrown)
  expect(recorder.thrown(new Error('another'))).toBeNull()
  const [statement] = recorder.thrown(error).statements
  expect([stackOf(statement), valuesOf(statement).n]).toEqual([['(top level): const m = null.x'], 1])
  arm({ next: true })
  run()
  expect(recorder.finish().statements).toHaveLength(1)
})

test('nothing is known while errors are not armed, or of a value that was caught', async () => {
  const game = await load(`${HELPERS}export { first }; export function safely() { try { first() } catch {} }`)
  arm({ next: true })
  expect(game.first).toThrow('shared')
  expect(recorder.thrown(game.shared)).toBeNull()
  arm({ errors: true })
  game.safely()
  expect(recorder.thrown(game.shared)).toBeNull()
})

test('a stack overflow stays a RangeError, and the recorder works after it', async () => {
  const { deep } = await load('export function deep(n) {\nif (n) deep(n)\n}')
  arm({ errors: true })
  let error
  try {
    deep(1)
  } catch (thrown) {
    error = thrown
  }
  expect(error).toBeInstanceOf(RangeError)
  expect(recorder.thrown(error).statements.at(-1).site.line).toBe(2)
  arm({ next: true })
  deep(0)
  expect(recorder.finish().statements).toHaveLength(1)
})

test.each([
  ['a throw statement', 'throw 1', 'run: throw 1'],
  ['a callee', 'first()', 'first: throw shared'],
  ["the language's own error", 'return null.x', 'run: return null.x'],
  ['the same before a finally, whose statements hide it', 'try {\nnull.x\n} finally {\nString(1)\n}', undefined],
])('an async call that began before errors were armed: %s', async (_, body, top) => {
  const { run } = await load(`${HELPERS}export async function run() {\nawait 0\n${body}\n}`)
  const running = run()
  arm({ errors: true })
  const value = await running.catch((error) => error)
  expect(stackOf(recorder.thrown(value)?.statements.at(-1))[0]).toBe(top)
})

test('such a call that ends well is not blamed for an error from its file', async () => {
  const game = await load(`
    export const made = new Error('made')
    export const arrow = async () => await 0
    export async function bare() { await 0; return }
    export async function last() { await 0 }
    export async function valued() { return await 0 }`)
  const running = Promise.all([game.arrow(), game.bare(), game.last(), game.valued()])
  arm({ errors: true })
  await running
  expect(recorder.thrown(game.made)).toBeNull()
})
