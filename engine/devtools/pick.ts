// Picks by a ray, for `pickEntity`, games without a GPU, and the exact point of a pick that the GPU has made.
import { Box3, FrontSide, type Intersection, type Material, type Mesh, type Object3D, Raycaster, Sphere } from 'three'
import { meshBounds } from '../bounds/object-bounds.ts'
import { MAX_TREE_TRIANGLES, MeshTrees } from './mesh-trees.ts'
import type { PixelHit } from './pixel-picker.ts'
import { isGizmo } from './stage.ts'

/** For a smaller mesh, testing every triangle is as fast as a tree. */
const TREE_FROM_TRIANGLES = 256
/** About a pixel, as a share of the distance. */
const SAME_POINT = 0.002

export const pickTrees = /* @__PURE__ */ new MeshTrees()
const caster = /* @__PURE__ */ new Raycaster()
const box = /* @__PURE__ */ new Box3()
const UNBOUNDED = { boundingSphere: /* @__PURE__ */ new Sphere(undefined, 1e30), boundingBox: null }

const trianglesOf = ({ geometry: { index, attributes } }: Mesh): number => (index ?? attributes.position).count / 3

/** Whether its triangles are drawn as they are stored, and not moved or repeated by three's own shaders. */
const isRigid = (mesh: Mesh): boolean =>
  !('isSkinnedMesh' in mesh || 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh || mesh.morphTargetInfluences) &&
  !('isInstancedBufferGeometry' in mesh.geometry) &&
  Boolean(mesh.geometry.attributes.position?.array)

/** Runs `work` with some properties of an object replaced. */
function withValues(holder: object, values: object, work: () => void): void {
  const kept = Object.keys(values).map((key) => [key, Reflect.get(holder, key)])
  Object.assign(holder, values)
  try {
    work()
  } finally {
    Object.assign(holder, Object.fromEntries(kept))
  }
}

/** Its class's test, whatever the game has put in its place, and without the bounds that three cached and left stale. */
function castPlainly(object: Object3D, hits: Intersection[]): void {
  const ofClass = Object.getPrototypeOf(object) as Object3D
  withValues((object as Mesh).geometry, UNBOUNDED, () =>
    withValues(object, 'boundingSphere' in object ? UNBOUNDED : {}, () => ofClass.raycast.call(object, caster, hits)),
  )
}

function castTriangles(mesh: Mesh, hits: Intersection[]): void {
  if (!isRigid(mesh) || trianglesOf(mesh) < TREE_FROM_TRIANGLES) return castPlainly(mesh, hits)
  if (pickTrees.loaded) {
    const tree = pickTrees.find(mesh.geometry) ?? pickTrees.build(mesh.geometry)
    tree.raycastObject3D(mesh, caster, hits)
    return
  }
  // Until three-mesh-bvh has loaded, three's own test gives the same answer more slowly.
  void pickTrees.load()
  castPlainly(mesh, hits)
}

function castMesh(mesh: Mesh, hits: Intersection[]): void {
  const { material, geometry, matrixWorld } = mesh
  if (!caster.ray.intersectsBox(meshBounds(mesh, matrixWorld, box))) return
  if (!Array.isArray(material)) return castTriangles(mesh, hits)
  // three draws nothing for a group that has no material, but its raycast throws.
  const filled: object[] = [...material]
  for (const { materialIndex = 0 } of geometry.groups) filled[materialIndex] ??= { side: FrontSide }
  withValues(mesh, { material: filled }, () => castTriangles(mesh, hits))
}

function shows(material: Material | undefined): boolean {
  return Boolean(material?.visible && material.colorWrite && !(material.transparent && material.opacity === 0))
}

function isShown({ object, face }: Intersection): boolean {
  const { material } = object as Mesh
  return shows(Array.isArray(material) ? material[face?.materialIndex ?? 0] : material)
}

/** The nearest visible surface whose object, or an ancestor of it, has an owner. */
export function pick<Owner>(
  roots: readonly Object3D[],
  { ray, near, far, camera, layers }: Raycaster,
  ownerOf: (object: Object3D) => Owner | undefined,
): { owner: Owner; hit: Intersection } | null {
  Object.assign(caster, { ray, near, far, camera, layers })
  const hits: Intersection[] = []
  const waiting = [...roots]
  for (let object = waiting.pop(); object; object = waiting.pop()) {
    if (!object.visible || isGizmo(object)) continue
    for (const child of object.children) waiting.push(child)
    if (!object.layers.test(layers)) continue
    if ('isMesh' in object) castMesh(object as Mesh, hits)
    else if ('isSprite' in object && camera) castPlainly(object, hits)
  }
  for (const hit of hits.filter(isShown).sort((a, b) => a.distance - b.distance)) {
    for (let up: Object3D | null = hit.object; up; up = up.parent) {
      const owner = ownerOf(up)
      if (owner !== undefined) return { owner, hit }
    }
  }
  return null
}

/** The point on the mesh's own triangle, where that is the one that was drawn. A depth buffer has only 24 bits. */
export function exactPoint({ object, point, ray }: PixelHit): PixelHit['point'] {
  const mesh = object as Mesh
  if (!mesh.isMesh || !isRigid(mesh)) return point
  if (trianglesOf(mesh) > MAX_TREE_TRIANGLES && !pickTrees.find(mesh.geometry)) return point
  const distance = ray.origin.distanceTo(point)
  Object.assign(caster, { ray, near: distance * (1 - SAME_POINT), far: distance * (1 + SAME_POINT) })
  const hits: Intersection[] = []
  castMesh(mesh, hits)
  const [nearest] = hits.sort((a, b) => Math.abs(a.distance - distance) - Math.abs(b.distance - distance))
  return nearest?.point ?? point
}
