import type { WebGLRenderer } from 'three'
import type { CallNotes } from '../calls/watch-calls.ts'
import { type Allocation, allocationNotes } from './allocation-notes.ts'
import { type DrawHooks, Owners } from './owners.ts'

/** The buffers, textures and renderbuffers that a context was asked to allocate and not to delete. */
export class Allocations {
  readonly live = new Set<Allocation>()
  readonly byHandle = new WeakMap<object, Allocation>()
  readonly owners: Owners
  /** How many geometries and textures three held before the counting began. */
  readonly before: { geometries: number; textures: number }
  readonly notes: CallNotes

  constructor(renderer: WebGLRenderer, hooks: DrawHooks, muted: () => boolean) {
    const owners = new Owners(renderer, hooks, this.byHandle)
    this.owners = owners
    this.before = { ...renderer.info.memory }
    this.notes = allocationNotes(renderer.getContext() as WebGL2RenderingContext, {
      live: this.live,
      byHandle: this.byHandle,
      muted,
      imageAllocated: () => owners.imageAllocated(),
      bufferAllocated: (allocation, data) => owners.bufferAllocated(allocation, data),
    })
  }
}
