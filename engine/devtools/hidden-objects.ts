import type { Object3D } from 'three'

/** For each object that `hide` has hidden, what its `visible` would otherwise be. */
const hidden = /* @__PURE__ */ new WeakMap<Object3D, boolean>()

/** An object's `visible`, as it would be without `hide`. */
export const ownVisible = (object: Object3D): boolean => object.visible || (hidden.get(object) ?? object.visible)

export function setOwnVisible(object: Object3D, visible: boolean): void {
  if (hidden.has(object)) hidden.set(object, visible)
  object.visible = hidden.has(object) ? false : visible
}

/** Hides an object, or gives it back the `visible` that the game gave it. */
export function setHidden(object: Object3D, hide: boolean): void {
  const visible = ownVisible(object)
  if (hide) hidden.set(object, visible)
  else hidden.delete(object)
  setOwnVisible(object, visible)
}
