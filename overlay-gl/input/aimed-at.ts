/** Whether an event is for the canvas, or for an element around it. False where one of the page's lies over it. */
export function isAimedAt(canvas: HTMLCanvasElement, event: Event): boolean {
  const target = event.composedPath()[0]
  return target instanceof Element && target.contains(canvas)
}
