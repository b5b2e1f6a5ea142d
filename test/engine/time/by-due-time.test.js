import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sortByDueTime } from '../../../engine/time/by-due-time.ts'

test('it gives what a plain sort gives', () => {
  const due = fc.oneof(fc.nat(3), fc.double({ min: -1e12, max: 1e12, noNaN: true }))
  const compare = (a, b) => a.due - b.due || b.id - a.id
  const property = fc.property(fc.array(due, { maxLength: 200, size: 'max' }), (dues) => {
    const items = dues.map((each, id) => ({ due: each, id }))
    expect(sortByDueTime([...items], compare)).toEqual(items.toSorted(compare))
  })
  fc.assert(property)
})
