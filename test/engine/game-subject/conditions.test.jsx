import { expect, test } from 'vitest'
import { Hero, Transform } from 'wirehud/engine'
import { Entity } from 'wirehud/game'
import { subject } from '../../../engine/devtools/current.ts'
import { Meadow } from '../../../samples/coins/meadow.tsx'
import { mount, named, start, store } from '../games.js'
import { openGame } from '../scene-subject/plain-game.js'

const climbing = (world) => world.query(Transform).updateEach(([transform]) => transform.y++)

function Ship() {
  return (
    <Entity position={[1, 0, 0]}>
      <mesh name="flag" position={[0, 2, 0]} />
    </Entity>
  )
}

test('on the engine, object reads rows and the objects inside them, and exposed names work', async () => {
  const { expose, say } = openGame()
  const game = await mount(() => <Ship />, { systems: [climbing] })
  expose('doubled', () => game.tickCount * 2)
  store().setEditing(true)
  expect(await say('until object("Ship").position.y == 3')).toBe('it holds after 3 ticks')
  expect(await say('until object("flag").worldPosition.y == 9')).toBe('it holds after 4 ticks')
  expect(await say('until doubled == 20')).toBe('it holds after 3 ticks')
  expect(store().evaluate(`distance(object("flag"), object(${named('Ship')[0].id}))`)).toBe(2)
  expect(store().evaluate('object("Ship").visible')).toBe(true)
  expect(await say('dump object("Shp")')).toContain('Did you mean "Ship"?')
  expect(subject().timeline.series('object("Ship").position.y').slice(0, 4)).toEqual([0, 1, 2, 3])
})

test('on the engine, physics counts the bodies of its own world, and a cancelled walk says so', async () => {
  const { say, clock } = openGame()
  const game = await mount(Meadow)
  await say('step 2')
  const { bodies, colliders } = game.physics.state.world
  expect(bodies.len()).toBeGreaterThan(0)
  expect(store().evaluate('physics')).toMatchObject({ bodies: bodies.len(), colliders: colliders.len() })
  clock.driver = { sliceTicks: 5, showProgress: (run) => run && clock.pause() }
  expect(await say('walk hilltop')).toMatch(/^stopped at .* after 5 ticks: stopped before 3,600$/)
})

test("on the engine, break nonfinite names the entity, and the scene's breaks have gone", async () => {
  const { say, clock } = openGame()
  const stopTicking = clock.onTick(() => {})
  await say('break when tick == 2')
  stopTicking()
  const spoiling = (world) => world.query(Hero, Transform).updateEach(([at]) => (at.z = at.y === 6 ? NaN : at.z))
  await start({ scene: (world) => world.spawn(Hero, Transform), systems: [climbing, spoiling] })
  await say('break nonfinite')
  expect(await say('step 20')).toMatch(/^stepped 6 ticks, now at 6: .*not finite: .*#1 has transform.z = NaN$/)
  expect(await say('step 20')).toBe('stepped 20 ticks, now at 26')
  expect(await say('breaks clear')).toBe('cleared 0 breaks, and the break on transforms that are not finite')
})
