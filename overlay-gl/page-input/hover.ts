import { ancestry } from './focus.ts'
import { shadowOf } from './shadow-roots.ts'

/** The innermost element at a point of the window. */
export function elementAt(x: number, y: number): Element {
  let element = document.elementFromPoint(x, y) ?? document.documentElement
  for (;;) {
    const inner = shadowOf(element)?.elementFromPoint(x, y)
    if (!inner || inner.getRootNode() !== shadowOf(element)) return element
    element = inner
  }
}

export interface Crossing {
  readonly type: string
  readonly target: Node
  readonly related: Element | null
}

const around = (element: Element | null): Node[] => (element ? [...ancestry(element), document] : [])

/** The events of a pointer that goes from one element to another. `family` is `pointer` or `mouse`. */
export function crossings(family: string, from: Element | null, to: Element): Crossing[] {
  const [left, entered] = [around(from), around(to)]
  const leaves = left.filter((node) => !entered.includes(node))
  const enters = entered.filter((node) => !left.includes(node)).reverse()
  return [
    ...(from ? [{ type: `${family}out`, target: from, related: to }] : []),
    ...leaves.map((target) => ({ type: `${family}leave`, target, related: to })),
    { type: `${family}over`, target: to, related: from },
    ...enters.map((target) => ({ type: `${family}enter`, target, related: from })),
  ]
}

/** Where a click goes that was pressed on one element and released on another. */
export function commonAncestor(a: Element, b: Element): Element | undefined {
  const aroundB = ancestry(b)
  return ancestry(a).find((element) => aroundB.includes(element))
}
