import type { Owner } from '../../memory/owner.ts'
import { bufferBytes, type CallNotes, sourceSize } from '../calls/watch-calls.ts'

/** One level of a texture or of a cube's face, a renderbuffer, or with `levels`, a texture's whole immutable storage. */
export interface Image {
  readonly format: number
  /** The size of a texel depends on it only where the format names none. */
  readonly type?: number
  readonly width: number
  readonly height: number
  readonly depth?: number
  readonly levels?: number
  readonly samples?: number
}

/** One GL object. A buffer has `bytes`, and the others have images. */
export interface Allocation {
  /** What it was bound to when it was first allocated. */
  readonly target: number
  readonly images: Record<string, Image>
  bytes?: number
  mipmapped?: boolean
  owner?: Owner
  isAttribute?: boolean
}

/** Where a context's allocations are written down. It hears of each one that has no owner yet. */
export interface Book {
  readonly live: Set<Allocation>
  readonly byHandle: WeakMap<object, Allocation>
  /** Whether the call under way is left out. */
  readonly muted: (target: unknown) => boolean
  readonly imageAllocated: (allocation: Allocation) => void
  readonly bufferAllocated: (allocation: Allocation, data: unknown) => void
}

const BUFFERS = ['ARRAY', 'ELEMENT_ARRAY', 'UNIFORM', 'PIXEL_PACK', 'PIXEL_UNPACK', 'COPY_READ', 'COPY_WRITE']

/** For each target of an allocating call, the parameter that gives the object bound to it. */
function bindingsOf(context: WebGL2RenderingContext): Map<unknown, number> {
  const gl = context as unknown as Record<string, number>
  const bindings = new Map([[gl.RENDERBUFFER, gl.RENDERBUFFER_BINDING]])
  for (const name of [...BUFFERS, 'TRANSFORM_FEEDBACK'])
    bindings.set(gl[`${name}_BUFFER`], gl[`${name}_BUFFER_BINDING`])
  for (const name of ['2D', '3D', '2D_ARRAY', 'CUBE_MAP'])
    bindings.set(gl[`TEXTURE_${name}`], gl[`TEXTURE_BINDING_${name}`])
  for (let face = 0; face < 6; face++) bindings.set(gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, gl.TEXTURE_BINDING_CUBE_MAP)
  return bindings
}

/** Follows the calls that allocate and delete. It holds no GL object, so the browser can still free one that was dropped. */
export function allocationNotes(gl: WebGL2RenderingContext, book: Book): CallNotes {
  const { live, byHandle } = book
  const bindings = bindingsOf(gl)
  // The browser knows its bindings, so this does not wait for the GPU.
  const bound = (target: unknown): object | null => {
    const binding = bindings.get(target)
    return binding && !book.muted(target) ? gl.getParameter(binding) : null
  }
  const allocate = (target: unknown): Allocation | undefined => {
    const handle = bound(target)
    if (!handle) return undefined
    let allocation = byHandle.get(handle)
    if (!allocation) {
      allocation = { target: target as number, images: {} }
      byHandle.set(handle, allocation)
      live.add(allocation)
    }
    return allocation
  }
  const image = (target: unknown, level: unknown, fields: Partial<Record<keyof Image, unknown>>): void => {
    const allocation = allocate(target)
    // GL refuses to change storage that is immutable.
    if (!allocation || allocation.images.storage) return
    allocation.images[fields.levels ? 'storage' : [target, level].join()] = fields as Image
    if (!allocation.owner) book.imageAllocated(allocation)
  }
  const remove = ([handle]: unknown[]): void => {
    live.delete(byHandle.get(handle as object)!)
  }
  const level2D = ([target, level, format, width, height]: unknown[]): void =>
    image(target, level, { format, width, height })
  const storage = ([target, levels, format, width, height, depth]: unknown[]): void =>
    image(target, 0, { format, width, height, depth, levels })
  const level3D = ([target, level, format, width, height, depth, , , type]: unknown[]): void =>
    image(target, level, { format, width, height, depth, type })
  return {
    bufferData: ([target, data, , offset, length]) => {
      const allocation = allocate(target)
      if (!allocation) return
      allocation.bytes = bufferBytes(data, offset, length)
      if (!allocation.owner) book.bufferAllocated(allocation, data)
    },
    texImage2D: (args) => {
      const short = args.length === 6
      const [width, height] = short ? sourceSize(args[5]) : args.slice(3)
      image(args[0], args[1], { format: args[2], width, height, type: args[short ? 4 : 7] })
    },
    texImage3D: level3D,
    compressedTexImage2D: level2D,
    compressedTexImage3D: (args) => level3D(args.slice(0, 6)),
    copyTexImage2D: (args) => level2D(args.toSpliced(3, 2)),
    texStorage2D: storage,
    texStorage3D: storage,
    renderbufferStorage: (args) => level2D(args.toSpliced(1, 0, 0)),
    renderbufferStorageMultisample: ([target, samples, format, width, height]) =>
      image(target, 0, { format, width, height, samples }),
    generateMipmap: ([target]) => {
      const allocation = byHandle.get(bound(target)!)
      if (allocation) allocation.mipmapped = true
    },
    deleteBuffer: remove,
    deleteTexture: remove,
    deleteRenderbuffer: remove,
  }
}
