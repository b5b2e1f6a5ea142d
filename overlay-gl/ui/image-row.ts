import type { Texture } from 'three'
import { isDepth, isInteger, sizeOf } from '../../engine/profiling/texture-sizes.ts'
import type { RowCursor } from './row-cursor.ts'
import { textRow } from './rows.ts'
import { theme } from './theme.ts'

const MAX_HEIGHT = 200

export interface ImageOptions {
  /** `packed` is depth stored in the four colour channels, as the shadow maps of older three releases are. */
  depth?: 'packed'
}

/** A texture as it is on the GPU now, as wide as the panel allows. A cube is unwrapped. */
export function imageRow(cursor: RowCursor, texture: Texture, options: ImageOptions | undefined): void {
  if (!texture?.isTexture) throw new TypeError('ui.image takes a three.js texture')
  const size = sizeOf(texture)
  const cube = 'isCubeTexture' in texture
  if (isInteger(texture) || (!cube && size.layers > 1)) {
    textRow(cursor, 'Integer, array and 3D textures cannot be shown.', theme.warning)
    return
  }
  const { surface, left, right } = cursor
  const aspect = cube ? 2 : size.width / size.height || 1
  const height = Math.max(1, Math.round(Math.min((right - left) / aspect, surface.metrics.px(MAX_HEIGHT))))
  const width = Math.max(1, Math.min(right - left, Math.round(height * aspect)))
  const inset = surface.metrics.px(2)
  cursor.transcript?.push(`image ${size.width}×${size.height}`)
  if (!cursor.row(height + 2 * inset)) return
  const shows = options?.depth ?? (isDepth(texture) ? 'depth' : 'color')
  surface.image({ texture, cube, shows }, left + ((right - left - width) >> 1), cursor.top + inset, width, height)
}
