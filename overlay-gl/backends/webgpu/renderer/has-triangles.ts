import type { MeshBasicMaterial } from 'three'
import type { RenderObject } from './internals.ts'

/** False for lines, points and wireframes. */
export const hasTriangles = ({ object, material }: Pick<RenderObject, 'object' | 'material'>): boolean =>
  ('isMesh' in object || 'isSprite' in object) && !(material as MeshBasicMaterial).wireframe
