export interface PictureBox {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** One half of a computed `object-position`, such as `50%`, `8px` or `calc(100% - 8px)`, in pixels. */
function offsetOf(position: string, spare: number): number {
  let offset = 0
  for (const [, number, unit] of position.replaceAll(' ', '').matchAll(/(-?[\d.]+)(%|px)/g))
    offset += Number(number) * (unit === '%' ? spare / 100 : 1)
  return offset
}

/**
 * Where a canvas shows its picture, once its border, padding, `object-fit` and `object-position` are applied. It is in
 * CSS pixels from the canvas's top left corner, before any transform or zoom.
 */
export function pictureBox(canvas: HTMLCanvasElement): PictureBox {
  const { clientWidth, clientHeight } = canvas
  const style = canvas.isConnected && canvas.ownerDocument.defaultView?.getComputedStyle(canvas)
  if (!style) return { x: 0, y: 0, width: clientWidth, height: clientHeight }
  const left = parseFloat(style.paddingLeft)
  const top = parseFloat(style.paddingTop)
  const across = clientWidth - left - parseFloat(style.paddingRight)
  const down = clientHeight - top - parseFloat(style.paddingBottom)
  const scales = [across / canvas.width, down / canvas.height]
  const fits: Record<string, number | undefined> = {
    contain: Math.min(...scales),
    cover: Math.max(...scales),
    none: 1,
    'scale-down': Math.min(1, ...scales),
  }
  const width = canvas.width * (fits[style.objectFit] ?? scales[0])
  const height = canvas.height * (fits[style.objectFit] ?? scales[1])
  const [x = '', y = ''] = style.objectPosition.match(/calc\(.*?\)|\S+/g) ?? []
  return {
    x: canvas.clientLeft + left + offsetOf(x, across - width),
    y: canvas.clientTop + top + offsetOf(y, down - height),
    width,
    height,
  }
}
