// Gives a wireframe stand-in the edges of its triangles. three's own index for that would stay on the GPU for as long
// as the geometry lives, and would not match the ranges that a BatchedMesh has already worked out.
import { BufferAttribute, type BufferGeometry, type Material, type Mesh, type Object3D } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { edgeIndices, edgesFrom, indicesFor } from '../../modes/edge-indices.ts'
import { RecentlyUsed } from '../../modes/recently-used.ts'
import { withOverrides } from '../../overrides.ts'
import type { Holder } from '../../scene-values.ts'
import type { NodeRenderer, RenderObject } from '../renderer/internals.ts'

interface Buffers {
  readonly _geometries: { getIndex(renderObject: RenderObject): BufferAttribute | null }
  readonly _attributes: { delete(attribute: BufferAttribute): void }
  readonly backend: { utils: { getPrimitiveTopology?(object: Object3D, material: Material): string } }
}

const INDEX_BYTES = Uint32Array.BYTES_PER_ELEMENT

const cornersOf = ({ index, attributes }: BufferGeometry): number => (index ?? attributes.position).count

export class Edges {
  readonly #renderer: Buffers
  readonly #lines: RecentlyUsed<string, BufferAttribute>

  constructor(renderer: NodeRenderer) {
    this.#renderer = renderer as unknown as Buffers
    this.#lines = new RecentlyUsed((lines) => this.#renderer._attributes.delete(lines))
  }

  /** The GPU chooses the triangles of an indirect draw call. */
  static canDraw(geometry: BufferGeometry): boolean {
    return !geometry.indirect && Boolean(geometry.index ?? geometry.attributes.position)
  }

  /** Draws the materials for which `applies` is true as edges. Returns the undos. */
  wrap(applies: (material: Material) => boolean): (() => void)[] {
    const { _geometries: geometries, backend } = this.#renderer
    const unwrapIndex = wrapMethod(
      geometries,
      'getIndex',
      (getIndex) => (renderObject) =>
        applies(renderObject.material) ? this.#linesOf(renderObject) : getIndex(renderObject),
    )
    if (!backend.utils.getPrimitiveTopology) return [unwrapIndex]
    // On WebGPU three draws a sprite as triangles, whatever its material says.
    return [
      unwrapIndex,
      wrapMethod(
        backend.utils,
        'getPrimitiveTopology',
        (own) => (object, material) => (applies(material) ? 'line-list' : own(object, material)),
      ),
    ]
  }

  /** Runs `draw` with a batch's ranges of triangles turned into ranges of edges. */
  withRanges(object: Object3D, draw: () => void): void {
    if (!('isBatchedMesh' in object)) return draw()
    const holder = object as unknown as Holder
    const { geometry } = object as unknown as Mesh
    const bytes = (holder._multiDrawBytesPerElement ?? geometry.index?.array.BYTES_PER_ELEMENT ?? 1) as number
    const startOf = (start: number): number => edgesFrom(start / bytes, cornersOf(geometry)) * INDEX_BYTES
    const changes = {
      _multiDrawStarts: startOf,
      _mergedDrawStarts: startOf,
      _multiDrawCounts: indicesFor,
      _mergedDrawCounts: indicesFor,
    }
    const ranges = Object.entries(changes).map(([key, change]) => {
      return { holder, key, value: (holder[key] as Int32Array | undefined)?.map(change) }
    })
    const overrides = [...ranges, { holder, key: '_multiDrawBytesPerElement', value: INDEX_BYTES }]
    withOverrides(
      overrides.filter(({ key }) => key in holder),
      draw,
    )
  }

  frameEnded(): void {
    this.#lines.frameEnded()
  }

  dispose(): void {
    this.#lines.clear()
  }

  #linesOf({ object, geometry }: RenderObject): BufferAttribute {
    const { index } = geometry
    const corners = cornersOf(geometry)
    const alignments = 'isBatchedMesh' in object ? 3 : 1
    const key = [index?.id, corners, alignments].join()
    const lines = this.#lines.get(key) ?? this.#lines.add(key, new BufferAttribute(new Uint32Array(), 1))
    // A new attribute has version 0.
    const version = (index?.version ?? 0) + 1
    if (lines.version !== version) {
      const array = edgeIndices(index?.array ?? null, corners, alignments)
      Object.assign(lines, { array, count: array.length, version })
    }
    return lines
  }
}
