import { type BatchedMesh, Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import { geometryBounds, type GeometryBounds } from './geometry-bounds.ts'
import { upcomingWorldMatrix } from './world-matrix.ts'

const part = new Box3()
const own = new Box3()
const world = new Matrix4()
const matrix = new Matrix4()
const bone = new Matrix4()

/** The world box around `root` and its visible descendants, as the next render will place them. */
export function treeBounds(root: Object3D, out: Box3): Box3 {
  addTree(root, out.makeEmpty())
  return out
}

function addTree(object: Object3D, out: Box3): void {
  if ('geometry' in object) out.union(meshBounds(object as Mesh, upcomingWorldMatrix(object, world), own))
  for (let i = 0; i < object.children.length; i++) if (object.children[i].visible) addTree(object.children[i], out)
}

/** The world box around what one mesh draws, with its instances, bones and morphs. Empty if it draws nothing. */
export function meshBounds(mesh: Mesh, matrixWorld: Matrix4, out: Box3): Box3 {
  out.makeEmpty()
  if ('isBatchedMesh' in mesh) return batchedBounds(mesh as BatchedMesh, out).applyMatrix4(matrixWorld)
  const bounds = geometryBounds(mesh.geometry)
  if (!bounds) return out
  let slack = 0
  for (let t = 0; t < bounds.morphReach.length; t++) {
    slack += Math.abs(mesh.morphTargetInfluences?.[t] ?? 0) * bounds.morphReach[t]
  }
  if ('isSkinnedMesh' in mesh && bounds.boneBoxes.length > 0) {
    return skinnedBounds(mesh as SkinnedMesh, bounds, slack, matrixWorld, out)
  }
  if (!('isInstancedMesh' in mesh)) return out.copy(bounds.box).expandByScalar(slack).applyMatrix4(matrixWorld)

  const { count, instanceMatrix } = mesh as InstancedMesh
  for (let i = 0; i < Math.min(count, instanceMatrix.count); i++) {
    matrix.fromArray(instanceMatrix.array, i * 16).premultiply(matrixWorld)
    out.union(part.copy(bounds.box).expandByScalar(slack).applyMatrix4(matrix))
  }
  return out
}

/** A skinned vertex is a blend of where its bones put it, so it lies inside the union of the bones' boxes. */
function skinnedBounds(
  mesh: SkinnedMesh,
  bounds: GeometryBounds,
  slack: number,
  matrixWorld: Matrix4,
  out: Box3,
): Box3 {
  const { bones, boneInverses } = mesh.skeleton
  for (let i = 0; i < bones.length; i++) {
    const box = bounds.boneBoxes[i]
    if (!box) continue
    matrix.multiplyMatrices(upcomingWorldMatrix(bones[i], bone), boneInverses[i]).multiply(mesh.bindMatrix)
    if (mesh.bindMode !== 'attached') matrix.premultiply(mesh.bindMatrixInverse).premultiply(matrixWorld)
    out.union(part.copy(box).expandByScalar(slack).applyMatrix4(matrix))
  }
  return out
}

/** Only three knows a batch's layout, which differs between releases. Its own box is put back afterwards. */
function batchedBounds(mesh: BatchedMesh, out: Box3): Box3 {
  const kept = mesh.boundingBox
  mesh.boundingBox = out
  try {
    mesh.computeBoundingBox()
  } finally {
    mesh.boundingBox = kept
  }
  return out
}
