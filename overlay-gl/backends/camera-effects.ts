// Rendering changes a scene by where the camera is: three switches levels of detail, and callbacks turn billboards or aim
// mirrors. A render through a camera that is not the game's must leave none of that behind.
import type { BatchedMesh, Camera, LOD, Mesh, Object3D } from 'three'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { SceneValues } from './scene-values.ts'

const LOD_KEYS = ['autoUpdate', '_currentLevel', '_transitionProgress']

interface Found {
  readonly lods: LOD[]
  readonly batches: BatchedMesh[]
  hasCallbacks: boolean
}

/** The prototype with three's own empty callbacks, in whichever copy of three made the object. */
function baseOf(object: Object3D): Object3D {
  let base = object
  while ('onBeforeRender' in Object.getPrototypeOf(base)) base = Object.getPrototypeOf(base)
  return base
}

function survey(scene: Object3D): Found {
  const found: Found = { lods: [], batches: [], hasCallbacks: false }
  const base = baseOf(scene)
  const pending = [scene]
  for (let object = pending.pop(); object; object = pending.pop()) {
    const { isLOD, isBatchedMesh, material } = object as Partial<LOD & BatchedMesh> & Pick<Mesh, 'material'>
    if (isLOD) found.lods.push(object as LOD)
    if (isBatchedMesh) found.batches.push(object as BatchedMesh)
    found.hasCallbacks ||=
      object.onBeforeRender !== base.onBeforeRender ||
      object.onAfterRender !== base.onAfterRender ||
      (Boolean(material) && Object.hasOwn(material, 'onBeforeRender'))
    const { children } = object
    // A hidden level may be the one that the other camera shows.
    for (let i = 0; i < children.length; i++) if (isLOD || children[i].visible) pending.push(children[i])
  }
  return found
}

function cullBatchBy(batch: BatchedMesh, culling: Camera): () => void {
  return wrapMethod(batch, 'onBeforeRender', (prepare) => (renderer, scene, camera, ...rest) => {
    // In older releases a batch prepares its shadow through the same method, with no scene.
    prepare(renderer, scene, scene ? culling : camera, ...rest)
  })
}

/** Call before the render, and the result after it. With `culling`, that camera chooses levels and batched instances. */
export function keepCameraEffects(scene: Object3D, culling: Camera | undefined): () => void {
  const { lods, batches, hasCallbacks } = survey(scene)
  const values = new SceneValues()
  if (hasCallbacks) values.addScene(scene, Infinity)
  for (const lod of lods) {
    for (const key of LOD_KEYS) values.add(lod, key)
    for (const { object } of lod.levels) values.add(object, 'visible')
    if (!culling || !lod.autoUpdate) continue
    lod.update(culling)
    lod.autoUpdate = false
  }
  const undos = culling ? batches.map((batch) => cullBatchBy(batch, culling)) : []
  return () => {
    for (const undo of undos) undo()
    // A texture or a geometry that a callback has put in place stays, since the callback may make it only once.
    const changed = values.changed().filter(({ value }) => typeof value === 'number' || typeof value === 'boolean')
    for (const { holder, key, value } of changed) Reflect.set(holder, key, value)
    if (hasCallbacks && changed.length > 0 && scene.matrixWorldAutoUpdate) scene.updateMatrixWorld()
  }
}
