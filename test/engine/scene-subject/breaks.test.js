import { BoxGeometry, InstancedMesh, Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { named, openGame, store } from './plain-game.js'

function openClimb() {
  const ship = named('ship')
  const game = openGame(ship)
  game.clock.onTick(() => ship.position.y++)
  return { ...game, ship }
}

test('until stops on the tick that makes it hold, and names what it never found', async () => {
  const { say, run, ship, clock, scene } = openClimb()
  expect(await run('until object("ship").postion.y > 3')).toMatchObject({ ok: false })
  expect([clock.paused, ship.position.y]).toEqual([false, 0])
  expect(await store().stepUntil({ until: 'object("ship").position.y >= 25' })).toEqual({
    held: true,
    value: true,
    steps: 25,
  })
  expect(await say('until object("shp") within 5')).toBe(
    'it does not hold after 5 ticks. No object is named "shp". Did you mean "ship"?',
  )
  clock.onTick(() => (ship.position.y === 33 ? scene.add(named('boss')) : ship.position.y === 40 && scene.remove(ship)))
  expect(await say('until object("boss")')).toBe('it holds after 3 ticks')
  expect(await say('until !object("ship")')).toBe('it holds after 7 ticks')
  expect((await store().stepUntil({ until: (dump) => dump.tick === 42 })).steps).toBe(2)
})

test('a break ends a frame of several ticks, a step and an until on its tick', async () => {
  const { say, ship, clock } = openClimb()
  expect(await say('break when object("ship").position.y % 10 == 3')).toBe('break 1 is set')
  clock.advance(0.2)
  expect([ship.position.y, store().paused, store().stopped]).toMatchObject([3, true, { kind: 'when', tick: 3 }])
  expect(await say('step 50')).toBe('stepped 10 ticks, now at 13: break when object("ship").position.y % 10 == 3')
  expect(await say('until false')).toMatch(/^it does not hold after 10 ticks: break when /)
  expect(store().step(1)).toMatchObject({ steps: 10, stopped: expect.stringContaining('break when') })
  expect([await say('step 2'), store().stopped]).toEqual(['stepped 2 ticks, now at 35', null])
  await say('breaks clear; step 20')
  expect([ship.position.y, clock.watcher]).toEqual([55, null])
})

test('break nonfinite names the object and the field, and lets one that is bad already pass', async () => {
  const { say, ship, clock, scene } = openClimb()
  const [old, rocks] = [
    named('old').translateX(NaN),
    named('rocks', new InstancedMesh(new BoxGeometry(), undefined, 4)),
  ]
  scene.add(old, rocks)
  expect(await say('break nonfinite')).toContain(`on. Already now, old (o${old.id}) has position.x = NaN.`)
  const plant = {
    5: () => (ship.rotation.y = NaN),
    7: () => ship.rotation.set(0, 0, 0),
    9: () => (ship.scale.z = 1 / 0),
    12: () => {
      rocks.setMatrixAt(2, new Matrix4().setPosition(0, NaN, 0))
      rocks.instanceMatrix.needsUpdate = true
    },
  }
  clock.onTick(() => plant[ship.position.y]?.())
  const stop = async () => [(await say('step 20')).split(',')[0], store().stopped?.text]
  expect(await stop()).toEqual(['stepped 5 ticks', `ship (o${ship.id}) has rotation.y = NaN`])
  expect(await stop()).toEqual(['stepped 4 ticks', `ship (o${ship.id}) has scale.z = Infinity`])
  expect(await stop()).toEqual(['stepped 3 ticks', `rocks (o${rocks.id}) has NaN in the matrix of instance 2`])
  expect(await stop()).toEqual(['stepped 20 ticks', undefined])
})

test('what only the engine has is refused with what to use, and so is a game that nothing can hold', async () => {
  const { run, say, clock } = openGame()
  for (const [line, advice] of Object.entries({
    'walk 1 2': 'until',
    'goto 1 2': 'keys',
    dismiss: 'mouse click',
    restart: 'rewind',
    'map meadow': 'freecam',
    'step system': 'step runs a whole tick',
  }))
    expect(await say(line)).toMatch(new RegExp(`In any game, .*${advice}`))
  for (const line of ['until false', 'break when false', 'break errors', 'break nonfinite'])
    expect(await run(line)).toMatchObject({ ok: false, text: expect.stringContaining('nothing listens to the clock') })
  expect([clock.paused, clock.watcher, store().breaks]).toEqual([false, null, []])
})
