// Skittles on Jolt: a ball on a chain knocks them over, while a character walks round the alley.
import initJolt from 'jolt-physics'
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  type Material,
  Mesh,
  type Scene,
  SphereGeometry,
} from 'three'
import { materials } from '../shared/look.ts'

const ROUND_TICKS = 600
const LINKS = 3
const LINK_LENGTH = 1.5
const HOOK = [-0.5, 5.3, 0] as const
const WALKER_SPEED = 1.5
const Layer = { fixed: 0, moving: 1 } as const
const { floor, crate, steel, platform } = materials

export const Jolt = await initJolt()

type Point = readonly [number, number, number]
type Look = readonly [BufferGeometry, Material]
type Placed = Pick<initJolt.Body, 'GetPosition' | 'GetRotation'>

// What is made here lasts as long as the page, so nothing is destroyed.
const UNTURNED = new Jolt.Quat(0, 0, 0, 1)
const box = (x: number, y: number, z: number): initJolt.Shape => new Jolt.BoxShape(new Jolt.Vec3(x / 2, y / 2, z / 2))

function createInterface(): initJolt.JoltInterface {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2)
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 2)
  for (const layer of [Layer.fixed, Layer.moving]) {
    pairs.EnableCollision(layer, Layer.moving)
    trees.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer))
  }
  const settings = new Jolt.JoltSettings()
  settings.mObjectLayerPairFilter = pairs
  settings.mBroadPhaseLayerInterface = trees
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2)
  return new Jolt.JoltInterface(settings)
}

function hullOf({ attributes: { position } }: BufferGeometry): initJolt.Shape {
  const settings = new Jolt.ConvexHullShapeSettings()
  for (let i = 0; i < position.count; i++)
    settings.mPoints.push_back(new Jolt.Vec3(position.getX(i), position.getY(i), position.getZ(i)))
  return settings.Create().Get()
}

function follow(mesh: Mesh, placed: Placed): void {
  const at = placed.GetPosition()
  const turn = placed.GetRotation()
  mesh.position.set(at.GetX(), at.GetY(), at.GetZ())
  mesh.quaternion.set(turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW())
}

/** A `CharacterVirtual` that paces the back of the alley. */
function createWalker(jolt: initJolt.JoltInterface): { walker: Placed; walk: (dt: number, tick: number) => void } {
  const system = jolt.GetPhysicsSystem()
  const settings = new Jolt.CharacterVirtualSettings()
  settings.mShape = new Jolt.CapsuleShape(0.5, 0.4)
  const walker = new Jolt.CharacterVirtual(settings, new Jolt.RVec3(-4, 0.9, -3.5), UNTURNED, system)
  const velocity = new Jolt.Vec3()
  const filters = [
    new Jolt.BroadPhaseLayerFilter(),
    new Jolt.ObjectLayerFilter(),
    new Jolt.BodyFilter(),
    new Jolt.ShapeFilter(),
  ] as const
  return {
    walker,
    walk(dt, tick) {
      velocity.Set(tick % ROUND_TICKS < ROUND_TICKS / 2 ? WALKER_SPEED : -WALKER_SPEED, -1, 0)
      walker.SetLinearVelocity(velocity)
      walker.Update(dt, system.GetGravity(), ...filters, jolt.GetTempAllocator())
    },
  }
}

export function createAlley(scene: Scene): {
  physics: initJolt.PhysicsSystem
  tick: (dt: number, tick: number) => void
} {
  const jolt = createInterface()
  const system = jolt.GetPhysicsSystem()
  const bodies = system.GetBodyInterface()
  const pieces = new Map<Mesh, Placed>()
  const { EMotionType_Static: STATIC, EMotionType_Dynamic: DYNAMIC, EMotionType_Kinematic: KINEMATIC } = Jolt

  function addBody(at: Point, shape: initJolt.Shape, motion: initJolt.EMotionType): initJolt.Body {
    const layer = motion === STATIC ? Layer.fixed : Layer.moving
    const body = bodies.CreateBody(new Jolt.BodyCreationSettings(shape, new Jolt.RVec3(...at), UNTURNED, motion, layer))
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate)
    return body
  }

  function show<T extends Placed>(name: string, [geometry, material]: Look, placed: T): T {
    const mesh = Object.assign(new Mesh(geometry, material), { name, castShadow: true, receiveShadow: true })
    follow(mesh, placed)
    scene.add(mesh)
    pieces.set(mesh, placed)
    return placed
  }

  show('floor', [new BoxGeometry(14, 0.5, 10), floor], addBody([0, -0.25, 0], box(14, 0.5, 10), STATIC))
  const skittle = new CylinderGeometry(0.22, 0.32, 1.4, 8)
  const hull = hullOf(skittle)
  for (let row = 0; row < 3; row++) {
    for (let i = 0; i <= row; i++)
      show('skittle', [skittle, crate], addBody([0.4 + 0.8 * row, 0.7, 0.9 * (i - row / 2)], hull, DYNAMIC))
  }
  for (const y of [0.5, 1.5]) show('crate', [new BoxGeometry(), crate], addBody([-4.5, y, 3], box(1, 1, 1), DYNAMIC))

  let above = show('hook', [new BoxGeometry(0.4, 0.4, 0.4), steel], addBody(HOOK, box(0.4, 0.4, 0.4), STATIC))
  for (let link = 1; link <= LINKS; link++) {
    const radius = link === LINKS ? 0.6 : 0.15
    const body = addBody([HOOK[0] - link * LINK_LENGTH, HOOK[1], 0.05 * link], new Jolt.SphereShape(radius), DYNAMIC)
    body.GetMotionProperties().ScaleToMass(link === LINKS ? 1200 : 300)
    show(link === LINKS ? 'ball' : 'link', [new SphereGeometry(radius), steel], body)
    const rod = new Jolt.DistanceConstraintSettings()
    rod.mSpace = Jolt.EConstraintSpace_LocalToBodyCOM
    system.AddConstraint(rod.Create(above, body))
    above = body
  }

  const sweeper = addBody([4.5, 0.3, 0], box(0.3, 0.5, 3), KINEMATIC)
  show('sweeper', [new BoxGeometry(0.3, 0.5, 3), platform], sweeper).SetAngularVelocity(new Jolt.Vec3(0, 1, 0))
  addBody([1, 0.75, 3.5], box(2, 1.5, 2), STATIC).SetIsSensor(true)
  const { walker, walk } = createWalker(jolt)
  show('walker', [new CapsuleGeometry(0.4, 1), steel], walker)

  const start = new Jolt.StateRecorderImpl()
  system.SaveState(start)
  return {
    physics: system,
    tick(dt, tick) {
      if (tick % ROUND_TICKS === 0) {
        start.Rewind()
        system.RestoreState(start)
      }
      walk(dt, tick)
      jolt.Step(dt, 1)
      for (const [mesh, placed] of pieces) follow(mesh, placed)
    },
  }
}
