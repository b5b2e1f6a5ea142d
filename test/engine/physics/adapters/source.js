// A game with physics of its own: bodies fall onto a floor at y = 0, and a jointed one swings. Each shape has a twin
// among three's geometries, which gives the bounds and the rays.
import * as T from 'three'
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { v } from '../watch.js'

const HEIGHTS = Array.from({ length: 12 }, (_, i) => ((i * 7) % 5) / 2)
const SLEEPS_AFTER_STEPS = 60
const box = (x, y, z) => [{ type: 'box', size: v(x, y, z) }, new T.BoxGeometry(x, y, z)]
const ball = (radius) => [{ type: 'sphere', radius }, new T.SphereGeometry(radius, 32, 16)]
const triangles = (type, geometry) => [
  { type, vertices: geometry.attributes.position.array, indices: geometry.index?.array },
  geometry,
]

const SHAPES = {
  box: () => box(1, 1, 1),
  ball: () => ball(0.5),
  floor: () => box(400, 1, 400),
  plank: () => box(1, 2, 3),
  capsule: () => [{ type: 'capsule', radius: 0.5, height: 2 }, new T.CapsuleGeometry(0.5, 2, 8, 32)],
  cylinder: () => [{ type: 'cylinder', radius: 0.5, height: 2 }, new T.CylinderGeometry(0.5, 0.5, 2)],
  cone: () => [{ type: 'cone', radius: 0.5, height: 2 }, new T.ConeGeometry(0.5, 2)],
  plane: () => [{ type: 'plane', normal: v(0, 0, 2) }, new T.PlaneGeometry(50, 50)],
  hull: () => triangles('hull', new ConvexGeometry(HEIGHTS.map((y, i) => new T.Vector3(i % 3, y, i % 4)))),
  mesh: () => triangles('mesh', new T.TorusGeometry(1, 0.4, 4, 5)),
  heightfield() {
    const geometry = new T.PlaneGeometry(6, 3, 3, 2).rotateX(-Math.PI / 2)
    for (const [i, y] of HEIGHTS.entries()) geometry.attributes.position.setY(i, y)
    return [{ type: 'heightfield', heights: HEIGHTS, rows: 3, columns: 4, width: 6, depth: 3 }, geometry]
  },
  compound() {
    const [[plank, first], [sphere, second]] = [box(1, 2, 3), ball(0.5)]
    const rotation = new T.Quaternion().setFromAxisAngle(v(0, 0, 1), 0.7)
    const parts = [
      { shape: plank, rotation },
      { shape: sphere, position: v(4, 0, 0) },
    ]
    return [{ type: 'compound', parts }, mergeGeometries([first.applyQuaternion(rotation), second.translate(4, 0, 0)])]
  },
}

function create() {
  const colliders = []
  const joints = []
  const onFloor = ({ position }) => position.y <= 0.5 && colliders.some(({ name }) => name === 'floor')
  const meshOf = ({ geometry, position, rotation }) => {
    const mesh = new T.Mesh(geometry, new T.MeshBasicMaterial({ side: T.DoubleSide }))
    mesh.matrixWorld.compose(position, rotation, v(1, 1, 1))
    return mesh
  }
  const world = {
    colliders: () => colliders,
    *contacts(awake) {
      for (const { name, position } of awake.filter(onFloor)) {
        const reaches = name === 'box' ? [-0.5, 0.5] : [0]
        for (const x of reaches) for (const z of reaches) yield v(position.x + x, 0, position.z + z)
      }
    },
    joints: () => joints,
    step() {
      for (const collider of colliders.filter(({ state }) => state === 'awake')) {
        const { position, body, pivot } = collider
        if (pivot)
          position
            .sub(pivot)
            .applyAxisAngle(v(0, 0, 1), -0.02)
            .add(pivot)
        else if (!onFloor(collider)) {
          body.linearVelocity.y -= 10 / 60
          position.addScaledVector(body.linearVelocity, 1 / 60)
        } else if (collider.canSleep && ++collider.stillSteps > SLEEPS_AFTER_STEPS) collider.state = 'asleep'
      }
    },
  }
  return {
    world,
    add({ shape: name, type, canSleep, offset, ...pose }) {
      const [shape, geometry] = SHAPES[name]()
      const quaternion = ({ x, y, z, w }) => new T.Quaternion(x, y, z, w)
      const rotation = quaternion(pose.rotation)
      const position = new T.Vector3()
        .copy(offset?.position ?? v(0, 0, 0))
        .applyQuaternion(rotation)
        .add(pose.position)
      if (offset) rotation.multiply(quaternion(offset.rotation))
      const state = type === 'dynamic' ? 'awake' : type
      const body = { linearVelocity: new T.Vector3() }
      colliders.push({ shape, position, rotation, state, body, name, geometry, canSleep, stillSteps: 0 })
      return colliders.at(-1)
    },
    remove: (collider) => colliders.splice(colliders.indexOf(collider), 1),
    move: (collider, position) => collider.position.copy(position),
    wake: (collider) => Object.assign(collider, { state: 'awake', stillSteps: 0 }),
    resizeBall: (collider, radius) => Object.assign(collider, { shape: { type: 'sphere', radius } }),
    join(a, b, point) {
      b.pivot = point
      joints.push({ bodyA: a.position, anchorA: point, anchorB: point, bodyB: b.position })
    },
    step: () => world.step(),
    bounds(collider) {
      const { geometry, matrixWorld } = meshOf(collider)
      return new T.Box3().setFromBufferAttribute(geometry.clone().applyMatrix4(matrixWorld).attributes.position)
    },
    ray(from, to) {
      const caster = new T.Raycaster(from, to.clone().sub(from).normalize(), 0, from.distanceTo(to))
      return caster.intersectObjects(colliders.map(meshOf))[0]?.point ?? null
    },
    state: () =>
      colliders.map(({ position, rotation, state, body }) => JSON.stringify([position, rotation, state, body])),
  }
}

const shapes = { ...Object.fromEntries(Object.keys(SHAPES).map((name) => [name, {}])), plane: { noBounds: true } }
export default [{ name: 'a PhysicsSource', shapes, create }]
