import { pictureBox } from '../../engine/base/picture-box.ts'

export interface Place {
  readonly clientX: number
  readonly clientY: number
}

const PROBE = 'wirehud-probe'

/**
 * The point of the drawing buffer that shows at a place in the window, however CSS places, scales, turns or fits the
 * canvas. It may lie outside the buffer.
 */
export function canvasPoint(canvas: HTMLCanvasElement, { clientX, clientY }: Place): [x: number, y: number] {
  // Only an event's offset undoes every transform, and only for its target. Nobody else listens for this one.
  const zoom = canvas.currentCSSZoom ?? 1
  let x = NaN
  let y = NaN
  const read = (event: Event): void => {
    x = (event as PointerEvent).offsetX / zoom + canvas.clientLeft
    y = (event as PointerEvent).offsetY / zoom + canvas.clientTop
  }
  canvas.addEventListener(PROBE, read, { once: true })
  canvas.dispatchEvent(new PointerEvent(PROBE, { clientX, clientY, view: window }))
  const box = pictureBox(canvas)
  return [((x - box.x) * canvas.width) / box.width, ((y - box.y) * canvas.height) / box.height]
}
