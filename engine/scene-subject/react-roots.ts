const KEY = /* @__PURE__ */ Symbol.for('wirehud.reactRoots')

/**
 * React's root for each container that React's devtools hook has reported. R3F's container is its store. The copies of
 * wirehud in a page share the map.
 */
export function reactRoots(): WeakMap<object, unknown> {
  const page = globalThis as { [KEY]?: WeakMap<object, unknown> }
  page[KEY] ??= new WeakMap()
  return page[KEY]
}
