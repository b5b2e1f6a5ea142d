import { type Box, overlaps } from '../ui/hit-map.ts'
import { holds } from './holds.ts'
import { OWN_ATTRIBUTE } from './modal-host.ts'

/** An element or a pseudo-element of the page. */
export interface Layer {
  readonly element: Element
  /** `::before`, `::after`, `::backdrop`, or '' for the element itself. */
  readonly pseudo: string
  readonly style: CSSStyleDeclaration
  /** Its place in the painting order, for `paintsOver`. */
  readonly order: readonly number[]
  /** The part of the window that its ancestors' `overflow` leaves it. */
  readonly clip: Box
  /** The box that `left` and `top` are measured from. */
  readonly container: Box
}

/** What a box hands down to its children. */
interface Inherited {
  /** The order of the stacking context, and of the box that unpositioned children are painted with. */
  readonly context: readonly number[]
  readonly flow: readonly number[]
  readonly clip: Box
  /** The same two as in `Layer`, for a child with `position: absolute`. */
  readonly absolute: { readonly clip: Box; readonly container: Box }
}

/** Unpositioned boxes are painted between `z-index` -1 and 0, and the top layer over any `z-index`. */
const IN_FLOW = -0.5
const TOP_LAYER = 2 ** 32
const TOP_LAYER_SELECTOR = ':is(:modal, :popover-open)'
const STACKING_UNLESS_NONE = [
  'transform',
  'translate',
  'rotate',
  'scale',
  'perspective',
  'filter',
  'backdrop-filter',
  'clip-path',
  'mask-image',
]

export function intersection(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x)
  const y = Math.max(a.y, b.y)
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  }
}

export function paintsOver({ order }: Layer, { order: other }: Layer): boolean {
  const i = order.findIndex((step, n) => step !== other[n])
  return i >= 0 && (i >= other.length || order[i] > other[i])
}

export const inTopLayer = (element: Element): boolean => element.matches(TOP_LAYER_SELECTOR)

export const isSet = (style: CSSStyleDeclaration, name: string): boolean =>
  !['', 'none'].includes(style.getPropertyValue(name))

/** The nodes that are painted inside an element. */
export function childrenOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : []
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes]
}

function isStackingContext(style: CSSStyleDeclaration): boolean {
  return (
    /fixed|sticky/.test(style.position) ||
    style.opacity !== '1' ||
    style.isolation === 'isolate' ||
    style.mixBlendMode !== 'normal' ||
    /layout|paint|strict|content/.test(style.contain) ||
    /transform|opacity|filter/.test(style.willChange) ||
    STACKING_UNLESS_NONE.some((name) => isSet(style, name))
  )
}

/** The elements that may paint in an area, and their ancestors. Styles cost far more to read than boxes. */
function elementsNear(area: Box): Set<Element> {
  const near = new Set<Element>()
  const visit = (element: Element): boolean => {
    const box = element.getBoundingClientRect()
    // An empty box may have a pseudo-element or a closed shadow root, and a dialog has a backdrop.
    let isNear = overlaps(box, area) || box.width * box.height === 0 || element.localName === 'dialog'
    for (const child of childrenOf(element)) if (child instanceof Element && visit(child)) isNear = true
    if (isNear) near.add(element)
    return isNear
  }
  visit(document.documentElement)
  return near
}

/**
 * The boxes around a canvas, parents first, with their painting order as CSS defines it. The browser's own hit test cannot
 * give that, since it leaves out what has `pointer-events: none`, and everything behind a modal dialog.
 */
export function pageLayers(canvas: HTMLCanvasElement): Layer[] {
  const layers: Layer[] = []
  const near = elementsNear(canvas.getBoundingClientRect())
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight }
  const unclipped = { clip: viewport, container: viewport }

  const visit = (element: Element, pseudo: string, parent: Inherited, parentDisplay: string): void => {
    if (!near.has(element) || element.hasAttribute(OWN_ATTRIBUTE)) return
    const style = getComputedStyle(element, pseudo)
    if (pseudo && !isSet(style, 'content')) return
    const { display, position } = style
    if (display === 'none') return
    const onTop = !pseudo && inTopLayer(element)
    const positioned = position !== 'static'
    const hasZ = style.zIndex !== 'auto' && (positioned || /flex|grid/.test(parentDisplay))
    const stacks = onTop || hasZ || isStackingContext(style)
    let order = [...parent.flow, IN_FLOW, layers.length]
    if (onTop) order = [holds(element, canvas) ? TOP_LAYER : TOP_LAYER + 1, layers.length]
    else if (stacks || positioned) order = [...parent.context, hasZ ? Number(style.zIndex) : 0, layers.length]
    let { clip, container } = position === 'absolute' ? parent.absolute : { ...unclipped, clip: parent.clip }
    if (onTop || position === 'fixed') clip = viewport
    if (onTop)
      layers.push({
        element,
        pseudo: '::backdrop',
        style: getComputedStyle(element, '::backdrop'),
        order,
        ...unclipped,
      })
    layers.push({ element, pseudo, style, order, clip, container })
    if (pseudo || element instanceof SVGElement) return

    // The overflow of these two belongs to the window.
    const clips = style.overflow !== 'visible' && element !== document.body && element !== document.documentElement
    if (clips) clip = intersection(clip, element.getBoundingClientRect())
    const contains = positioned || isSet(style, 'transform')
    const inherited = {
      context: stacks ? order : parent.context,
      flow: stacks || positioned ? order : parent.flow,
      clip,
      absolute: contains ? { clip, container: element.getBoundingClientRect() } : parent.absolute,
    }
    visit(element, '::before', inherited, display)
    for (const child of childrenOf(element)) if (child instanceof Element) visit(child, '', inherited, display)
    visit(element, '::after', inherited, display)
  }

  const page = { ...viewport, x: -scrollX, y: -scrollY }
  const root = { context: [], flow: [], clip: viewport, absolute: { clip: viewport, container: page } }
  visit(document.documentElement, '', root, '')
  return layers
}
