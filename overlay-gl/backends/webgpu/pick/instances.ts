import type { DataTexture } from 'three'
import { type InstanceCount, instanceCountOf } from '../../instance-count.ts'
import { overridesOf } from '../../overrides.ts'
import type { RenderObject } from '../renderer/internals.ts'

export interface Instances extends Pick<InstanceCount, 'count' | 'idAt'> {
  /** The values with which the draw call makes only the first instances. */
  only(count: number): ReturnType<typeof overridesOf>
}

/** On WebGPU, newer releases draw a batch's neighbouring instances of one geometry in one call. */
interface Merged {
  _mergedDrawCount: number
  _mergedDrawInstanceCounts?: Int32Array
}

/** They also keep the order of its instances once for each depth of nesting. This is the one that the call reads. */
function nestedOrderOf(renderObject: RenderObject): ArrayLike<number> | null | undefined {
  const { _indirectTextures: orders } = renderObject.object as { _indirectTextures?: DataTexture[] }
  const bindings = renderObject.getBindings().flatMap((group) => group.bindings)
  return orders?.find((order) => order && bindings.some(({ texture }) => texture === order))?.image.data
}

function firstMerged({ _mergedDrawCount, _mergedDrawInstanceCounts }: Merged, count: number): Partial<Merged> {
  if (!_mergedDrawInstanceCounts) return {}
  const counts = _mergedDrawInstanceCounts.slice(0, _mergedDrawCount)
  let calls = 0
  for (let left = count; left > 0 && calls < counts.length; calls++) {
    counts[calls] = Math.min(counts[calls], left)
    left -= counts[calls]
  }
  return { _mergedDrawCount: calls, _mergedDrawInstanceCounts: counts }
}

/** Null for an object that is drawn once, and for an indirect draw call, whose count only the GPU has. */
export function instancesOf(renderObject: RenderObject): Instances | null {
  const { object, geometry } = renderObject
  if (geometry.indirect) return null
  const known = instanceCountOf(object, geometry)
  if (known) {
    const { holder, key } = known
    const order = nestedOrderOf(renderObject)
    return {
      count: known.count,
      idAt: (place) => (order ? order[place] : known.idAt(place)),
      only: (count) => overridesOf(holder, { [key]: count, ...firstMerged(holder as never, count) }),
    }
  }
  // This renderer repeats any object that has a count, as it does the sprites of particles.
  const { count = 1 } = object as { count?: number }
  return count > 1 ? { count, idAt: (place) => place, only: (first) => overridesOf(object, { count: first }) } : null
}
