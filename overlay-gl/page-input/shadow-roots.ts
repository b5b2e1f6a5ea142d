import { overrideMethod } from './override.ts'

const roots = new WeakMap<Element, ShadowRoot>()

/** An element's shadow root. A closed one is known only if it was made after `watchShadowRoots`. */
export const shadowOf = (host: Element): ShadowRoot | null => host.shadowRoot ?? roots.get(host) ?? null

/** Calls `found` with each open shadow root in the page, and with each root that is made from now on. */
export function watchShadowRoots(found: (root: ShadowRoot) => void): void {
  const search = (parent: ParentNode): void => {
    for (const { shadowRoot } of parent.querySelectorAll('*')) {
      if (!shadowRoot) continue
      found(shadowRoot)
      search(shadowRoot)
    }
  }
  search(document)
  overrideMethod(Element.prototype, 'attachShadow', (attach, host) => {
    const root = attach()
    roots.set(host, root)
    found(root)
    return root
  })
}

/** Follows the focus from an element into its shadow roots. */
export function focusWithin(element: Element): Element {
  const inner = shadowOf(element)?.activeElement
  return inner ? focusWithin(inner) : element
}
