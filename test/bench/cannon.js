import { Body, Box, ObjectCollisionMatrix, Plane, SAPBroadphase, Sphere, Vec3, World } from 'cannon-es'
import CannonDebugger from 'cannon-es-debugger'
import { attach } from 'wirehud'

const BODIES = 2000
const SIDE = Math.ceil(Math.sqrt(BODIES))

/** Awake bodies that rest on a floor, so each has contacts: half boxes and half spheres. */
function createWorld() {
  const world = new World({ gravity: new Vec3(0, -9.81, 0) })
  // By default a step takes time in the square of the bodies, and the untimed steps would take minutes.
  world.broadphase = new SAPBroadphase(world)
  world.collisionMatrix = new ObjectCollisionMatrix()
  world.collisionMatrixPrevious = new ObjectCollisionMatrix()
  for (const keeper of [world.bodyOverlapKeeper, world.shapeOverlapKeeper]) keeper.set = () => {}
  const floor = new Body({ shape: new Plane() })
  floor.quaternion.setFromEuler(-Math.PI / 2, 0, 0)
  world.addBody(floor)
  for (let i = 0; i < BODIES; i++) {
    const position = new Vec3(((i % SIDE) / SIDE - 0.5) * 180, 0.5, (Math.floor(i / SIDE) / SIDE - 0.5) * 180)
    const shape = i % 2 === 0 ? new Box(new Vec3(0.5, 0.5, 0.5)) : new Sphere(0.5)
    world.addBody(new Body({ mass: 1, position, shape }))
  }
  return world
}

export const cannon = {
  cannonDebugger({ scene }) {
    const world = createWorld()
    const { update } = CannonDebugger(scene, world)
    return {
      untimed: () => world.step(1 / 60),
      frame: update,
      check() {
        if (scene.children.length !== BODIES + 1) throw new Error(`${scene.children.length} meshes were drawn`)
      },
    }
  },

  async wirehudCannon({ renderer }) {
    const world = createWorld()
    const hud = attach(renderer, { overlays: ['-stats', 'physics'], flags: false })
    hud.physics(world)
    await hud.run('echo')
    return {
      untimed: () => world.step(1 / 60),
      check() {
        const rows = hud.read('physics').join(', ')
        if (!/awake 2,000.*contacts \(nearest only\) [1-9]/.test(rows)) throw new Error(`the panel says ${rows}`)
      },
    }
  },
}
