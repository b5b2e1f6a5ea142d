// Unpacks a buffer's full records, whose layout shape-buffer.ts gives. Few games need this, so it loads on demand.
import type { Placement } from './placement.ts'
import { RECORD_WORDS, type ShapeBuffer } from './shape-buffer.ts'

/** 0xAARRGGBB. */
export const colorAt = ({ words }: ShapeBuffer, index: number): number => words[index * RECORD_WORDS + 3]

export const styleAt = ({ words }: ShapeBuffer, index: number): number => words[index * RECORD_WORDS + 7]

export function placementAt({ floats }: ShapeBuffer, index: number, out: Placement): Placement {
  const i = index * RECORD_WORDS
  out.x = floats[i] + floats[i + 4]
  out.y = floats[i + 1] + floats[i + 5]
  out.z = floats[i + 2] + floats[i + 6]
  out.scaleX = floats[i + 8]
  out.scaleY = floats[i + 9]
  out.scaleZ = floats[i + 10]
  out.stretch = floats[i + 11]
  out.qx = floats[i + 12]
  out.qy = floats[i + 13]
  out.qz = floats[i + 14]
  out.qw = floats[i + 15]
  return out
}
