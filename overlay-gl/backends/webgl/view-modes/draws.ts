import type { WebGLRenderer } from 'three'
import type { RendererBackend } from '../../backend.ts'

export type Draw = WebGLRenderer['renderBufferDirect']
export type DrawArguments = Parameters<Draw>

/** The part of the backend's draw hooks that view modes use. */
export interface DrawHooks extends Pick<RendererBackend, 'onDraw'> {
  instead: ((draw: Draw, ...args: DrawArguments) => void) | null
}
