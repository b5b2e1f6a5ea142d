import type { RenderTarget, Texture } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import { fileOf } from '../../../engine/log/log-format.ts'
import type { Label } from '../../../engine/profiling/memory-ledger.ts'
import { colorsOf, sizeOf } from '../../../engine/profiling/texture-sizes.ts'
import type { TargetNamer } from '../backend.ts'
import type { Extent } from './chain-bytes.ts'
import { type Owner, ownName } from './owner.ts'

export const sizeText = ({ width = 0, height = 0, depth = 1 }: Partial<Extent> = {}): string =>
  `${width}×${height}${depth > 1 ? `×${depth}` : ''}`

export const userName = (owner: Owner | undefined): string => givenName(owner?.user?.deref()) || owner?.userName || ''

/** `extent` is that of one of the owner's images, if any was counted. */
export function labelOfOwner(owner: Owner, extent: Extent | undefined, targetName: TargetNamer): Label {
  const object = owner.object.deref()
  const { role } = owner
  const name = (object && ownName(object)) || owner.name
  if (role !== 'texture' && role !== 'target') {
    const kind = role === 'geometry' || role === 'instances' ? 'geometries' : 'buffers'
    return { kind, name: name || userName(owner) || givenName({ name: owner.type }), noun: role }
  }

  const texture = role === 'target' && object ? colorsOf(object as RenderTarget)[0] : (object as Texture | undefined)
  const size = sizeText(extent ?? (texture && sizeOf(texture)))
  if (role === 'target') {
    const known = targetName(object as RenderTarget | undefined, name)
    return { kind: 'targets', name: known, size: known ? '' : size, noun: role }
  }
  if (name) return { kind: 'textures', name: /^\w+:\/\//.test(name) ? fileOf(name) : name, noun: role }
  return { kind: 'textures', name: userName(owner), size, noun: role }
}
