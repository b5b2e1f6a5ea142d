import { Box3, type Intersection, type Mesh, type Object3D, Raycaster } from 'three'
import { meshBounds } from '../draw/object-bounds.ts'
import { MeshTrees } from './mesh-trees.ts'
import { isGizmo } from './stage.ts'

/** For a smaller mesh, testing every triangle is as fast as a tree. */
const TREE_FROM_TRIANGLES = 256

export const pickTrees = /* @__PURE__ */ new MeshTrees()
const caster = /* @__PURE__ */ new Raycaster()
const box = /* @__PURE__ */ new Box3()

/** A tree holds the geometry as it is stored, so it cannot stand for one that the shader moves or repeats. */
function takesTree(mesh: Mesh): boolean {
  const { index, attributes } = mesh.geometry
  const moved =
    'isSkinnedMesh' in mesh || 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh || mesh.morphTargetInfluences
  return !moved && attributes.position !== undefined && (index ?? attributes.position).count >= 3 * TREE_FROM_TRIANGLES
}

function cast(object: Object3D, hits: Intersection[]): void {
  if (!object.visible || isGizmo(object)) return
  const mesh = object as Mesh
  if (object.layers.test(caster.layers) && (mesh.isMesh || ('isSprite' in object && caster.camera))) {
    if (!mesh.isMesh || !takesTree(mesh)) object.raycast(caster, hits)
    else if (caster.ray.intersectsBox(meshBounds(mesh, mesh.matrixWorld, box))) {
      // Until three-mesh-bvh has loaded, three's own test gives the same answer more slowly.
      if (!pickTrees.loaded) void pickTrees.load()
      if (!pickTrees.loaded) object.raycast(caster, hits)
      else (pickTrees.find(mesh.geometry) ?? pickTrees.build(mesh.geometry)).raycastObject3D(mesh, caster, hits)
    }
  }
  for (const child of object.children) cast(child, hits)
}

/** The nearest visible surface whose object, or an ancestor of it, has an owner. */
export function pick<Owner>(
  roots: readonly Object3D[],
  { ray, near, far, camera, layers }: Raycaster,
  ownerOf: (object: Object3D) => Owner | undefined,
): { owner: Owner; point: Intersection['point'] } | null {
  Object.assign(caster, { ray, near, far, camera, layers, firstHitOnly: true })
  const hits: Intersection[] = []
  for (const root of roots) cast(root, hits)
  for (const { object, point } of hits.sort((a, b) => a.distance - b.distance)) {
    for (let up: Object3D | null = object; up; up = up.parent) {
      const owner = ownerOf(up)
      if (owner !== undefined) return { owner, point }
    }
  }
  return null
}
