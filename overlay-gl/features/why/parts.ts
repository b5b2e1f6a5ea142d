import type { Camera, Material, Mesh, Object3D } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import { type Miss, miss } from '../../../engine/devtools/misses.ts'
import { nameOf } from '../../../engine/devtools/on-screen.ts'
import { drawnBy } from '../../../engine/bounds/object-bounds.ts'

/** An object and its descendants, parents first, without recursion. It stops after `most`. */
export function family(root: Object3D, { hiddenToo = false, most = Infinity } = {}): Object3D[] {
  const found = [root]
  for (let i = 0; i < found.length; i++) {
    for (const child of found[i].children) {
      if (found.length >= most) return found
      if (hiddenToo || child.visible) found.push(child)
    }
  }
  return found
}

/** The meshes, lines, points and sprites that draw some objects. */
export function partsOf(objects: readonly Object3D[]): Mesh[] {
  const parts = new Set<Mesh>()
  for (const object of objects) {
    const part = drawnBy(object)
    if (part?.geometry) parts.add(part)
  }
  return [...parts]
}

/** The materials that a part is drawn with. */
export function materialsOf({ material, geometry }: Mesh): Material[] {
  const used = Array.isArray(material) ? geometry.groups.map((group) => material[group.materialIndex!]) : [material]
  return [...new Set(used)].filter((each) => each?.visible)
}

export function isWithin(object: Object3D, root: Object3D): boolean {
  for (let up: Object3D | null = object; up; up = up.parent) if (up === root) return true
  return false
}

export const isCamera = (object: Object3D): object is Camera => 'isCamera' in object

/** What `check` finds in the parts of `root`. Each fault is given once, with the first part that has it. */
export function inParts(
  root: Object3D,
  parts: readonly Mesh[],
  check: (part: Mesh, material: Material) => readonly Miss[],
): Miss[] {
  const found = new Map<string, Miss>()
  for (const part of parts) {
    for (const { code, text, fix } of materialsOf(part).flatMap((material) => check(part, material))) {
      if (found.has(text)) continue
      const where = part === root ? '' : `in ${givenName(part) ? 'its part ' : ''}${nameOf(part)}: `
      found.set(text, miss(code, where + text, fix))
    }
  }
  return [...found.values()]
}
