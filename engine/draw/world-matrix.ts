import { Matrix4, type Object3D } from 'three'

const local = new Matrix4()

/**
 * Computes the world matrix that the next render will give `object`. Calling `updateWorldMatrix` instead would change
 * values that the game reads.
 */
export function upcomingWorldMatrix(object: Object3D, out: Matrix4): Matrix4 {
  out.identity()
  for (let node: Object3D | null = object; node; node = node.parent) {
    if (!node.matrixWorldAutoUpdate) return out.premultiply(node.matrixWorld)
    if (!node.matrixAutoUpdate) out.premultiply(node.matrix)
    else {
      local.compose(node.position, node.quaternion, node.scale)
      const { pivot } = node as { pivot?: { x: number; y: number; z: number } | null }
      if (pivot) {
        const e = local.elements
        e[12] += pivot.x - e[0] * pivot.x - e[4] * pivot.y - e[8] * pivot.z
        e[13] += pivot.y - e[1] * pivot.x - e[5] * pivot.y - e[9] * pivot.z
        e[14] += pivot.z - e[2] * pivot.x - e[6] * pivot.y - e[10] * pivot.z
      }
      out.premultiply(local)
    }
  }
  return out
}
