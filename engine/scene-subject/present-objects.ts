import type { Object3D } from 'three'
import { type ObjectMoment, presentState } from './object-view.ts'

function isUnder(object: Object3D, roots: ReadonlySet<Object3D>): boolean {
  let up: Object3D | null = object
  while (up && !roots.has(up)) up = up.parent
  return up !== null
}

/** Each root and all that it holds, in the order of the tree. */
function listObjects(roots: ReadonlySet<Object3D>): Object3D[] {
  const listed: Object3D[] = []
  const waiting = [...roots].reverse()
  while (waiting.length > 0) {
    const object = waiting.pop()!
    const { children } = object
    listed.push(object)
    for (let i = children.length - 1; i >= 0; i--) waiting.push(children[i])
  }
  return listed
}

/** The objects under some roots as they are now. A root that lies inside another counts once. */
export function presentObjects(given: readonly (Object3D | undefined)[]): ObjectMoment {
  const all = new Set(given.filter((root) => root !== undefined))
  const roots = new Set([...all].filter(({ parent }) => !parent || !isUnder(parent, all)))
  return {
    present: true,
    objects: () => listObjects(roots),
    stateOf: (object) => (isUnder(object, roots) ? presentState(object) : undefined),
  }
}
