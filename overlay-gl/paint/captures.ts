import { pngBlob } from '../../console/files.ts'
import { quote } from '../../engine/base/text.ts'

const CAPTURE_PARTS = ['game', 'world', 'overlay'] as const

export interface CaptureOptions {
  /** `game` has nothing of the overlay, `world` has its shapes and no text, and `overlay` is on black. */
  only?: (typeof CAPTURE_PARTS)[number] | undefined
  /** One panel on black, cut to its size, whether it is on or off. */
  panel?: string | undefined
}

/** Device pixels from the canvas's top left. */
export type Crop = Readonly<Record<'x' | 'y' | 'width' | 'height', number>>

export function checkCapture({ only, panel }: CaptureOptions): void {
  if (only !== undefined && (!CAPTURE_PARTS.includes(only) || panel !== undefined))
    throw new Error(`capture takes a panel, or only: ${CAPTURE_PARTS.join(', ')}. Got ${quote(only)}`)
}

/** Reads the canvas at once, so call it in the task that has painted it. */
export async function toPng(canvas: HTMLCanvasElement, box?: Crop): Promise<Blob> {
  let source = canvas
  if (box) {
    source = Object.assign(document.createElement('canvas'), { width: box.width, height: box.height })
    source.getContext('2d', { willReadFrequently: true })!.drawImage(canvas, -box.x, -box.y)
  }
  // Chromium's `toBlob` encodes in idle time, and so takes seconds on a page that has none.
  return pngBlob(source.toDataURL())
}
