import type { Material, MeshBasicMaterial, ShaderMaterial, WebGLRenderer } from 'three'
import type { RendererBackend } from '../../backend.ts'

export type Draw = WebGLRenderer['renderBufferDirect']
export type DrawArguments = Parameters<Draw>

/** The part of the backend's draw hooks that view modes use. */
export interface DrawHooks extends Pick<RendererBackend, 'onDraw'> {
  instead: ((draw: Draw, ...args: DrawArguments) => void) | null
}

/** The values among which a material's textures are. */
export function sampledBy(material: Material): unknown[] {
  const { map, uniforms = {} } = material as MeshBasicMaterial & Partial<ShaderMaterial>
  return [map, ...Object.values(uniforms).map((uniform) => uniform?.value)]
}
