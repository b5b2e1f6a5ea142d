// Each construct gives the same result plain, unarmed, waiting and recording.
import { expect, test } from 'vitest'
import { arm, instrumented, load, recorder, reset } from './modules.js'

/** Each is the body of a module that has `log`, and what it must log. */
const CASES = {
  'names and lengths': [
    `function f(a, b = 1) { return a }
     const g = (a, ...b) => a, o = { m(a) { return a }, ['k' + 1]: () => 1 }
     class C { field = () => 1; inner = class {}; static s = function () { return 1 } }
     function v() { var named = () => 1, { d = () => 2 } = {}; return named.name + d.name }
     log(f.name, f.length, g.name, g.length, o.m.name, o.k1.name, new C().field.name, new C().inner.name, C.s.name, v())`,
    ['f', 1, 'g', 1, 'm', 'k1', 'field', 'inner', 's', 'namedd'],
  ],
  'this, arguments and new.target': [
    `function f(a) { a = 5; return [this, arguments[0], arguments.length, (() => arguments[1])(), new.target?.name] }
     log(...f.call(7, 1, 2), new f()[4])`,
    [7, 1, 2, 2, undefined, 'f'],
  ],
  'super, and this before it': [
    `class A { constructor(n) { this.n = n } m() { return 1 } static s() { return 2 } }
     class B extends A {
       x = super.m() + this.n
       constructor(n) { const twice = () => n * 2; super(twice()); this.y = (() => super.m())() }
       static { log(super.s(), this.name) }
     }
     class C extends A { constructor() { return { other: 1 } } }
     const b = new B(2); log(b.n, b.x, b.y, new C().other)`,
    [2, 'B', 4, 5, 1, 1],
  ],
  'default values run once, and share their parameters': [
    `function f(a = log('default'), get = () => a) { a = 2; return get() }
     function g(a, b = a + 1, { c } = { c: b }) { var a; return a + b + c }
     const x = 1; function h(a = x) { const x = 2; return a + x }
     log(f(), g(1), h())`,
    ['default', 2, 5, 3],
  ],
  'arrow bodies': [
    `const a = () => ({ n: 1 }), b = (x) /* => */ =>
       // a comment
       (log('b'), x), c = x => y => z => w => x + y + z + w, d = async x => await x
     log(a().n, b(2), c(1)(2)(3)(4), await d(5))`,
    ['b', 1, 2, 10, 5],
  ],
  'var in every place': [
    `function f(p) {
       log(a); var a = 1, b, [c] = [3], p
       for (var i = 0, j; i < 2; i++) var inner = i
       for (var k in { x: 1 }); for (var [m] of [[4]]); for(var{length}of['abc']);
       try { throw 1 } catch (e) { var e = 9 }
       var a
       return [a, b, c, p, i, inner, k, m, length, e]
     }
     log(...f(8))`,
    [undefined, 1, undefined, 3, 8, 2, 1, 'x', 4, 3, undefined],
  ],
  'hoisted functions': [
    `function f(p) { return g() + p(); function g() { return 1 } function p() { return 2 } }
     function twice() { function a() { return 1 } function a() { return 2 } return a() }
     function both() { var a = a(); function a() { return 3 } return a }
     log(f(0), twice(), both())`,
    [3, 2, 3],
  ],
  'labels and bodies without braces': [
    `function f() {
       outer: inner: for (const a of [1, 2, 3]) for (let b = 0; ; b++) if (b > 0) continue outer; else if (a == 3) break inner; else log(a)
       block: { log('in'); break block }
       one: if (true) break one
       let n = 0; do n++; while (n < 3) log(n)
       while (n --> 1) if (n == 2) continue; else log(n)
     }
     f(); top: for (const a of [7, 8]) { for (;;) { log(a); continue top } }`,
    [1, 2, 'in', 3, 1, 7, 8],
  ],
  'each turn of a loop has its own variable': [
    `function f() { const all = []; for (let i = 0; i < 3; i++) all.push(() => i); return all } log(...f().map((g) => g()))`,
    [0, 1, 2],
  ],
  switch: [
    `function f(n) { switch (n) { case 1: let a = 1; log(a); default: a = 5; case 2: { const b = 2; log(b) } } }
     f(1); f(2); try { f(3) } catch (error) { log(error.name) }`,
    [1, 2, 2, 'ReferenceError'],
  ],
  'accessors and private names': [
    `class A { #n = 1; static #s = 2; get n() { return this.#n } set n(v) { this.#n = v } static has(o) { return #n in o && A.#s } }
     const a = new A(); a.n += 2; log(a.n, A.has(a))`,
    [3, 2],
  ],
  'try and finally': [
    `function f() { try { try { throw 1 } finally { log('a') } } catch { return 2 } finally { log('b') } }
     function g() { for (const n of [1, 2]) try { continue } finally { log(n) } try { throw { m: 3 } } catch ({ m }) { return m } }
     function h() { try { throw 1 } finally { return 4 } }
     log(f(), g(), h())`,
    ['a', 'b', 1, 2, 2, 3, 4],
  ],
  generators: [
    `function* inner() { try { log(yield 1); yield } finally { log('closed') } }
     function* outer() { yield* inner() }
     const g = outer(); log(g.next().value); log(g.next(2).value); log(g.return(3).value)
     const h = outer(); h.next(); try { h.throw(4) } catch (error) { log(error) }`,
    [1, 2, undefined, 'closed', 3, 'closed', 4],
  ],
  'the order of microtasks': [
    `async function a() { log('a1'); await 0; log('a2'); return Promise.resolve() }
     async function* items() { yield 1; return 2 }
     async function b() { for await (const n of items()) log('b' + n); log('b') }
     let ticks = Promise.resolve(); for (let i = 0; i < 7; i++) ticks = ticks.then(() => log(i))
     await Promise.all([a().then(() => log('a3')), b(), ticks])`,
    null,
  ],
  'direct eval': [`function f(a) { var b = 2; eval('a += b'); return eval('a + this') } log(f.call(4, 1))`, [7]],
  "the transform's own names": [
    `const $whFrame = 1, $wh_Frame = 2; function f($whArmed) { return $whArmed + $whFrame + $wh_Frame } log(f(3))`,
    [6],
  ],
  'no semicolons or spaces': [
    `function f(a){'use strict'
       let b=a
       ++b
       if(b)return-b;else throw(b)}
     function*g(){yield
       yield(1);yield[2]}
     class A{static{log(0)}a=1
       b}
     log(f(1),...g(),\`\${(()=>'\\n')()}
\`)// the end`,
    [0, -2, undefined, 1, [2], '\n\n'],
  ],
  'a function that is turned into a string': [
    `const copy = (f) => (0, eval)('(' + f + ')')
     log(copy((a) => a + 1)(1), await copy(async (a) => { for (const b of [1]) a += await b; return a })(2))`,
    [2, 3],
  ],
}

async function logOf(body, traps) {
  arm(traps ?? {})
  const text = `export const logged = []; const log = (...values) => void logged.push(...values)\n${body}`
  return (await load(text, { plain: !traps })).logged
}

test.each(Object.entries(CASES))('%s', async (_, [body, expected]) => {
  const plain = await logOf(body, null)
  if (expected) expect(plain).toEqual(expected)
  expect(await logOf(body, {})).toEqual(plain)
  expect(await logOf(body, { errors: true })).toEqual(plain)
  expect(recorder.finish()).toBeNull()
  expect(await logOf(body, { next: true, errors: true })).toEqual(plain)
  expect(recorder.finish().statements.length).toBeGreaterThan(4)
})

test('exports, a #! line and directives stay as they are', async () => {
  const text = `#!/usr/bin/env node\n'use client'\nexport let n = 1\nexport class A {}\nexport default () => n++`
  expect(instrumented('game.mjs', text).code).toMatch(/^#!.*\n'use client';import/)
  const game = await load(text)
  expect([game.default(), game.n, game.default.name, game.A.name]).toEqual([1, 2, 'default', 'A'])
  expect(Object.keys(await load('#!/bin/sh\nexport default class {}'))).toEqual(['default'])
  expect(Object.keys(await load(''))).toEqual([])
})

test("in a circle of imports, a function runs before its file's top level", async () => {
  const files = {
    'a.mjs': `export { early } from './b.mjs'\nconst late = 1\nexport function twice(n) { return n ? n * 2 : late }`,
    'b.mjs': `import { twice } from './a.mjs'\nexport const early = twice(2)`,
  }
  expect((await load(files)).early).toBe(4)
  arm({ next: true })
  expect((await load(files)).early).toBe(4)
  expect(recorder.finish().statements[1].variables).toEqual([
    { name: 'n', scope: 'local', value: 2 },
    { name: 'late', scope: 'module', value: { kind: 'unset' } },
  ])
  reset()
})

test('nested functions do not double the code at each level', async () => {
  const nested = (depth) => `export default ${'() => '.repeat(depth)}1`
  const size = (depth) => instrumented('game.mjs', nested(depth)).code.length
  expect(size(16) / size(8)).toBeLessThan(10)
  arm({ next: true })
  let value = (await load(nested(16))).default
  for (let i = 0; i < 16; i++) value = value()
  expect(value).toBe(1)
  expect(recorder.finish().statements).toHaveLength(17)
})
