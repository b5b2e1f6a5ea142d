// What the doctor asks of a backend, beyond draw calls and the memory count.
import type { BufferGeometry, InstancedMesh, Light, Material, Object3D, Texture } from 'three'

/** They come for all of the renderer's work, the overlay's too. */
export interface WorkloadEvents {
  /** `array` is the one that an attribute holds. `allocates` is false for an update. */
  bufferUploaded(array: object, bytes: number, allocates: boolean): void
  /** A video's frames are not reported. `cause` is null for no object, and left out for that of the latest draw call. */
  textureUploaded(bytes: number, cause?: Object3D | null): void
  compiled(cause?: Object3D | null): void
  /** A buffer, a texture or a program was made (1) or freed (-1). */
  counted(change: 1 | -1): void
}

export interface WorkloadWatch {
  /** The light whose shadow map the draw call under way draws to, or null. */
  shadowLight(): Light | null
  /** The pixels that the draw call under way can reach. */
  viewport(): { width: number; height: number }
  stop(): void
}

export interface Workload {
  /** What else makes this renderer upload buffers. */
  readonly bufferAdvice?: string
  /** Whether a `BatchedMesh` makes a draw call for each of its instances. */
  readonly lacksMultiDraw?: boolean
  /** The textures in a material's node graph. */
  texturesOf?(material: Material): Texture[]
  /** It wraps the renderer until `stop`. */
  watch(events: WorkloadEvents): WorkloadWatch
  /** Whether a geometry's attributes, or a mesh's instances, are on the GPU. */
  hasBuffers(owner: BufferGeometry | InstancedMesh): boolean
  /**
   * A hash of the texels in some rows of an uploaded 2D texture. It waits for the GPU. Null if they cannot be read.
   * A texture whose texels are read from its own data is hashed whole, for the rows that begin at 0.
   */
  digest(texture: Texture, width: number, firstRow: number, rows: number): string | null
}
