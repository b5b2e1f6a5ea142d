// Puts an object's recorded details in place. Each function adds what puts the present back to `undos`.
import type { Camera, InstancedMesh, LOD, Object3D, PerspectiveCamera, SkinnedMesh } from 'three'
import {
  CAMERA_KEYS,
  type DetailValues,
  INSTANCE_PARTS,
  type InstanceData,
  instanceDataOf,
  LIST_KINDS,
  LIST_NAMES,
  type ListName,
  sameNumbers,
  wordsOf,
} from '../kept/details.ts'

export type Undos = (() => void)[]

export function replace<Holder, Key extends keyof Holder>(
  holder: Holder,
  key: Key,
  value: Holder[Key],
  undos: Undos,
): void {
  const present = holder[key]
  holder[key] = value
  undos.push(() => {
    holder[key] = present
  })
}

function keepNumbers(numbers: number[] | Float32Array, undos: Undos): void {
  const present = numbers.slice()
  undos.push(() => {
    for (let i = 0; i < present.length; i++) numbers[i] = present[i]
  })
}

/** Keeps what three works out for an object as it draws it. */
export function keepDerived(object: Object3D, undos: Undos): void {
  const { isCamera, matrixWorldInverse } = object as Camera
  const { isSkinnedMesh, bindMatrixInverse, skeleton } = object as SkinnedMesh
  if (isCamera) keepNumbers(matrixWorldInverse.elements, undos)
  if (isSkinnedMesh) keepNumbers(bindMatrixInverse.elements, undos)
  if (isSkinnedMesh && skeleton?.boneMatrices) keepNumbers(skeleton.boneMatrices, undos)
  if (!(object as LOD).isLOD) return
  const lod = object as unknown as Record<string, unknown>
  for (const key of ['_currentLevel', '_transitionProgress']) if (key in lod) replace(lod, key, lod[key], undos)
}

/** Has all of it uploaded, also if the game next marks only a part. */
function uploadWhole({ source, array }: InstanceData): void {
  if ('isBufferAttribute' in source) source.updateRanges?.splice(0, Infinity, { start: 0, count: array.length })
  source.needsUpdate = true
}

function showInstances(data: InstanceData, past: Uint32Array, undos: Undos): void {
  const words = wordsOf(data.array).subarray(0, Math.min(data.used, past.length))
  if (words.every((word, i) => word === past[i])) return
  const present = words.slice()
  words.set(past.subarray(0, words.length))
  uploadWhole(data)
  undos.push(() => {
    words.set(present)
    uploadWhole(data)
  })
}

function showList(object: Object3D, name: ListName, past: readonly number[], undos: Undos): void {
  const kind = LIST_KINDS[name]
  const live = kind.read(object)
  if (!live || sameNumbers(live, past)) return
  const present = Array.from(live)
  kind.write(object, past)
  undos.push(() => kind.write(object, present))
}

export function showDetails(object: Object3D, { lists, instances, bounds }: DetailValues, undos: Undos): void {
  const camera = object as PerspectiveCamera
  const mesh = object as InstancedMesh
  const { aspect } = camera
  for (const name of LIST_NAMES) if (lists[name]) showList(object, name, lists[name], undos)
  // The window may have been resized since, and the picture must not be stretched.
  if (camera.isPerspectiveCamera && lists.camera && lists.camera[CAMERA_KEYS.indexOf('aspect')] !== aspect) {
    keepNumbers(camera.projectionMatrix.elements, undos)
    keepNumbers(camera.projectionMatrixInverse.elements, undos)
    camera.projectionMatrix.elements[0] *= camera.aspect / aspect
    camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert()
    camera.aspect = aspect
  }
  if (mesh.boundingSphere === undefined) return
  replace(mesh, 'boundingSphere', bounds?.clone() ?? null, undos)
  if (mesh.isInstancedMesh) replace(mesh, 'count', Math.min(mesh.count, mesh.instanceMatrix.count), undos)
  for (const part of INSTANCE_PARTS) {
    const data = instanceDataOf(object, part)
    if (data && instances[part]) showInstances(data, instances[part], undos)
  }
}
