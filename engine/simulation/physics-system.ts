import { type Entity, Not } from 'koota'
import { slotOf } from '../base/koota-slots.ts'
import { getStore } from './koota.ts'
import type { Game } from './game.ts'
import { type BodySpec, GRAVITY } from './physics-state.ts'
import { POSE_SIZE, readVector, ROTATION, TRANSFORM_FIELDS, VELOCITY, writeVector } from './pose.ts'
import { Body, Ground, Transform, Velocity, Walker } from './traits.ts'

const BODY_FIELDS = ['kind', 'shape', 'width', 'height', 'depth', 'friction', 'bounce'] as const
const UNMOVED = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 0, 0, 0)
const pose = new Float64Array(POSE_SIZE)

function checkSpec(id: number, spec: BodySpec): void {
  if (spec.kind === 'ground') return
  const sizes = spec.kind === 'walker' ? [spec.radius, spec.height] : [spec.width, spec.height, spec.depth]
  if (!sizes.every((size) => size > 0 && size < Infinity)) throw new Error(`the body of #${id} needs sizes above 0`)
  if (spec.kind !== 'walker' && !(/^(dynamic|fixed|kinematic)$/.test(spec.kind) && /^(box|ball)$/.test(spec.shape)))
    throw new Error(`the body of #${id} needs a kind of dynamic, fixed or kinematic, and a shape of box or ball`)
}

/** Makes Rapier's bodies match the traits, and returns what is wrong with one that it had to leave out. */
function tellRapier({ world, ids, physics, terrain }: Game): unknown {
  const { bodies } = physics.state
  const present = new Set<number>()
  const placements: number[] = []
  let problem: unknown
  /** `spec` is given for a body that is new or has changed. */
  const keep = (id: number, spec: BodySpec | null): void => {
    try {
      // Rapier cannot recover from one NaN.
      if (!pose.every(Number.isFinite)) throw new Error(`the transform or the velocity of #${id} is not finite`)
      if (spec) checkSpec(id, spec)
    } catch (error) {
      problem ??= error
      return
    }
    present.add(id)
    const known = bodies.get(id)
    if (spec) {
      const first = pose.slice()
      physics.call((state) => {
        if (known) state.remove(id)
        state.add(id, spec, first)
      })
    } else if (!known!.pose.every((value, i) => value === pose[i])) placements.push(id, ...pose)
  }
  const readPose = (entity: Entity, fields: number): number => {
    const transforms = getStore(world, Transform)
    pose.set(UNMOVED)
    for (let i = 0; i < fields; i++) pose[i] = transforms[TRANSFORM_FIELDS[i]][slotOf(entity)]
    return ids.idOf(entity)!
  }

  if (terrain) {
    const id = ids.idOf(world.queryFirst(Ground)!)!
    const spec = bodies.get(id)?.spec
    pose.set(UNMOVED)
    keep(id, spec?.kind === 'ground' && spec.terrain === terrain ? null : { kind: 'ground', terrain })
  }
  for (const entity of world.query(Walker, Transform)) {
    // A walker's capsule does not turn, so only the fields before the rotation are read.
    const id = readPose(entity, ROTATION)
    const { radius, height } = entity.get(Walker)!
    const spec = bodies.get(id)?.spec
    keep(
      id,
      spec?.kind === 'walker' && spec.radius === radius && spec.height === height
        ? null
        : { kind: 'walker', radius, height },
    )
  }
  for (const entity of world.query(Body, Transform, Not(Walker))) {
    const id = readPose(entity, TRANSFORM_FIELDS.length)
    const store = getStore(world, Body)
    const known = bodies.get(id)
    const velocity = store.kind[slotOf(entity)] === 'dynamic' && entity.get(Velocity)
    if (velocity) writeVector(pose, VELOCITY, velocity)
    else if (known) pose.set(known.pose.subarray(VELOCITY), VELOCITY)
    const same =
      known &&
      BODY_FIELDS.every((field) => (known.spec as Record<string, unknown>)[field] === store[field][slotOf(entity)])
    keep(id, same ? null : entity.get(Body)!)
  }

  for (const id of bodies.keys()) if (!present.has(id)) physics.call((state) => state.remove(id))
  if (placements.length > 0) {
    const packed = Float64Array.from(placements)
    physics.call((state) => state.place(packed))
  }
  return problem
}

function readDynamicBodies({ world, ids, physics }: Game): void {
  const transforms = getStore(world, Transform)
  for (const [id, { spec, pose: now }] of physics.state.bodies) {
    if (spec.kind !== 'dynamic') continue
    const entity = ids.get(id)!
    for (let i = 0; i < TRANSFORM_FIELDS.length; i++) transforms[TRANSFORM_FIELDS[i]][slotOf(entity)] = now[i]
    if (entity.has(Velocity)) entity.set(Velocity, readVector(now, VELOCITY))
  }
}

/** Turns to face along x, z. A model's front is +z. */
function face(transform: { qx: number; qy: number; qz: number; qw: number }, x: number, z: number): void {
  const cosine = Math.max(-1, Math.min(z / Math.sqrt(x * x + z * z), 1))
  transform.qx = 0
  transform.qz = 0
  transform.qy = (x < 0 ? -1 : 1) * Math.sqrt((1 - cosine) / 2)
  transform.qw = Math.sqrt((1 + cosine) / 2)
}

function moveWalkers({ world, ids, physics, terrain, tickDuration: dt }: Game): void {
  world.query(Walker, Transform).updateEach(([walker, transform], entity) => {
    const id = ids.idOf(entity)!
    const { moveX, moveZ, speed, radius } = walker
    walker.rise -= GRAVITY * dt
    const { rise } = walker
    const wanted = { x: moveX * speed * dt, y: rise * dt, z: moveZ * speed * dt }
    if (!physics.state.bodies.has(id) || !Number.isFinite(wanted.x + wanted.y + wanted.z)) return
    const moved = physics.call((state) => state.walk(id, wanted))
    const edge = terrain ? terrain.map.size / 2 - radius : Infinity
    transform.x = Math.max(-edge, Math.min(transform.x + moved.x, edge))
    transform.z = Math.max(-edge, Math.min(transform.z + moved.z, edge))
    transform.y += moved.y
    walker.grounded = moved.grounded && rise <= 0
    if (walker.grounded) walker.rise = 0
    if (moveX * moveX + moveZ * moveZ > 0) face(transform, moveX, moveZ)
  })
}

/** Steps Rapier, and then moves the walkers: its queries see a body only after a step. */
export function resolve(game: Game): void {
  const { physics } = game
  const problem = tellRapier(game)
  if (physics.state.bodies.size > 0) {
    physics.step()
    readDynamicBodies(game)
    moveWalkers(game)
  }
  if (problem) throw problem
}
