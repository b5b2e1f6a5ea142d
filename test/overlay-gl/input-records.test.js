import fc from 'fast-check'
import { expect, test } from 'vitest'
import { GROUP_OF, lean, recordProblem } from '../../overlay-gl/page-input/records.ts'

test('a record needs a known type, and known fields of the right kind', () => {
  expect(recordProblem({ type: 'keydown', code: 'KeyW', repeat: true, mods: 1 })).toBe('')
  expect(recordProblem(null)).toBe('an input record must be an object')
  expect(recordProblem({ type: 'constructor' })).toBe('"constructor" is no type of input')
  expect(recordProblem({ type: 'keydown', x: 1 })).toBe('keydown has no field "x"')
  expect(recordProblem(JSON.parse('{"type":"click","__proto__":1}'))).toBe('click has no field "__proto__"')
  expect(recordProblem({ type: 'click', x: '1' })).toBe('the x of click must be a number')
  expect(recordProblem({ type: 'click', x: NaN })).toBe('the x of click is out of range')
  expect(recordProblem({ type: 'input', value: 'a'.repeat(2e6) })).toBe('the value of input is too long')
})

test('whatever passes as a record is flat and finite', () => {
  const fields = fc.dictionary(fc.constantFrom('x', 'code', 'target', 'value', 'hidden', 'view'), fc.anything(), {
    maxKeys: 2,
  })
  fc.assert(
    fc.property(fc.constantFrom(...GROUP_OF.keys()), fields, (type, rest) => {
      const isPlain = (value) => typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
      expect(recordProblem({ type, ...rest }) !== '' || Object.values(rest).every(isPlain)).toBe(true)
    }),
  )
})

test('a lean record leaves out defaults, and keeps a zero that is not one', () => {
  const fields = { x: 0, y: 2, button: 0, pointerId: 1, related: '', data: null, key: undefined }
  expect(lean('pointermove', fields, { button: -1, pointerId: 1 })).toEqual({ type: 'pointermove', y: 2, button: 0 })
})
