// A runner with no physics library: a capsule that collides with three's Octree of the level.
import { BoxGeometry, CapsuleGeometry, Group, Mesh, type Scene, Vector3 } from 'three'
import { Capsule } from 'three/addons/math/Capsule.js'
import { Octree } from 'three/addons/math/Octree.js'
import type { PhysicsSource } from 'wirehud'
import { materials } from '../shared/look.ts'
import { octreeSource } from './octree-source.ts'

const TRACK_RADIUS = 3.5
const SPEED = 3

function createLevel(): Group {
  const floor = new Mesh(new BoxGeometry(14, 0.5, 10).translate(0, -0.25, 0), materials.floor)
  const ramp = new Mesh(new BoxGeometry(4, 0.3, 2.5).rotateZ(-0.3).translate(0.5, 0.45, 3.3), materials.platform)
  const tower = new Mesh(new BoxGeometry(2, 3, 2).translate(0, 1.5, -0.5), materials.crate)
  const level = new Group().add(floor, ramp, tower)
  level.name = 'level'
  for (const mesh of level.children) Object.assign(mesh, { castShadow: true, receiveShadow: true })
  return level
}

export function createCourse(scene: Scene): { physics: PhysicsSource; tick: (dt: number) => void } {
  const level = createLevel()
  const octree = new Octree().fromGraphNode(level)
  const capsule = new Capsule(new Vector3(TRACK_RADIUS, 0.5, 0), new Vector3(TRACK_RADIUS, 1.5, 0), 0.5)
  const velocity = new Vector3()
  const runner = new Mesh(new CapsuleGeometry(0.5, 1), materials.steel)
  Object.assign(runner, { name: 'runner', castShadow: true })
  capsule.getCenter(runner.position)
  scene.add(level, runner)

  const move = new Vector3()
  return {
    physics: octreeSource(octree, capsule, { object: runner, linearVelocity: velocity }),
    tick(dt) {
      // It heads for a point a little further round the track.
      const { x, z } = capsule.start
      const ahead = Math.atan2(z, x) + 0.3
      move.set(TRACK_RADIUS * Math.cos(ahead) - x, 0, TRACK_RADIUS * Math.sin(ahead) - z).setLength(SPEED)
      velocity.set(move.x, velocity.y - 9.81 * dt, move.z)
      capsule.translate(move.copy(velocity).multiplyScalar(dt))
      const hit = octree.capsuleIntersect(capsule)
      if (hit) {
        capsule.translate(move.copy(hit.normal).multiplyScalar(hit.depth))
        if (hit.normal.y > 0.5) velocity.y = 0
      }
      capsule.getCenter(runner.position)
    },
  }
}
