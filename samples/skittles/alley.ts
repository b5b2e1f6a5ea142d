// Skittles on cannon-es: a ball on a chain knocks them over, and they are set up again.
import * as CANNON from 'cannon-es'
import {
  BoxGeometry,
  type BufferGeometry,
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
const HOOK = new CANNON.Vec3(-0.5, 5.3, 0)
const { floor, crate, steel, platform } = materials

type Look = readonly [BufferGeometry, Material]

const box = (x: number, y: number, z: number): CANNON.Box => new CANNON.Box(new CANNON.Vec3(x / 2, y / 2, z / 2))

export function createAlley(scene: Scene): { physics: CANNON.World; tick: (dt: number, tick: number) => void } {
  const world = new CANNON.World({ gravity: new CANNON.Vec3(0, -9.81, 0), allowSleep: true })
  const pieces: { body: CANNON.Body; mesh: Mesh; home: CANNON.Vec3 }[] = []

  function add(name: string, at: number[], [geometry, material]: Look, options: CANNON.BodyOptions): CANNON.Body {
    const home = new CANNON.Vec3(...at)
    const mesh = Object.assign(new Mesh(geometry, material), { name, castShadow: true, receiveShadow: true })
    const body = Object.assign(new CANNON.Body({ ...options, position: home, sleepSpeedLimit: 0.3 }), { mesh })
    mesh.position.copy(home)
    scene.add(mesh)
    world.addBody(body)
    pieces.push({ body, mesh, home })
    return body
  }

  add('floor', [0, -0.25, 0], [new BoxGeometry(14, 0.5, 10), floor], { shape: box(14, 0.5, 10) })
  for (let row = 0; row < 3; row++) {
    for (let i = 0; i <= row; i++) {
      const shape = new CANNON.Cylinder(0.22, 0.32, 1.4, 8)
      const look = [new CylinderGeometry(0.22, 0.32, 1.4, 8), crate] as const
      add('skittle', [0.4 + 0.8 * row, 0.7, 0.9 * (i - row / 2)], look, { shape, mass: 1 })
    }
  }
  for (const y of [0.5, 1.5]) add('crate', [-4.5, y, 3], [new BoxGeometry(), crate], { shape: box(1, 1, 1), mass: 2 })

  let above = add('hook', HOOK.toArray(), [new BoxGeometry(0.4, 0.4, 0.4), steel], { shape: box(0.4, 0.4, 0.4) })
  for (let link = 1; link <= LINKS; link++) {
    const radius = link === LINKS ? 0.6 : 0.15
    const options = { shape: new CANNON.Sphere(radius), mass: link === LINKS ? 8 : 2, allowSleep: false }
    const at = [HOOK.x - link * LINK_LENGTH, HOOK.y, 0.05 * link]
    const body = add(link === LINKS ? 'ball' : 'link', at, [new SphereGeometry(radius), steel], options)
    world.addConstraint(new CANNON.DistanceConstraint(above, body, LINK_LENGTH))
    above = body
  }

  const sweeper = add('sweeper', [4.5, 0.3, 0], [new BoxGeometry(0.3, 0.5, 3), platform], {
    shape: box(0.3, 0.5, 3),
    type: CANNON.Body.KINEMATIC,
    allowSleep: false,
  })
  world.addBody(new CANNON.Body({ shape: box(2, 1.5, 2), position: new CANNON.Vec3(1, 0.75, 3.5), isTrigger: true }))

  function setUp(): void {
    for (const { body, home } of pieces) {
      body.position.copy(home)
      body.quaternion.set(0, 0, 0, 1)
      body.velocity.setZero()
      body.angularVelocity.set(0, body === sweeper ? 1 : 0, 0)
      body.aabbNeedsUpdate = true
      body.wakeUp()
    }
  }

  setUp()
  return {
    physics: world,
    tick(dt, tick) {
      if (tick % ROUND_TICKS === 0) setUp()
      world.step(dt)
      for (const { body, mesh } of pieces) {
        mesh.position.copy(body.position)
        mesh.quaternion.fromArray(body.quaternion.toArray())
      }
    },
  }
}
