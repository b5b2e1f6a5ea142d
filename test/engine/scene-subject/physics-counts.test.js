import NEW from '@dimforge/rapier3d-compat'
import OLD from 'rapier-0.12'
import { expect, test } from 'vitest'
import { PhysicsView } from '../../../engine/physics/rapier/physics-view.ts'
import { STATES } from '../../../engine/physics/states.ts'
import { presentValues } from '../../../engine/scene-subject/game-values.ts'
import { theme } from '../../../overlay-gl/ui/theme.ts'
import { evaluate, openGame } from './plain-game.js'

await Promise.all([NEW.init(), OLD.init()])

test.each([
  ['the newest', NEW],
  ['0.12', OLD],
])("under Rapier %s the counts are the panel's, with no panel", async (_, R) => {
  const { worlds, say } = openGame()
  expect(await say('dump physics.awake')).toBe('undefined. There is no physics world. Call hud.physics(world).')
  const world = new R.World({ x: 0, y: -10, z: 0 })
  worlds.add(world)
  const add = (body, x, collider = R.ColliderDesc.cuboid(0.5, 0.5, 0.5)) =>
    world.createCollider(collider, world.createRigidBody(body.setTranslation(x, 0.5, 0))).parent()
  world.createCollider(R.ColliderDesc.cuboid(500, 1, 500).setTranslation(0, -1, 0))
  add(R.RigidBodyDesc.dynamic().setCanSleep(false), 0)
  add(R.RigidBodyDesc.dynamic(), 3)
  const post = add(R.RigidBodyDesc.kinematicPositionBased(), 6)
  const gate = add(R.RigidBodyDesc.fixed(), 9, R.ColliderDesc.ball(1).setSensor(true))
  const origin = { x: 0, y: 0, z: 0 }
  world.createImpulseJoint(R.JointData.spherical(origin, origin), post, gate, true)
  for (let i = 0; i < 200; i++) world.step()

  const counts = evaluate('physics')
  const byState = { awake: 1, asleep: 1, static: 1, kinematic: 1, sensor: 1, disabled: 0 }
  expect(counts).toEqual({ bodies: 4, colliders: 5, joints: 1, contacts: 4, ...byState })
  expect(presentValues().physics).toEqual(counts)
  const picture = new PhysicsView(world, theme.physics).update(worlds.parts, origin, 200)
  expect([...STATES.map((_, i) => picture.counts[i]), picture.contacts.count]).toEqual(
    [...STATES, 'contacts'].map((name) => counts[name]),
  )

  // The panel reads only the nearest contacts of so many, and a recorded frame none.
  for (let i = 0; i < 150; i++) add(R.RigidBodyDesc.dynamic(), 12 + 2 * i)
  for (let i = 0; i < 3; i++) world.step()
  expect(evaluate('physics.contacts')).toBe(151 * 4)
  expect(presentValues().physics).toEqual({ ...evaluate('physics'), contacts: undefined })
  world.free()
  expect(evaluate('physics.bodies')).toBeUndefined()
})
