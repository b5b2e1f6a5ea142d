import { type Box, overlaps } from '../ui/hit-map.ts'
import { canvasPoint } from './canvas-point.ts'
import { holds } from './holds.ts'
import { childrenOf, inTopLayer, intersection, isSet, type Layer, pageLayers, paintsOver } from './page-layers.ts'

const SELF_PAINTING = /^(img|svg|canvas|video|audio|iframe|embed|object|input|textarea|select|button|progress|meter)$/
const TRANSPARENT = /^rgba\(.*, 0\)$|\/ 0\)$|^transparent$/

function paintsItsBox({ element, pseudo, style }: Layer): boolean {
  if (pseudo ? !/^(""|normal|none)$/.test(style.content) : SELF_PAINTING.test(element.localName)) return true
  return (
    !TRANSPARENT.test(style.backgroundColor) ||
    /[1-9]/.test(style.borderWidth) ||
    ['background-image', 'box-shadow', 'backdrop-filter'].some((name) => isSet(style, name))
  )
}

/** The browser gives no box for a pseudo-element, so that of a positioned one is worked out from its style. */
function boxOf({ element, pseudo, style, container }: Layer): Box {
  if (!pseudo || !/absolute|fixed/.test(style.position)) return element.getBoundingClientRect()
  const { e, f } = new DOMMatrix(style.transform)
  const box = {
    x: container.x + parseFloat(style.left) + parseFloat(style.marginLeft) + e,
    y: container.y + parseFloat(style.top) + parseFloat(style.marginTop) + f,
    width: parseFloat(style.width),
    height: parseFloat(style.height),
  }
  return Object.values(box).some(Number.isNaN) ? container : box
}

/** Where a layer paints something of its own. A transparent element has no such place. */
function paintedBoxes(layer: Layer): Box[] {
  if (layer.style.visibility !== 'visible') return []
  if (paintsItsBox(layer)) return [boxOf(layer)]
  if (layer.pseudo) return []
  const texts = childrenOf(layer.element).filter((node) => node instanceof Text && node.data.trim() !== '')
  return texts.map((text) => {
    const range = new Range()
    range.selectNode(text)
    return range.getBoundingClientRect()
  })
}

/** The bounds, in the drawing buffer, of a box of the window. */
function onCanvas(canvas: HTMLCanvasElement, { x, y, width, height }: Box): Box {
  const corners = [x, x + width].flatMap((clientX) =>
    [y, y + height].map((clientY) => canvasPoint(canvas, { clientX, clientY })),
  )
  const xs = corners.map((corner) => corner[0])
  const ys = corners.map((corner) => corner[1])
  const left = Math.min(...xs)
  const top = Math.min(...ys)
  return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top }
}

/** A closed shadow root cannot be read. All that shows of it is that the browser's hit test finds its host. */
function closedHostsOver(seen: Box): Set<Element | null> {
  const shares = [0.05, 0.5, 0.95]
  const hits = shares.flatMap((u) =>
    shares.map((v) => document.elementFromPoint(seen.x + u * seen.width, seen.y + v * seen.height)),
  )
  return new Set(hits.filter((hit) => hit?.localName.includes('-') && !hit.shadowRoot && !hit.firstElementChild))
}

/** The outermost layers of the page that paint over some boxes of the canvas's drawing buffer. */
export function coveringLayers(canvas: HTMLCanvasElement, inUse: readonly Box[]): Layer[] {
  const layers = pageLayers(canvas)
  const own = layers.find(({ element, pseudo }) => element === canvas && !pseudo)
  if (!own) return []
  const seen = intersection(own.clip, canvas.getBoundingClientRect())
  if (seen.width <= 0 || seen.height <= 0) return []
  const closedHosts = closedHostsOver(seen)
  const covers = (box: Box): boolean => {
    // Boxes that only touch can overlap by a rounding error.
    const shared = intersection(box, seen)
    if (shared.width < 1 || shared.height < 1) return false
    const covered = onCanvas(canvas, shared)
    return inUse.some((used) => overlaps(used, covered))
  }

  const found: Layer[] = []
  let hidden: Element | null = null
  for (const layer of layers) {
    const { element, pseudo, style, clip } = layer
    if (hidden && holds(hidden, element) && !inTopLayer(element)) continue
    const isAncestor = holds(element, canvas)
    if (isAncestor && (pseudo === '' || pseudo === '::backdrop' || style.position === 'static')) continue
    const inTheWay =
      (!isAncestor && element.matches('dialog:modal')) ||
      (!isAncestor && closedHosts.has(element)) ||
      (paintsOver(layer, own) && paintedBoxes(layer).some((box) => covers(intersection(box, clip))))
    if (!inTheWay) continue
    found.push(layer)
    if (!pseudo) hidden = element
  }
  return found
}
