/** Marks the overlay's own elements, which never give way. */
export const OWN_ATTRIBUTE = 'data-wirehud'
/** Where the hidden field keeps the element that had the focus before it. Sent input reads and moves that focus. */
export const PREVIOUS_FOCUS: unique symbol = /* @__PURE__ */ Symbol.for('wirehud.previousFocus')
export type WithPreviousFocus = Element & { [PREVIOUS_FOCUS]?: Element | null }

/**
 * An invisible modal dialog. While the canvas itself is full screen, or the game shows a modal dialog, the rest of the
 * page is inert, and only a newer modal dialog can take the focus.
 */
export function showModalHost(content: readonly Element[]): Element {
  const host = document.createElement('div')
  host.toggleAttribute(OWN_ATTRIBUTE)
  const dialog = document.createElement('dialog')
  // The shadow root keeps the game's styles for dialogs away.
  const root = host.attachShadow({ mode: 'open' })
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(':host{display:contents}dialog,::backdrop{opacity:0;pointer-events:none}')
  root.adoptedStyleSheets = [sheet]
  root.append(dialog)
  dialog.append(...content)
  document.body.append(host)
  dialog.showModal()
  return host
}
