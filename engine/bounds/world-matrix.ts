import { Matrix4, type Object3D } from 'three'

const local = new Matrix4()

/** The local matrix that the next render will give `object`. It is good until the next call. */
function upcomingMatrix(object: Object3D): Matrix4 {
  if (!object.matrixAutoUpdate) return object.matrix
  local.compose(object.position, object.quaternion, object.scale)
  const { pivot } = object as { pivot?: { x: number; y: number; z: number } | null }
  if (pivot) {
    const e = local.elements
    e[12] += pivot.x - e[0] * pivot.x - e[4] * pivot.y - e[8] * pivot.z
    e[13] += pivot.y - e[1] * pivot.x - e[5] * pivot.y - e[9] * pivot.z
    e[14] += pivot.z - e[2] * pivot.x - e[6] * pivot.y - e[10] * pivot.z
  }
  return local
}

/**
 * Computes the world matrix that the next render will give `object`. Calling `updateWorldMatrix` instead would change
 * values that the game reads.
 */
export function upcomingWorldMatrix(object: Object3D, out: Matrix4): Matrix4 {
  out.identity()
  for (let node: Object3D | null = object; node; node = node.parent) {
    if (!node.matrixWorldAutoUpdate) return out.premultiply(node.matrixWorld)
    out.premultiply(upcomingMatrix(node))
  }
  return out
}

/**
 * Visits `root` and its visible descendants, parents first, without recursion. Each comes with the world matrix of the
 * last render if `asRendered`, or else of the next. It stops when `visit` returns true.
 */
export function eachPlaced(
  root: Object3D,
  asRendered: boolean,
  visit: (object: Object3D, matrixWorld: Matrix4) => boolean | void,
): void {
  const top = asRendered ? root.matrixWorld : upcomingWorldMatrix(root, new Matrix4())
  if (visit(root, top)) return
  const path = [{ children: root.children, next: 0, matrixWorld: top }]
  let spare = new Matrix4()
  while (path.length > 0) {
    const parent = path[path.length - 1]
    const object = parent.children[parent.next++]
    if (!object) path.pop()
    if (!object?.visible) continue
    const kept = asRendered || !object.matrixWorldAutoUpdate
    const matrixWorld = kept ? object.matrixWorld : spare.multiplyMatrices(parent.matrixWorld, upcomingMatrix(object))
    if (visit(object, matrixWorld)) return
    if (object.children.length === 0) continue
    path.push({ children: object.children, next: 0, matrixWorld })
    if (!kept) spare = new Matrix4()
  }
}
