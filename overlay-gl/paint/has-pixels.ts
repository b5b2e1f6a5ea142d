/** False for a canvas of no size, such as one in a collapsed container. */
export const hasPixels = (canvas: HTMLCanvasElement): boolean => canvas.width * canvas.height > 0
