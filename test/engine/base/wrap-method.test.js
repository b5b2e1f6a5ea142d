import { expect, test } from 'vitest'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'

const tag = (target, name) => wrapMethod(target, 'say', (say) => () => `${name} ${say()}`)

test('the undo leaves an inherited method inherited', () => {
  const target = Object.create({ say: () => 'bare' })
  const undo = tag(target, 'ours')
  expect(target.say()).toBe('ours bare')
  undo()
  expect([target.say(), Object.keys(target)]).toEqual(['bare', []])
})

test("the undo keeps another tool's later wrapper working", () => {
  const target = { say: () => 'bare' }
  const undo = tag(target, 'ours')
  tag(target, 'theirs')
  expect(target.say()).toBe('theirs ours bare')
  undo()
  expect(target.say()).toBe('theirs bare')
})
