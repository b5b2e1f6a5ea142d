import type { Matrix4, Object3D } from 'three'
import type { Holder, Override } from './scene-values.ts'

export const overridesOf = (holder: object, values: Holder): Omit<Override, 'endValue'>[] =>
  Object.entries(values).map(([key, value]) => ({ holder: holder as Holder, key, value }))

/** Runs `work` with one call's own values in place, and puts the present ones back. */
export function withOverrides(overrides: readonly Omit<Override, 'endValue'>[], work: () => void): void {
  const present = overrides.map(({ holder, key }) => holder[key])
  // A property may have only a getter, which `Reflect.set` passes over.
  for (const { holder, key, value } of overrides) Reflect.set(holder, key, value)
  try {
    work()
  } finally {
    overrides.forEach(({ holder, key }, i) => Reflect.set(holder, key, present[i]))
  }
}

/**
 * Leaves out the overrides that hide an edit. A value that all of a scene's calls share is no pass's own: the game only
 * changed it after drawing. `calls` holds the overrides of each of those calls.
 */
export function withoutEdited(overrides: readonly Override[], calls: readonly (readonly Override[])[]): Override[] {
  return overrides.filter(({ holder, key, value, endValue }) => {
    if (Object.is(holder[key], endValue)) return true
    const isSame = (other: Override): boolean => other.holder === holder && other.key === key && other.value === value
    return !calls.every((call) => call.some(isSame))
  })
}

/** Rendering writes an overridden place into the matrices of the object and its descendants. Returns the undo. */
export function keepMatrices(scene: Object3D, overrides: readonly Override[]): () => void {
  const holders = new Set<unknown>(overrides.map(({ holder }) => holder))
  const moved = new Set<Object3D | null>()
  const kept = new Map<Matrix4, Matrix4>()
  if (holders.size > 0) {
    scene.traverse((object) => {
      const { parent, position, quaternion, scale, matrix, matrixWorld } = object
      if (!moved.has(parent) && ![position, quaternion, scale, matrix.elements].some((part) => holders.has(part)))
        return
      moved.add(object)
      for (const each of [matrix, matrixWorld]) kept.set(each, each.clone())
    })
  }
  return () => {
    for (const [matrix, copy] of kept) matrix.copy(copy)
  }
}
