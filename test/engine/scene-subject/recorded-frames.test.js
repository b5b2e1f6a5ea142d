import { expect, test } from 'vitest'
import { presentState } from '../../../engine/scene-subject/object-view.ts'
import { presentValues } from '../../../engine/scene-subject/game-values.ts'
import { compileForScene, dumpMoment } from '../../../engine/scene-subject/scene-state.ts'
import { subject } from '../../../engine/devtools/current.ts'
import { named, openGame, store } from './plain-game.js'

/** The present, as a recorded frame keeps it. */
function record() {
  const objects = [...subject().state.moment().objects()].reverse()
  const states = new Map(objects.map((object) => [object, presentState(object)]))
  const stateOf = (object) => states.get(object)
  return { present: false, tick: 0, time: 0, dt: 1 / 60, objects: () => objects, stateOf, values: presentValues() }
}

test('a recorded frame answers with what it kept, and refuses the rest', () => {
  const ship = named('ship')
  const fleet = named('fleet').add(ship)
  const { expose } = openGame(fleet)
  const player = { hp: 3, trail: Array.from({ length: 100 }, (_, i) => i), ship }
  expose('player', () => player)
  expose('broken', () => null.hp)
  fleet.position.x = 10
  ship.position.x = 1
  ship.rotation.y = 2.5
  const then = record()
  const dump = store().dump()
  player.hp = 0
  fleet.position.x = 0
  ship.removeFromParent()
  expose('later', () => 1)

  const read = (expression) => compileForScene(expression)(then)
  expect(read('object("ship").worldPosition.x + player.hp + player.ship.position.x')).toBe(15)
  expect(read('object("ship").rotation.y')).toBeCloseTo(2.5, 12)
  expect([read('player.trail.length'), read('player.trail[63]'), read('later')]).toEqual([100, 63, undefined])
  expect(read('object("fleet").children.length')).toBe(1)
  expect(dumpMoment(then)).toEqual(dump)
  for (const lost of ['object("ship").userData', 'player.trail[64]', 'max(player.trail)', 'player.ship.userData'])
    expect(() => read(lost), lost).toThrow('a recorded frame does not keep')
  expect(() => read('broken')).toThrow('the reader of "broken" threw')
})

test('a plot searches once for an object that is there, and once for one that is not', () => {
  openGame(named('ship'))
  const frame = record()
  let searches = 0
  const list = { [Symbol.iterator]: () => (searches++, frame.objects().values()) }
  const read = compileForScene('object("ship").scale.x + (object("boss").scale.x ?? 1)')
  for (let tick = 0; tick < 600; tick++) expect(read({ ...frame, tick, objects: () => list })).toBe(2)
  expect(searches).toBe(2)
})
