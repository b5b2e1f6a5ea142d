// What the GPU says of whether some objects are seen. Each answer draws the frame's views again off screen, and waits for it.
import type { Material, Object3D, Texture } from 'three'
import type { Spot } from './backend.ts'

/** The views that lie flat on the canvas. Mirrors and other off-screen passes are not among them. */
export type Views = Pick<Spot, 'recording' | 'main' | 'isEffect'>

/** A pixel's brightness is its highest channel in sRGB, from 0 to 255. */
export interface Shade {
  readonly median: number
  readonly brightest: number
  /** Whether all pixels have one colour. */
  readonly flat: boolean
}

export type Obstacle =
  | { readonly kind: 'transparent' | 'stencil' | 'depth-test' | 'cleared' }
  /** The GPU drops the whole pass, because that object's shader has failed. */
  | { readonly kind: 'spoiled'; readonly by: Object3D }
  /** `more` is set if other objects cover the rest. */
  | { readonly kind: 'covered'; readonly by: readonly Object3D[]; readonly more: boolean }

export interface ShaderFault {
  /** A fault that is in neither shader alone is in the `link`. */
  readonly stage: 'vertex' | 'fragment' | 'link'
  readonly message: string
  /** The source as it was compiled, with all that three added to it. */
  readonly lines: readonly string[]
  /** From 1, or null if the compiler names none. */
  readonly line: number | null
}

/** What three has built into a shader. That differs between its releases. */
export interface Shading {
  /** Whether it works its normals out from the triangles, and needs none from the geometry. */
  readonly derivesNormals: boolean
  readonly litByEnvironment: boolean
  /** Whether `vertexColors` makes it black on a geometry that has none. */
  readonly needsColors: boolean
  /** Those that it samples, where the material has no list of them. */
  readonly textures: readonly Texture[]
}

export interface Visibility {
  /** Call before each set of questions. */
  prepare(): Promise<void>
  /** How many pixels hold some of the objects' colour in the end. */
  showing(views: Views, objects: ReadonlySet<Object3D>): number
  /** How they look with nothing else drawn. Null if they leave no pixel. */
  shade(views: Views, objects: ReadonlySet<Object3D>): Shade | null
  /** For objects that are not showing: what takes their pixels away. Null if they have none to begin with. */
  obstacle(views: Views, objects: ReadonlySet<Object3D>): Obstacle | null
  /**
   * Of the shader that a material was last drawn with, however long ago it failed. It draws nothing. A backend may know
   * a material's shader only once one of the questions above has drawn it.
   */
  shaderFault(material: Material): ShaderFault | null
  /** Of the same shader. */
  shading(material: Material): Shading
}
