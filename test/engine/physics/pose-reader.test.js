import NEW from '@dimforge/rapier3d-compat'
import R12 from 'rapier-0.12'
import R14 from 'rapier-0.14'
import R19 from 'rapier-0.19'
import { expect, test } from 'vitest'
import { readRotation, readTranslation } from '../../../engine/physics/rapier/pose-reader.ts'

const VERSIONS = [NEW, R19, R14, R12]
await Promise.all(VERSIONS.map((R) => R.init()))

test.each(VERSIONS.map((R) => [R.version(), R]))("Rapier %s: poses are Rapier's own", (_, R) => {
  const world = new R.World({ x: 0, y: -9.81, z: 0 })
  const bodies = [1, 2, 3].map((n) => {
    const desc = R.RigidBodyDesc.dynamic().setTranslation(n, 2 * n, -n)
    const body = world.createRigidBody(desc.setAngvel({ x: n, y: 2, z: 3 }))
    world.createCollider(R.ColliderDesc.ball(0.1), body)
    return body
  })
  const { raw } = world.bodies
  world.step()
  for (const body of bodies) {
    const [position, rotation] = [new Float32Array(3), new Float32Array(4)]
    readTranslation(raw, body.handle, position)
    readRotation(raw, body.handle, rotation)
    expect([...position, ...rotation]).toEqual([
      ...Object.values(body.translation()),
      ...Object.values(body.rotation()),
    ])
  }
})
