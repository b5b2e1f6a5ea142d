// A small game on jolt-physics, with the methods of an adapter. It does not free what it makes for one call.
import { Box3, Vector3 } from 'three'

const POINTS = [
  [0, 0, 0],
  [2, 0, 0],
  [0, 3, 0],
  [0, 0, 1],
  [1.5, 1.5, 0.8],
]
const UNTURNED = { x: 0, y: 0, z: 0, w: 1 }
const QUARTER_TURN = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 }

export const toVector = (from) => new Vector3(from.GetX(), from.GetY(), from.GetZ())

/** Each gives the settings of one kind of shape. */
export function joltShapes(J) {
  const vec = (...xyz) => new J.Vec3(...xyz)
  const quat = ({ x, y, z, w }) => new J.Quat(x, y, z, w)
  const compound = (settings) => {
    settings.AddShape(vec(0, 3, 0), quat(QUARTER_TURN), shapes.capsule(), 0)
    settings.AddShape(vec(4, 0, 0), quat(UNTURNED), shapes.scaledHull(), 0)
    settings.AddShape(vec(-3, 0, 1), quat(UNTURNED), shapes.offsetCentre(), 0)
    return settings
  }
  const shapes = {
    box: () => new J.BoxShapeSettings(vec(0.5, 0.5, 0.5), 0),
    ball: (radius = 0.5) => new J.SphereShapeSettings(radius),
    floor: () => new J.BoxShapeSettings(vec(200, 0.5, 200), 0),
    plank: () => new J.BoxShapeSettings(vec(1, 2, 3), 0),
    capsule: () => new J.CapsuleShapeSettings(1, 0.5),
    cylinder: () => new J.CylinderShapeSettings(1, 0.5, 0),
    taperedCapsule: () => new J.TaperedCapsuleShapeSettings(0.3, 0.2, 0.3),
    taperedCylinder: () => new J.TaperedCylinderShapeSettings(1, 0.2, 0.5, 0),
    hull() {
      const settings = new J.ConvexHullShapeSettings()
      for (const point of POINTS) settings.mPoints.push_back(vec(...point))
      settings.mMaxConvexRadius = 0
      return settings
    },
    /** A bumpy sheet of 2 × cells² triangles. */
    mesh(cells = 2) {
      const vertices = new J.VertexList()
      const triangles = new J.IndexedTriangleList()
      const vertex = new J.Float3(0, 0, 0)
      const triangle = new J.IndexedTriangle(0, 0, 0, 0)
      const side = cells + 1
      for (let i = 0; i < side * side; i++) {
        vertices.push_back(Object.assign(vertex, { x: i % side, y: ((i * 7) % 5) / 4, z: Math.floor(i / side) }))
        if (i % side === cells || i >= side * cells) continue
        for (const corners of [
          [i, i + side, i + 1],
          [i + 1, i + side, i + side + 1],
        ]) {
          corners.forEach((corner, n) => triangle.set_mIdx(n, corner))
          triangles.push_back(triangle)
        }
      }
      return new J.MeshShapeSettings(vertices, triangles, new J.PhysicsMaterialList())
    },
    heightfield(samples = 4) {
      const settings = new J.HeightFieldShapeSettings()
      settings.mSampleCount = samples
      settings.mOffset = vec(-1, 0.5, 2)
      settings.mScale = vec(1.5, 0.5, 1)
      for (let i = 0; i < samples * samples; i++) settings.mHeightSamples.push_back((i * 7) % 5)
      return settings
    },
    plane: () => new J.PlaneShapeSettings(new J.Plane(vec(0, 0.6, 0.8), -2)),
    smallPlane: () => new J.PlaneShapeSettings(new J.Plane(vec(0, 1, 0), -2), null, 3),
    scaledBox: () => new J.ScaledShapeSettings(shapes.plank(), vec(2, -0.5, 1)),
    scaledBall: () => new J.ScaledShapeSettings(shapes.ball(), vec(3, 3, 3)),
    scaledCapsule: () => new J.ScaledShapeSettings(shapes.capsule(), vec(2, 2, 2)),
    scaledCylinder: () => new J.ScaledShapeSettings(shapes.cylinder(), vec(2, 0.5, 2)),
    scaledHull: () => new J.ScaledShapeSettings(shapes.hull(), vec(0.5, 1, -2)),
    scaledMesh: () => new J.ScaledShapeSettings(shapes.mesh(), vec(2, 0.5, 3)),
    scaledTurnedBox() {
      const turned = new J.RotatedTranslatedShapeSettings(vec(1, 2, 0), quat(QUARTER_TURN), shapes.plank())
      return new J.ScaledShapeSettings(turned, vec(2, 0.5, 1))
    },
    offsetCentre: () => new J.OffsetCenterOfMassShapeSettings(vec(0.3, -0.4, 0.2), shapes.box()),
    compound: () => compound(new J.StaticCompoundShapeSettings()),
    mutableCompound: () => compound(new J.MutableCompoundShapeSettings()),
  }
  return shapes
}

/** `configure` can change the `JoltSettings`. */
export function joltGame(J, configure) {
  const shapes = joltShapes(J)
  const vec = ({ x, y, z }) => new J.Vec3(x, y, z)
  const at = ({ x, y, z }) => new J.RVec3(x, y, z)
  const quat = ({ x, y, z, w }) => new J.Quat(x, y, z, w)

  const settings = new J.JoltSettings()
  const pairs = new J.ObjectLayerPairFilterTable(2)
  const layers = new J.BroadPhaseLayerInterfaceTable(2, 2)
  for (const layer of [0, 1]) {
    pairs.EnableCollision(layer, 1)
    layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer))
  }
  settings.mObjectLayerPairFilter = pairs
  settings.mBroadPhaseLayerInterface = layers
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2)
  Object.assign(settings, { mMaxBodies: 512, mMaxBodyPairs: 1024, mMaxContactConstraints: 1024 })
  configure?.(settings)
  const owner = new J.JoltInterface(settings)
  const system = owner.GetPhysicsSystem()
  const bodies = system.GetBodyInterface()
  system.SetGravity(new J.Vec3(0, -10, 0))
  const filters = [new J.BroadPhaseLayerFilter(), new J.ObjectLayerFilter(), new J.BodyFilter(), new J.ShapeFilter()]
  const MOTIONS = { dynamic: J.EMotionType_Dynamic, kinematic: J.EMotionType_Kinematic }

  /** Unlike the settings, the shape has no owner, so it is freed with the last body that has it. */
  function make(shape) {
    const from = typeof shape === 'string' ? shapes[shape]() : shape
    const result = from.Create()
    if (result.HasError()) throw new Error(result.GetError().c_str())
    const made = result.Get()
    made.AddRef()
    result.Clear()
    J.destroy(from)
    return made
  }

  let freed = false
  const game = {
    world: system,
    jolt: J,
    owner,
    bodies,
    filters,
    shapes,
    make,
    add({ shape = 'box', type = 'dynamic', position, rotation = UNTURNED, offset, canSleep = true }) {
      const inner = typeof shape === 'string' ? shapes[shape]() : shape
      const made = make(
        offset ? new J.RotatedTranslatedShapeSettings(vec(offset.position), quat(offset.rotation), inner) : inner,
      )
      const motion = MOTIONS[type] ?? J.EMotionType_Static
      const where = position ? at(position) : new J.RVec3(0, 0, 0)
      const creation = new J.BodyCreationSettings(made, where, quat(rotation), motion, type in MOTIONS ? 1 : 0)
      creation.mIsSensor = type === 'sensor'
      creation.mAllowSleeping = canSleep
      const body = bodies.CreateBody(creation)
      J.destroy(creation)
      made.Release()
      bodies.AddBody(body.GetID(), J.EActivation_Activate)
      return body
    },
    remove(body) {
      bodies.RemoveBody(body.GetID())
      bodies.DestroyBody(body.GetID())
    },
    move: (body, position) => bodies.SetPosition(body.GetID(), at(position), J.EActivation_Activate),
    wake: (body) => bodies.ActivateBody(body.GetID()),
    reshape(body, shape) {
      const made = make(shape)
      bodies.SetShape(body.GetID(), made, true, J.EActivation_Activate)
      made.Release()
    },
    resizeBall: (body, radius) => game.reshape(body, shapes.ball(radius)),
    join(a, b, point) {
      const joint = Object.assign(new J.PointConstraintSettings(), { mPoint1: at(point), mPoint2: at(point) })
      const constraint = joint.Create(a, b)
      system.AddConstraint(constraint)
      return constraint
    },
    step: () => owner.Step(1 / 60, 1),
    bounds(body) {
      const box = body.GetWorldSpaceBounds()
      return new Box3(toVector(box.mMin), toVector(box.mMax))
    },
    ray(from, to) {
      const along = new Vector3().subVectors(to, from)
      const options = new J.RayCastSettings()
      options.SetBackFaceMode(J.EBackFaceMode_CollideWithBackFaces)
      options.mTreatConvexAsSolid = false
      const hits = new J.CastRayClosestHitCollisionCollector()
      system.GetNarrowPhaseQuery().CastRay(new J.RRayCast(at(from), vec(along)), options, hits, ...filters)
      return hits.HadHit() ? along.multiplyScalar(hits.mHit.mFraction).add(from) : null
    },
    /** Every byte that Jolt saves: poses, velocities, sleep timers, and the solver's contacts and constraints. */
    state() {
      const chunks = []
      const recorder = new J.StateRecorderJS()
      recorder.WriteBytes = (address, size) => chunks.push(J.HEAPU8.slice(address, address + size))
      system.SaveState(recorder)
      return Buffer.concat(chunks).toString('base64')
    },
    free() {
      if (!freed) J.destroy(owner)
      freed = true
    },
  }
  return game
}
