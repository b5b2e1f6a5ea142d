import { Box3, type BufferGeometry } from 'three'
import type { MeshBVH } from 'three-mesh-bvh'
import { errorText } from '../base/text.ts'
import { versionOf } from '../bounds/geometry-bounds.ts'

/** A larger tree would stop the game for a noticeable time to build. */
export const MAX_TREE_TRIANGLES = 500_000

interface Built {
  readonly version: number
  readonly tree: MeshBVH
}

/** Bounding volume trees for the game's geometry: its own where it has one, else one that is built beside it. */
export class MeshTrees {
  /** Why three-mesh-bvh did not load, or ''. */
  problem = ''
  #library: typeof import('three-mesh-bvh') | null = null
  #loading: Promise<void> | null = null
  readonly #built = new WeakMap<BufferGeometry, Built>()
  readonly #boxes = new WeakMap<MeshBVH, { level: number; boxes: Box3[] }>()

  get loaded(): boolean {
    return this.#library !== null
  }

  load(): Promise<void> {
    this.#loading ??= import('three-mesh-bvh').then(
      (library) => {
        this.#library = library
      },
      (error) => {
        this.problem = `three-mesh-bvh did not load: ${errorText(error)}`
      },
    )
    return this.#loading
  }

  /** The tree that is there without any building. */
  find(geometry: BufferGeometry): MeshBVH | undefined {
    const built = this.#built.get(geometry)
    const own = geometry.boundsTree as MeshBVH | undefined
    return own ?? (built?.version === versionOf(geometry.attributes.position) ? built.tree : undefined)
  }

  /** Call once `loaded`. */
  build(geometry: BufferGeometry): MeshBVH {
    // The default build reorders the game's index, and sets its bounding box.
    const tree = new this.#library!.MeshBVH(geometry, { indirect: true, setBoundingBox: false })
    this.#built.set(geometry, { version: versionOf(geometry.attributes.position), tree })
    return tree
  }

  /** The boxes of the nodes at one level, and of the leaves above it. A game may refit its own tree, so `fresh` reads again. */
  boxesAt(tree: MeshBVH, level: number, fresh: boolean): readonly Box3[] {
    const known = this.#boxes.get(tree)
    if (known?.level === level && !fresh) return known.boxes
    const boxes: Box3[] = []
    const roots = (tree as unknown as { _roots?: unknown[] })._roots?.length ?? 1
    for (let root = 0; root < roots; root++) {
      tree.traverse((depth, isLeaf, bounds) => {
        if (depth < level && !isLeaf) return false
        boxes.push(new Box3().setFromArray(bounds as unknown as Float32Array))
        return true
      }, root)
    }
    this.#boxes.set(tree, { level, boxes })
    return boxes
  }
}
