/** Whether an event targets the canvas or one of its ancestors. False if another element covers the canvas there. */
export function isAimedAt(canvas: HTMLCanvasElement, event: Event): boolean {
  const target = event.composedPath()[0]
  return target instanceof Element && target.contains(canvas)
}
