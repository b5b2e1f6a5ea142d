import type { RenderTarget, Texture } from 'three'
import { bytesText, givenName } from '../../../../engine/base/text.ts'
import { fileOf } from '../../../../engine/log/log-format.ts'
import type { Label } from '../../../../engine/profiling/memory-ledger.ts'
import { colorsOf, sizeOf } from '../../../../engine/profiling/texture-sizes.ts'
import type { TargetNamer } from '../../backend.ts'
import { baseImage, type Extent } from './image-bytes.ts'
import { type Allocation, type Owner, ownName } from './owners.ts'

const GL = WebGL2RenderingContext

export const holdsVertices = ({ target }: Allocation): boolean =>
  target === GL.ARRAY_BUFFER || target === GL.ELEMENT_ARRAY_BUFFER

const sizeText = ({ width = 0, height = 0, depth = 1 }: Partial<Extent> = {}): string =>
  `${width}×${height}${depth > 1 ? `×${depth}` : ''}`

const userName = (owner: Owner | undefined): string => givenName(owner?.user?.deref()) || owner?.userName || ''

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

/** `first` is one of the owner's allocations, if any was counted. */
export function labelOfOwner(owner: Owner, first: Allocation | undefined, targetName: TargetNamer): Label {
  const object = owner.object.deref()
  const { role } = owner
  const name = (object && ownName(object)) || owner.name
  if (role === 'geometry' || role === 'instances')
    return { kind: 'geometries', name: name || userName(owner) || String(owner.type), noun: role }

  const texture = role === 'target' && object ? colorsOf(object as RenderTarget)[0] : (object as Texture | undefined)
  const size = sizeText(first ? baseImage(first) : texture && sizeOf(texture))
  if (role === 'target') {
    const known = targetName(object as RenderTarget | undefined, name)
    return { kind: 'targets', name: known, size: known ? '' : size, noun: role }
  }
  if (name) return { kind: 'textures', name: /^\w+:\/\//.test(name) ? fileOf(name) : name, noun: role }
  return { kind: 'textures', name: userName(owner), size, noun: role }
}
