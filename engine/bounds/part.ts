// What three's vertex shaders do to a geometry: morphs, bones and a displacement map, then a matrix.
import {
  Box3,
  DataUtils,
  HalfFloatType,
  Matrix4,
  type Mesh,
  type MeshStandardMaterial,
  type SkinnedMesh,
  type Texture,
  Vector3,
} from 'three'
import {
  addFinite,
  type Attribute,
  derivedBoxes,
  type GeometryBounds,
  isReadable,
  pointsOf,
  readVertex,
} from './geometry-bounds.ts'
import { upcomingWorldMatrix } from './world-matrix.ts'

/** One placed copy of a geometry: a mesh, or one of its instances. */
export interface Part {
  mesh: Mesh
  bounds: GeometryBounds
  /** From the geometry's space to the world. */
  matrix: Matrix4
  influences: ArrayLike<number> | undefined
  /** For a skinned mesh, what takes the place of `matrix` for each bone. */
  bones: Matrix4[] | undefined
  /** The material that has a displacement map. */
  displaced: MeshStandardMaterial | undefined
}

const heightRanges = new WeakMap<Texture, { version: number; low: number; high: number }>()
const boneMatrices: Matrix4[] = []
const local = new Box3()
const offsets = new Box3()
const boneBox = new Box3()
const base = new Vector3()
const moved = new Vector3()
const other = new Vector3()

/** Undefined for a mesh that no bones move. The matrices are good until the next call. */
export function bonesOf(mesh: Mesh, matrixWorld: Matrix4, asRendered: boolean): Matrix4[] | undefined {
  const { skeleton, bindMatrix, bindMatrixInverse, bindMode } = mesh as SkinnedMesh
  if (!skeleton) return undefined
  const { position, skinIndex, skinWeight } = mesh.geometry.attributes
  if (![position, skinIndex, skinWeight].every(isReadable)) return undefined
  return skeleton.bones.map((bone, i) => {
    boneMatrices[i] ??= new Matrix4()
    const matrix = boneMatrices[i].identity()
    if (bone && asRendered) matrix.copy(bone.matrixWorld)
    else if (bone) upcomingWorldMatrix(bone, matrix)
    matrix.multiply(skeleton.boneInverses[i]).multiply(bindMatrix)
    return bindMode === 'attached' ? matrix : matrix.premultiply(bindMatrixInverse).premultiply(matrixWorld)
  })
}

/** How far a morph target moves a vertex at full influence. */
function morphOffset({ geometry }: Mesh, target: Attribute, i: number): Vector3 {
  readVertex(target, i, moved)
  return geometry.morphTargetsRelative ? moved : moved.sub(readVertex(geometry.attributes.position, i, other))
}

function eachMorph({ mesh, influences }: Part, visit: (target: Attribute, influence: number) => void): void {
  if (!influences || !isReadable(mesh.geometry.attributes.position)) return
  mesh.geometry.morphAttributes.position?.forEach((target, t) => {
    if (influences[t] && isReadable(target)) visit(target, influences[t])
  })
}

function eachBone({ geometry }: Mesh, i: number, visit: (bone: number, weight: number) => void): void {
  const { skinIndex, skinWeight } = geometry.attributes
  for (let k = 0; k < skinWeight.itemSize; k++) {
    const weight = skinWeight.getComponent(i, k)
    if (weight) visit(skinIndex.getComponent(i, k), weight)
  }
}

/** Where a vertex is in the world, before any displacement map. */
export function worldVertex(part: Part, i: number, out: Vector3, points = pointsOf(part.mesh.geometry)!): Vector3 {
  const { mesh, bones, influences } = part
  readVertex(points, i, out)
  if (influences) eachMorph(part, (target, influence) => out.addScaledVector(morphOffset(mesh, target, i), influence))
  if (!bones) return out.applyMatrix4(part.matrix)
  base.copy(out)
  out.setScalar(0)
  eachBone(mesh, i, (bone, weight) => {
    if (bones[bone]) out.addScaledVector(moved.copy(base).applyMatrix4(bones[bone]), weight)
  })
  return out
}

/** The lowest and highest value in a displacement map. An image's are not read, and are taken as 0 and 1. */
function heightsOf(map: Texture): { low: number; high: number } {
  const { data, width, height } = (map.image ?? {}) as { data?: Float32Array; width: number; height: number }
  if (!data?.length) return { low: 0, high: 1 }
  let known = heightRanges.get(map)
  if (known?.version !== map.version) {
    known = { version: map.version, low: Infinity, high: -Infinity }
    const unit = data.BYTES_PER_ELEMENT === 1 ? 255 : 1
    for (let i = 0; i < data.length; i += Math.ceil(data.length / width / height)) {
      const value = map.type === HalfFloatType ? DataUtils.fromHalfFloat(data[i]) : data[i] / unit
      if (value < known.low) known.low = value
      if (value > known.high) known.high = value
    }
    heightRanges.set(map, known)
  }
  return known
}

/** Adds to `offsets` the range of a vector in `box`, times a number from `low` to `high`. */
function addOffset({ min, max }: Box3, low: number, high: number): void {
  boneBox.makeEmpty()
  for (const factor of [low, high]) {
    addFinite(boneBox, other.copy(min).multiplyScalar(factor))
    addFinite(boneBox, other.copy(max).multiplyScalar(factor))
  }
  if (boneBox.isEmpty()) return
  offsets.min.add(boneBox.min)
  offsets.max.add(boneBox.max)
}

/** Sets `offsets` to the range over which morphs and displacement move any vertex. */
function measureOffsets(part: Part): void {
  const { mesh, bounds, displaced } = part
  offsets.min.setScalar(0)
  offsets.max.setScalar(0)
  eachMorph(part, (target, influence) => {
    const [box] = derivedBoxes(bounds, target, (boxes, i) => addFinite(boxes[0], morphOffset(mesh, target, i)))
    addOffset(box, influence, influence)
  })
  if (!displaced) return
  const { normal } = mesh.geometry.attributes
  const { displacementMap, displacementScale: scale, displacementBias: bias } = displaced
  const { low, high } = heightsOf(displacementMap!)
  const [normals] =
    isReadable(normal) && !part.influences
      ? derivedBoxes(bounds, normal, (boxes, i) => addFinite(boxes[0], readVertex(normal, i, moved).normalize()))
      : [local.setFromArray([-1, -1, -1, 1, 1, 1])]
  addOffset(normals, low * scale + bias, high * scale + bias)
}

/** As `Box3.applyMatrix4` for an affine matrix, without going through eight corners. */
export function placeBox({ min, max }: Box3, { elements: e }: Matrix4, out: Box3): Box3 {
  const x = (min.x + max.x) / 2
  const y = (min.y + max.y) / 2
  const z = (min.z + max.z) / 2
  moved.set(
    Math.abs(e[0]) * (max.x - x) + Math.abs(e[4]) * (max.y - y) + Math.abs(e[8]) * (max.z - z),
    Math.abs(e[1]) * (max.x - x) + Math.abs(e[5]) * (max.y - y) + Math.abs(e[9]) * (max.z - z),
    Math.abs(e[2]) * (max.x - x) + Math.abs(e[6]) * (max.y - y) + Math.abs(e[10]) * (max.z - z),
  )
  other.set(
    e[0] * x + e[4] * y + e[8] * z + e[12],
    e[1] * x + e[5] * y + e[9] * z + e[13],
    e[2] * x + e[6] * y + e[10] * z + e[14],
  )
  if (!Number.isFinite(moved.x + moved.y + moved.z + other.x + other.y + other.z)) return out.makeEmpty()
  out.min.subVectors(other, moved)
  out.max.addVectors(other, moved)
  return out
}

function offset(box: Box3): Box3 {
  local.min.addVectors(box.min, offsets.min)
  local.max.addVectors(box.max, offsets.max)
  return local
}

/** A world box that holds a part, from cached boxes alone. It can be loose if the part is turned or deformed. */
export function outerBox(part: Part, out: Box3): Box3 {
  const { mesh, bounds, bones, matrix } = part
  if (!bones && !part.influences && !part.displaced) return placeBox(bounds.box, matrix, out)
  measureOffsets(part)
  if (!bones) return placeBox(offset(bounds.box), matrix, out)

  // A skinned vertex is a blend of where its bones put it, so it lies inside the union of the bones' boxes.
  const { position, skinWeight } = mesh.geometry.attributes
  const boneBoxes = derivedBoxes(bounds, skinWeight, (boxes, i) =>
    eachBone(mesh, i, (bone) => {
      boxes[bone] ??= new Box3()
      addFinite(boxes[bone], readVertex(position, i, moved))
    }),
  )
  out.makeEmpty()
  boneBoxes.forEach((box, i) => {
    if (bones[i]) out.union(placeBox(offset(box), bones[i], boneBox))
  })
  return out
}
