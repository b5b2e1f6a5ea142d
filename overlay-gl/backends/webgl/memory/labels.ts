import { bytesText } from '../../../../engine/base/text.ts'
import type { Label } from '../../../../engine/profiling/memory-ledger.ts'
import { sizeText, userName } from '../../memory/owner-labels.ts'
import type { Allocation } from './allocation-notes.ts'
import { baseImage } from './image-bytes.ts'

const GL = WebGL2RenderingContext

export const holdsVertices = ({ target }: Allocation): boolean =>
  target === GL.ARRAY_BUFFER || target === GL.ELEMENT_ARRAY_BUFFER

/** An allocation that is no part of a geometry, a texture or a target goes by its kind and size. */
export function labelOfAllocation(allocation: Allocation): Label {
  const { bytes, target, owner } = allocation
  if (bytes === undefined) {
    const size = sizeText(baseImage(allocation))
    if (target === GL.RENDERBUFFER) return { kind: 'targets', name: '', size, noun: 'renderbuffer' }
    return { kind: 'textures', name: '', size, noun: 'texture' }
  }
  const size = bytesText(bytes)
  if (holdsVertices(allocation)) return { kind: 'geometries', name: '', size, noun: 'buffer' }
  const noun = target === GL.UNIFORM_BUFFER ? 'uniform buffer' : 'buffer'
  return { kind: 'buffers', name: userName(owner), size, noun }
}
