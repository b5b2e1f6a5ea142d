import type { Mesh, Object3D } from 'three'
import type { SceneChange } from '../../../../engine/devtools/look-back.ts'
import {
  CAMERA_KEYS,
  COLOR_KEYS,
  type DetailValues,
  INSTANCE_PARTS,
  type InstancePart,
  LIGHT_KEYS,
  type ListName,
} from './details.ts'
import type { KeptState } from './kept-scene.ts'
import { objectsOf } from './recorded-moment.ts'
import type { RecordedFrame, Recording } from './recording.ts'

const MAX_LISTED = 200
const AXES = ['x', 'y', 'z', 'w']
/** Working a rotation and a scale out from a matrix is only this exact. */
const ROUNDING = 1e-9
const NO_BYTES = new ArrayBuffer(0)

export interface SceneChanges {
  readonly list: SceneChange[]
  count: number
}

interface Still extends KeptState {
  readonly details: DetailValues | undefined
}

type Report = (field: string, before: unknown, after: unknown) => void

function stillsOf(recording: Recording, frame: RecordedFrame): Map<Object3D, Still> {
  const scene = recording.sceneAt(frame)
  return new Map(
    objectsOf(recording, frame).map((object) => [
      object,
      { ...scene.stateOf(object)!, details: scene.detailsOf(object) },
    ]),
  )
}

function comparePlaces(before: Still, after: Still, report: Report): void {
  const slack = before.matrix || after.matrix ? ROUNDING : 0
  // A quaternion and its opposite are one rotation, and a matrix gives either.
  const dot = before.quaternion.reduce((sum, value, i) => sum + value * after.quaternion[i], 0)
  for (const part of ['position', 'quaternion', 'scale'] as const) {
    const sign = part === 'quaternion' && slack > 0 && dot < 0 ? -1 : 1
    before[part].forEach((value, i) => {
      if (!(Math.abs(value - sign * after[part][i]) <= slack)) report(`${part}.${AXES[i]}`, value, after[part][i])
    })
  }
}

function compareLists(object: Object3D, before: DetailValues, after: DetailValues, report: Report): void {
  const morphs = Object.entries((object as Mesh).morphTargetDictionary ?? {})
  const fields: Partial<Record<ListName, (i: number) => string>> = {
    camera: (i) => CAMERA_KEYS[i],
    light: (i) => LIGHT_KEYS[i],
    color: (i) => `color.${COLOR_KEYS[i]}`,
    morphs: (i) => `morphs.${morphs.find(([, index]) => index === i)?.[0] ?? i}`,
    count: () => 'count',
    matrixWorld: (i) => `matrixWorld[${i}]`,
    batchVisibility: (i) => `instance${i}.state`,
  }
  for (const [name, fieldOf] of Object.entries(fields)) {
    const earlier = before.lists[name as ListName]
    after.lists[name as ListName]?.forEach((value, i) => {
      if (earlier && !Object.is(earlier[i], value)) report(fieldOf(i), earlier[i], value)
    })
  }
}

function compareInstances(object: Object3D, before: DetailValues, after: DetailValues, report: Report): void {
  const colorSize = 'isBatchedMesh' in object ? 4 : 3
  const fields: Record<InstancePart, (i: number) => string> = {
    matrices: (i) => `instance${Math.floor(i / 16)}.${matrixField(i % 16)}`,
    colors: (i) => `instance${Math.floor(i / colorSize)}.color.${'rgba'[i % colorSize]}`,
  }
  for (const part of INSTANCE_PARTS) {
    const earlier = new Float32Array(before.instances[part]?.buffer ?? NO_BYTES)
    const later = new Float32Array(after.instances[part]?.buffer ?? NO_BYTES)
    for (let i = 0; i < earlier.length && i < later.length; i++)
      if (!Object.is(earlier[i], later[i])) report(fields[part](i), earlier[i], later[i])
  }
}

function matrixField(element: number): string {
  return element >= 12 && element < 15 ? `position.${AXES[element - 12]}` : `matrix[${element}]`
}

function compareValues(field: string, before: unknown, after: unknown, report: Report): void {
  if (typeof before !== 'object' || typeof after !== 'object' || !before || !after) return report(field, before, after)
  const [earlier, later] = [before, after] as Record<string, unknown>[]
  for (const key of new Set([...Object.keys(earlier), ...Object.keys(later)]))
    compareValues(field ? `${field}.${key}` : key, earlier[key], later[key], report)
}

/** Takes out the pairs of an object that went and one that came which look the same, as when a game has made it anew. */
function pairRemade(before: Map<Object3D, Still>, after: Map<Object3D, Still>): void {
  const looks = ({ type, name }: Object3D, { position, quaternion, scale, visible }: Still): string =>
    JSON.stringify([type, name, visible, [...position, ...quaternion, ...scale].map((value) => value.toFixed(6))])
  const gone = new Map<string, Object3D[]>()
  for (const [object, still] of before) {
    if (after.has(object)) continue
    const key = looks(object, still)
    if (!gone.has(key)) gone.set(key, [])
    gone.get(key)!.push(object)
  }
  for (const [object, still] of after) {
    const twin = before.has(object) ? undefined : gone.get(looks(object, still))?.pop()
    if (!twin) continue
    before.delete(twin)
    after.delete(object)
  }
}

/** Objects that came or went are listed first. With `remade`, one that was replaced by its like is no change. */
export function changesBetween(
  recording: Recording,
  [earlier, later]: readonly [RecordedFrame, RecordedFrame],
  nameOf: (object: Object3D) => string,
  remade = false,
): SceneChanges {
  const changes: SceneChanges = { list: [], count: 0 }
  const add = (
    object: Object3D | null,
    field: string,
    rest: { event: 'added' | 'removed' } | { before: unknown; after: unknown },
  ): void => {
    changes.count++
    if (changes.count > MAX_LISTED) return
    const owner = object ? { id: object.id, row: `o${object.id}`, name: nameOf(object) } : { id: 0, row: '', name: '' }
    changes.list.push({ ...owner, field, ...rest })
  }
  const reportFor = (object: Object3D | null): Report => {
    return (field, before, after) => {
      if (!Object.is(before, after)) add(object, field, { before, after })
    }
  }
  const before = stillsOf(recording, earlier)
  const after = stillsOf(recording, later)
  if (remade) pairRemade(before, after)
  for (const object of after.keys()) if (!before.has(object)) add(object, 'object', { event: 'added' })
  for (const object of before.keys()) if (!after.has(object)) add(object, 'object', { event: 'removed' })
  compareValues('', earlier.values, later.values, reportFor(null))
  for (const [object, now] of after) {
    const then = before.get(object)
    if (!then) continue
    const report = reportFor(object)
    if (then.parent !== now.parent)
      add(object, 'parent', { before: then.parent && nameOf(then.parent), after: now.parent && nameOf(now.parent) })
    report('visible', then.visible, now.visible)
    report('layers', then.layers, now.layers)
    comparePlaces(then, now, report)
    if (!then.details || !now.details) continue
    compareLists(object, then.details, now.details, report)
    compareInstances(object, then.details, now.details, report)
  }
  return changes
}
