import { type Triangle, Vector3 } from 'three'
import type { Capsule } from 'three/addons/math/Capsule.js'
import type { Octree } from 'three/addons/math/Octree.js'
import type { PhysicsBody, PhysicsShape, PhysicsSource } from 'wirehud'

const trianglesIn = (node: Octree): Triangle[] => [...node.triangles, ...node.subTrees.flatMap(trianglesIn)]

export function octreeSource(octree: Octree, player: Capsule, body?: PhysicsBody): PhysicsSource {
  // Make each shape once. A triangle can be in several nodes of the tree.
  const vertices = [...new Set(trianglesIn(octree))].flatMap(({ a, b, c }) => [...a, ...b, ...c])
  const level: PhysicsShape = { type: 'mesh', vertices }
  const upright: PhysicsShape = { type: 'capsule', radius: player.radius, height: player.start.distanceTo(player.end) }

  return {
    colliders: () => [
      { shape: level },
      { shape: upright, position: player.getCenter(new Vector3()), state: 'awake', body },
    ],
    *contacts() {
      // The game has pushed the player out of the level, so look with a capsule that is 5 mm larger.
      const probe = player.clone()
      probe.radius += 0.005
      const near: Triangle[] = []
      octree.getCapsuleTriangles(probe, near)
      for (const triangle of near) {
        const hit = octree.triangleCapsuleIntersect(probe, triangle)
        if (hit) yield triangle.closestPointToPoint(hit.point, new Vector3())
      }
    },
  }
}
