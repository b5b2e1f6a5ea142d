import OLD from 'cannon'
import * as ES from 'cannon-es'
import { Box3 } from 'three'

const POINTS = [0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 1]
const FACES = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]
const HEIGHTS = [
  [0, 1, 0.5],
  [2, 0.2, 1],
  [0.3, 1.5, 0],
  [1, 0, 2],
]
const threes = (list) => [0, 3, 6, 9].map((i) => list.slice(i, i + 3))

function adapter(name, C) {
  const vec = ({ x, y, z }) => new C.Vec3(x, y, z)
  const quat = ({ x, y, z, w }) => new C.Quaternion(x, y, z, w)
  const hull = (vertices, faces) =>
    C === ES ? new C.ConvexPolyhedron({ vertices, faces }) : new C.ConvexPolyhedron(vertices, faces)
  const SHAPES = {
    box: () => new C.Box(new C.Vec3(0.5, 0.5, 0.5)),
    ball: () => new C.Sphere(0.5),
    floor: () => new C.Box(new C.Vec3(200, 0.5, 200)),
    plank: () => new C.Box(new C.Vec3(1, 2, 3)),
    cylinder: () => new C.Cylinder(0.5, 1, 2, 7),
    hull: () =>
      hull(
        threes(POINTS).map((point) => new C.Vec3(...point)),
        threes(FACES),
      ),
    mesh: () => new C.Trimesh(POINTS, FACES),
    scaledMesh() {
      const mesh = SHAPES.mesh()
      mesh.setScale(new C.Vec3(2, 0.5, 3))
      return mesh
    },
    heightfield: () => new C.Heightfield(HEIGHTS, { elementSize: 1.5 }),
    plane: () => new C.Plane(),
    particle: () => new C.Particle(),
  }
  const TYPES = { dynamic: C.Body.DYNAMIC, static: C.Body.STATIC, kinematic: C.Body.KINEMATIC, sensor: C.Body.STATIC }

  function create() {
    const world = new C.World()
    world.gravity.set(0, -10, 0)
    world.allowSleep = true
    return {
      world,
      add({ shape, type, position, rotation, offset, canSleep }) {
        const mass = type === 'dynamic' ? 1 : 0
        const body = new C.Body({ mass, type: TYPES[type], position: vec(position), quaternion: quat(rotation) })
        body.allowSleep = canSleep
        if (type === 'sensor') Object.assign(body, C === ES ? { isTrigger: true } : { collisionResponse: false })
        // The older library puts a turned shape's bounds in the wrong place, and its rays go by those.
        if (C === OLD) body.computeAABB = () => ES.Body.prototype.updateAABB.call(body)
        body.addShape(SHAPES[shape](), offset && vec(offset.position), offset && quat(offset.rotation))
        world.addBody(body)
        return body
      },
      remove: (body) => world.removeBody(body),
      move: (body, position) => body.position.copy(position),
      wake: (body) => body.wakeUp(),
      resizeBall(body, radius) {
        body.shapes[0].radius = radius
      },
      join(a, b, point) {
        const pivot = (body) => body.pointToLocalFrame(vec(point))
        world.addConstraint(new C.PointToPointConstraint(a, pivot(a), b, pivot(b)))
      },
      step: () => world.step(1 / 60),
      bounds(body) {
        ES.Body.prototype.updateAABB.call(body)
        return new Box3().set(body.aabb.lowerBound, body.aabb.upperBound)
      },
      ray(from, to) {
        const result = new C.RaycastResult()
        return world.raycastClosest(vec(from), vec(to), {}, result) ? result.hitPointWorld : null
      },
      state: () =>
        world.bodies.map(({ position, quaternion, velocity, angularVelocity, sleepState, aabbNeedsUpdate }) =>
          JSON.stringify([position, quaternion, velocity, angularVelocity, sleepState, aabbNeedsUpdate]),
        ),
    }
  }

  const shapes = {
    ...Object.fromEntries(Object.keys(SHAPES).map((shape) => [shape, {}])),
    heightfield: { noBounds: true },
    plane: { noBounds: true },
    // cannon scales the ray as well as the mesh, and so misses it.
    scaledMesh: { noRays: true },
    particle: { noRays: true },
  }
  return { name, shapes, create }
}

export default [adapter('cannon-es', ES), adapter('cannon', OLD)]
