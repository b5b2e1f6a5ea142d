import type { WebGLRenderer } from 'three'
import { bufferBytes, type CallNotes, sourceSize } from '../calls/watch-calls.ts'
import { type Allocation, type DrawHooks, type Image, Owners } from './owners.ts'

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

/**
 * The buffers, textures and renderbuffers that a context was asked to allocate and not to delete. It only writes the
 * calls down. It holds no GL object, so the browser can still free one that the game has dropped.
 */
export class Allocations {
  readonly live = new Set<Allocation>()
  readonly byHandle = new WeakMap<object, Allocation>()
  readonly owners: Owners
  /** How many geometries and textures three held before the counting began. */
  readonly before: { geometries: number; textures: number }
  readonly notes: CallNotes
  readonly #gl: WebGL2RenderingContext
  readonly #bindings: Map<unknown, number>
  readonly #muted: () => boolean

  constructor(renderer: WebGLRenderer, hooks: DrawHooks, muted: () => boolean) {
    this.#gl = renderer.getContext() as WebGL2RenderingContext
    this.#bindings = bindingsOf(this.#gl)
    this.#muted = muted
    this.owners = new Owners(renderer, hooks, this.byHandle)
    this.before = { ...renderer.info.memory }
    this.notes = this.#notes()
  }

  #notes(): CallNotes {
    const image = (target: unknown, level: unknown, fields: Partial<Record<keyof Image, unknown>>): void => {
      const allocation = this.#allocate(target)
      // GL refuses to change storage that is immutable.
      if (!allocation || allocation.images.storage) return
      allocation.images[fields.levels ? 'storage' : [target, level].join()] = fields as Image
      if (!allocation.owner) this.owners.imageAllocated()
    }
    const remove = ([handle]: unknown[]): void => {
      this.live.delete(this.byHandle.get(handle as object)!)
    }
    const level2D = ([target, level, format, width, height]: unknown[]): void =>
      image(target, level, { format, width, height })
    const storage = ([target, levels, format, width, height, depth]: unknown[]): void =>
      image(target, 0, { format, width, height, depth, levels })
    const level3D = ([target, level, format, width, height, depth, , , type]: unknown[]): void =>
      image(target, level, { format, width, height, depth, type })
    return {
      bufferData: ([target, data, , offset, length]) => {
        const allocation = this.#allocate(target)
        if (!allocation) return
        allocation.bytes = bufferBytes(data, offset, length)
        if (!allocation.owner) this.owners.bufferAllocated(allocation, data)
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
        const allocation = this.byHandle.get(this.#bound(target)!)
        if (allocation) allocation.mipmapped = true
      },
      deleteBuffer: remove,
      deleteTexture: remove,
      deleteRenderbuffer: remove,
    }
  }

  /** The browser knows its bindings, so this does not wait for the GPU. */
  #bound(target: unknown): object | null {
    const binding = this.#bindings.get(target)
    return binding && !this.#muted() ? this.#gl.getParameter(binding) : null
  }

  #allocate(target: unknown): Allocation | undefined {
    const handle = this.#bound(target)
    if (!handle) return undefined
    let allocation = this.byHandle.get(handle)
    if (!allocation) {
      allocation = { target: target as number, images: {} }
      this.byHandle.set(handle, allocation)
      this.live.add(allocation)
    }
    return allocation
  }
}
