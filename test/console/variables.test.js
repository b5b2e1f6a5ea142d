import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readFlags } from '../../console/flags.ts'
import { openDesk } from './desk.js'

const GRAVITY = { name: 'Gravity', type: 'number', default: 9.8, min: 0, max: 30, persist: true, url: true }
const declare = (desk, definition) => desk.variables.add(definition).variable

test('one declaration gives a verb, completion, toggle and reset', async () => {
  const desk = openDesk()
  const heard = []
  declare(desk, { ...GRAVITY, onChange: (value) => heard.push(value) })
  declare(desk, { name: 'god', type: 'boolean', default: false })
  declare(desk, { name: 'sky', type: 'enum', values: ['day', 'night'], default: 'day' })
  const { text } = await desk.run('gravity 3; gravity; toggle god; toggle sky; toggle sky; reset gravity')
  expect(text.split('\n')).toEqual([
    'Gravity = 3',
    'Gravity = 3',
    'god = on',
    'sky = night',
    'sky = day',
    'Gravity = 9.8',
  ])
  expect(heard).toEqual([3, 9.8])
  expect((await desk.run('gravity 31')).text).toBe('Gravity: value takes a number from 0 up to 30, got "31".')
  expect((await desk.run('toggle gravity')).ok).toBe(false)
  expect((await desk.run('reset all; variables')).data).toEqual({ Gravity: 9.8, god: false, sky: 'day' })
  desk.prompt.editor.edit('sky n')
  desk.prompt.editor.tab()
  expect(desk.prompt.editor.text).toBe('sky night ')
})

test("the game's own mistakes are reported and never thrown, and its numbers are kept in range", () => {
  const desk = openDesk()
  const gravity = declare(desk, GRAVITY)
  gravity.set(99)
  gravity.set(NaN)
  expect([gravity.value, desk.notices.get('gravity')]).toEqual([30, expect.stringContaining('got "NaN"')])
  declare(desk, { name: 'a', type: 'integer', default: 0, onChange: () => null.x }).set(1.4)
  expect(desk.notices.get('a')).toContain('onChange of a threw')
})

test.each([
  [{ name: 'a b', type: 'number', default: 1 }, 'cannot name a variable'],
  [{ name: 'a', type: 'float', default: 1 }, 'has type "float"'],
  [{ name: 'a', type: 'number' }, 'needs a default'],
  [{ name: 'a', type: 'number', default: 5, max: 1 }, 'the default of a takes a number up to 1, got "5"'],
  [{ name: 'a', type: 'enum', default: 'x' }, 'needs a list of values'],
])('a bad declaration throws at set-up: %#', (definition, message) => {
  expect(() => declare(openDesk(), definition)).toThrow(message)
})

test('a link sets only variables that opt in, as data, and is not stored', () => {
  const { set, problems } = readFlags('/?SET=gravity: 2 ,at:1,2,3%2Cgod:on&set=who:a;echo "b"&set=late:1#set=oops')
  const desk = openDesk(new Map(), set)
  const values = [
    GRAVITY,
    { name: 'at', type: 'vector', default: { x: 0, y: 0, z: 0 }, url: true },
    { name: 'god', type: 'boolean', default: false },
    { name: 'who', type: 'string', default: '', url: true },
  ].map((definition) => declare(desk, definition).value)
  expect(values).toEqual([2, { x: 1, y: 2, z: 3 }, false, 'a;echo "b"'])
  expect([...desk.notices.values(), ...problems]).toEqual([
    '?set: a link cannot set god. Declare it with url: true',
    '?set: no variable is named "late"',
    '?set takes name:value, got "oops".',
  ])
  expect(desk.items.size).toBe(0)
})

test('a remount keeps a value, a reload keeps it only where it persists, and one that no longer fits is kept', async () => {
  const desk = openDesk()
  const { undo } = desk.variables.add({ ...GRAVITY, name: 'wind', persist: false })
  declare(desk, GRAVITY)
  await desk.run('wind 1; gravity 20')
  undo()
  expect(declare(desk, { ...GRAVITY, name: 'wind', persist: false }).value).toBe(1)
  const narrow = openDesk(desk.items)
  expect(declare(narrow, { ...GRAVITY, max: 10 }).value).toBe(9.8)
  expect(narrow.notices.get('gravity')).toContain('stored value')
  const again = openDesk(desk.items)
  expect([declare(again, GRAVITY).value, declare(again, { ...GRAVITY, name: 'wind' }).value]).toEqual([20, 9.8])
})

test('any value of any type comes back from storage as it was', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0)
  const cases = fc.oneof(
    fc.tuple(fc.constant('number'), fc.constant(0), number),
    fc.tuple(fc.constant('string'), fc.constant(''), fc.string({ unit: 'binary' })),
    fc.tuple(fc.constant('color'), fc.constant('red'), fc.nat(0xffffff)),
    fc.tuple(fc.constant('vector'), fc.constant({ x: 0, y: 0, z: 0 }), fc.record({ x: number, y: number, z: number })),
  )
  fc.assert(
    fc.property(cases, ([type, start, value]) => {
      const definition = { name: '__proto__', type, default: start, persist: true }
      const desk = openDesk()
      declare(desk, definition).set(value)
      expect(declare(openDesk(desk.items), definition).value).toEqual(value)
    }),
  )
})
