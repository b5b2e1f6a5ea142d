import { expect, test } from 'vitest'
import { Rendezvous } from '../../../engine/base/rendezvous.ts'

function watched() {
  const events = []
  const user = (name) => (thing) => {
    events.push(`${name} uses ${thing}`)
    return () => events.push(`${name} leaves ${thing}`)
  }
  return { rendezvous: new Rendezvous(), events, user }
}

test('each user gets each thing, whichever comes first', () => {
  const { rendezvous, events, user } = watched()
  rendezvous.use(user('early'))
  rendezvous.offer('a')
  rendezvous.offer('b')
  rendezvous.use(user('late'))
  expect(events).toEqual(['early uses a', 'early uses b', 'late uses a', 'late uses b'])
  expect(rendezvous.all).toEqual(['a', 'b'])
})

test.each(['thing', 'user'])('a use is undone once when the %s leaves first', (first) => {
  const { rendezvous, events, user } = watched()
  const leave = { thing: rendezvous.offer('a'), user: rendezvous.use(user('one')) }
  leave[first]()
  expect(events).toEqual(['one uses a', 'one leaves a'])
  leave.thing()
  leave.user()
  rendezvous.offer('b')
  expect(events).toHaveLength(2)
  expect(rendezvous.all).toEqual(['b'])
})

test('a user that is added during an offer gets the thing once', () => {
  const { rendezvous, events, user } = watched()
  rendezvous.use(() => rendezvous.use(user('inner')))
  const withdraw = rendezvous.offer('a')
  withdraw()
  expect(events).toEqual(['inner uses a', 'inner leaves a'])
})
