import { expect, test } from 'vitest'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'

const tag = (target, name) => wrapMethod(target, 'say', (say) => () => `${name} ${say()}`)

test('a lifted wrapper comes back over what is there, and never after its undo', () => {
  const target = Object.create({ say: () => 'bare' })
  const ours = tag(target, 'ours')
  ours.lift(true)
  expect([target.say(), Object.keys(target)]).toEqual(['bare', []])
  tag(target, 'theirs')
  ours.lift(false)
  expect(target.say()).toBe('ours theirs bare')
  ours.lift(true)
  ours()
  ours.lift(false)
  expect(target.say()).toBe('theirs bare')
})

test('a wrapper under another is not lifted, and not put on twice', () => {
  const target = { say: () => 'bare' }
  const ours = tag(target, 'ours')
  tag(target, 'theirs')
  for (const lifted of [true, false]) {
    ours.lift(lifted)
    expect(target.say()).toBe('theirs ours bare')
  }
})
