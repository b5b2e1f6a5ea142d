import R from '@dimforge/rapier3d-compat'
import { Box3, Quaternion, Vector3 } from 'three'
import { v } from '../watch.js'

await R.init()
const { ColliderDesc: Desc, RigidBodyDesc } = R
const POINTS = new Float32Array([0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 1.5, 1.5, 0])
const HEIGHTS = Float32Array.from({ length: 12 }, (_, i) => (i * 7) % 5)

// physics-view.test.js has the shapes that only Rapier has, and its older versions.
const SHAPES = {
  box: () => Desc.cuboid(0.5, 0.5, 0.5),
  ball: () => Desc.ball(0.5),
  floor: () => Desc.cuboid(200, 0.5, 200),
  capsule: () => Desc.capsule(1, 0.5),
  cylinder: () => Desc.cylinder(1, 0.5),
  cone: () => Desc.cone(1, 0.5),
  hull: () => Desc.convexHull(POINTS),
  mesh: () => Desc.trimesh(POINTS, new Uint32Array([0, 1, 2, 1, 2, 3])),
  heightfield: () => Desc.heightfield(2, 3, HEIGHTS, v(6, 0.5, 4)),
  plane: () => new Desc(new R.HalfSpace(v(0, 0.6, 0.8))),
}
const BODIES = { dynamic: 'dynamic', static: 'fixed', kinematic: 'kinematicPositionBased', sensor: 'fixed' }

const toLocal = (body, point) =>
  new Vector3().subVectors(point, body.translation()).applyQuaternion(quaternionOf(body.rotation()).invert())
const quaternionOf = ({ x, y, z, w }) => new Quaternion(x, y, z, w)

function create() {
  const world = new R.World(v(0, -10, 0))
  return {
    world,
    add({ shape, type, position: { x, y, z }, rotation, offset, canSleep }) {
      const body = RigidBodyDesc[BODIES[type]]().setTranslation(x, y, z).setRotation(rotation).setCanSleep(canSleep)
      const desc = SHAPES[shape]().setSensor(type === 'sensor')
      if (offset)
        desc.setTranslation(offset.position.x, offset.position.y, offset.position.z).setRotation(offset.rotation)
      return world.createCollider(desc, world.createRigidBody(body)).parent()
    },
    remove: (body) => world.removeRigidBody(body),
    move: (body, position) => body.setTranslation(position, true),
    wake: (body) => body.wakeUp(),
    resizeBall: (body, radius) => body.collider(0).setRadius(radius),
    join: (a, b, point) => world.createImpulseJoint(R.JointData.spherical(toLocal(a, point), toLocal(b, point)), a, b),
    step: () => world.step(),
    bounds(body) {
      const { vertices } = world.debugRender(undefined, (collider) => collider.parent() === body)
      // It begins with the three axes of the body.
      return new Box3().setFromArray(vertices.subarray(18))
    },
    ray(from, to) {
      const ray = new R.Ray(from, to.clone().sub(from))
      const hit = world.castRay(ray, 1, false)
      return hit && ray.pointAt(hit.timeOfImpact)
    },
    state: () => Buffer.from(world.takeSnapshot()).toString('base64'),
    free: () => world.free(),
  }
}

const shapes = { ...Object.fromEntries(Object.keys(SHAPES).map((name) => [name, {}])), plane: { noBounds: true } }
export default [{ name: `Rapier ${R.version()}`, shapes, create }]
