import type { Object3D } from 'three'
import { copyValue } from '../base/copy-value.ts'
import type { Game } from './game.ts'

/** The three.js objects that the game's own code has put in traits or given to `setObject`. Components restore their own. */
function heldObjects(game: Game): Set<Object3D> {
  const objects = new Set<Object3D>()
  if (game.hasComponents) return objects
  const collect = (_: string, handle: object): void => {
    if ('isObject3D' in handle) objects.add(handle as Object3D)
  }
  for (const { handle, columns } of game.capture().tables.values()) if (handle) copyValue(columns, collect)
  for (const { object } of game.views.objects.values()) objects.add(object)
  return objects
}

/**
 * A scene function that runs again makes its meshes again. Returns a function that runs `restore`, takes the new ones
 * out of the three.js scene, and puts the present ones back where they were.
 */
export function saveObjects(game: Game): (restore: () => void) => void {
  const parents = new Map([...heldObjects(game)].map((object) => [object, object.parent]))
  const views = new Map(game.views.objects)
  return (restore) => {
    const made = [...heldObjects(game)].filter((object) => !parents.has(object))
    restore()
    if (game.hasComponents) {
      for (const [id, { object }] of game.views.objects) object.visible = views.get(id)?.object.visible ?? true
      return
    }
    for (const object of made) object.removeFromParent()
    for (const [object, parent] of parents) {
      if (!parent) object.removeFromParent()
      else if (object.parent !== parent) parent.add(object)
    }
    game.views.objects.clear()
    for (const [id, view] of views) game.views.objects.set(id, view)
    game.views.keepPoses()
  }
}
