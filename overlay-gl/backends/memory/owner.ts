import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Object3D, RenderTarget } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import { colorsOf } from '../../../engine/profiling/texture-sizes.ts'

/** The three.js object that allocations belong to. Its names outlive it, since a leaked object is often collected. */
export interface Owner {
  readonly role: 'geometry' | 'instances' | 'texture' | 'target' | 'storage buffer' | 'uniform buffer'
  readonly object: WeakRef<object>
  name: string
  readonly type: unknown
  /** The object that it was first drawn with. */
  user?: WeakRef<Object3D>
  userName?: string
}

export type Attribute = BufferAttribute | InterleavedBufferAttribute

/** An object's own name, or the address of its image. */
export function ownName(object: object): string {
  const named = 'isRenderTarget' in object ? colorsOf(object as RenderTarget)[0] : object
  const { image } = (named ?? {}) as { image?: { src?: string } }
  const url = image?.src ?? ''
  return givenName(named as { name?: unknown } | undefined) || (/^(data|blob):/.test(url) ? '' : url)
}

/** The function that it returns makes an object's owner once. */
export function ownerFinder(): (object: object, role: Owner['role'], user?: Object3D) => Owner {
  const byObject = new WeakMap<object, Owner>()
  return (object, role, user) => {
    const owner = byObject.get(object) ?? {
      role,
      object: new WeakRef(object),
      name: ownName(object),
      type: (object as BufferGeometry).type,
    }
    byObject.set(object, owner)
    if (user && !owner.user) {
      owner.user = new WeakRef(user)
      owner.userName = givenName(user)
    }
    return owner
  }
}
