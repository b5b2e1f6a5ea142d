import NEW from '@dimforge/rapier3d-compat'
import R12 from 'rapier-0.12'
import R14 from 'rapier-0.14'
import R19 from 'rapier-0.19'
import { expect, test, vi } from 'vitest'
import { PoseReader } from '../../../engine/physics/rapier/pose-reader.ts'

const VERSIONS = [NEW, R19, R14, R12]
await Promise.all(VERSIONS.map((R) => R.init()))

test.each(VERSIONS.map((R) => [R.version(), R]))(
  "Rapier %s: poses are Rapier's own, none is registered for finalization, and the game's results stay apart",
  (_, R) => {
    const world = new R.World({ x: 0, y: -9.81, z: 0 })
    const bodies = [1, 2, 3].map((n) => {
      const desc = R.RigidBodyDesc.dynamic().setTranslation(n, 2 * n, -n)
      const body = world.createRigidBody(desc.setAngvel({ x: n, y: 2, z: 3 }))
      world.createCollider(R.ColliderDesc.ball(0.1), body)
      return body
    })
    const { raw } = world.bodies
    const reader = new PoseReader()
    const readAll = () => {
      reader.start()
      const poses = bodies.map(({ handle }) => {
        const [position, rotation] = [new Float32Array(3), new Float32Array(4)]
        reader.translation(raw, handle, position)
        reader.rotation(raw, handle, rotation)
        return [...position, ...rotation]
      })
      reader.stop()
      return poses
    }
    const register = vi.spyOn(FinalizationRegistry.prototype, 'register')
    for (let step = 0; step < 3; step++) {
      world.step()
      register.mockClear()
      const poses = readAll()
      if (step > 0) expect(register).not.toHaveBeenCalled()
      expect(poses).toEqual(
        bodies.map((body) => [...Object.values(body.translation()), ...Object.values(body.rotation())]),
      )
    }
    register.mockRestore()
    if (R === NEW) return
    expect(bodies.map(({ handle }) => raw.rbTranslation(handle)).map(({ x }) => x)).toEqual([1, 2, 3])
  },
)
