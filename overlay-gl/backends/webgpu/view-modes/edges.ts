// Gives a wireframe stand-in the edges of its triangles. three's own index for that would stay on the GPU for as long
// as the geometry lives, and would not match the ranges that a BatchedMesh has already worked out.
import { BufferAttribute, type BufferGeometry, type Material, type Mesh, type Object3D } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { edgeIndices, edgesFrom, indicesFor } from '../../modes/edge-indices.ts'
import { RecentlyUsed } from '../../modes/recently-used.ts'
import { withOverrides } from '../../overrides.ts'
import type { Holder } from '../../scene-values.ts'
import type { RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'

interface Buffers {
  readonly _geometries: { getIndex(renderObject: RenderObject): BufferAttribute | null }
  readonly _attributes: { delete(attribute: BufferAttribute): void }
  readonly backend: { utils: { getPrimitiveTopology?(object: Object3D, material: Material): string } }
}

interface Batch {
  _updateDrawParameters(...args: unknown[]): void
}

const INDEX_BYTES = Uint32Array.BYTES_PER_ELEMENT

const cornersOf = ({ index, attributes }: BufferGeometry): number => (index ?? attributes.position).count

export class Edges {
  readonly #renderer: Buffers
  readonly #hooks: Parts['hooks']
  readonly #lines: RecentlyUsed<string, BufferAttribute>

  constructor({ renderer, hooks }: Parts) {
    this.#hooks = hooks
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

  /** `make` draws the object with a wireframe stand-in for `source`. */
  draw(object: Object3D, source: Material, make: () => void): void {
    if (!('isBatchedMesh' in object)) return make()
    const undos = [this.#hooks.tap((draw, call) => (call.object === object ? this.#withRanges(object, draw) : draw()))]
    // Later releases work out the ranges for the material that draws, and may keep them for the game's next frame.
    if ('_updateDrawParameters' in object) {
      const own = (value: unknown): unknown => ((value as Material | null)?.isMaterial ? source : value)
      undos.push(
        wrapMethod(
          object as Batch,
          '_updateDrawParameters',
          (update) =>
            (...args) =>
              update(...args.map(own)),
        ),
      )
    }
    try {
      make()
    } finally {
      for (const undo of undos) undo()
    }
  }

  frameEnded(): void {
    this.#lines.frameEnded()
  }

  dispose(): void {
    this.#lines.clear()
  }

  /** Runs `draw` with a batch's ranges of triangles turned into ranges of edges. */
  #withRanges(object: Object3D, draw: () => void): void {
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
