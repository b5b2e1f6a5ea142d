/** Whether `outer` is `node` or an ancestor of it, also across slots and shadow roots. */
export function holds(outer: EventTarget, node: Node | null): boolean {
  while (node && node !== outer) node = (node as Element).assignedSlot ?? node.parentNode ?? (node as ShadowRoot).host
  return node === outer
}
