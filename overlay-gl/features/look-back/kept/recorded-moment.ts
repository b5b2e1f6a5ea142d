import type { Object3D } from 'three'
import type { SceneMoment } from '../../../../engine/scene-subject/moment.ts'
import type { RecordedFrame, Recording } from './recording.ts'

/** The list that was made last. Frames share one until an object comes or goes, so that a search by name is made once. */
const lastLists = new WeakMap<Recording, { readonly frame: RecordedFrame; readonly objects: Object3D[] }>()

function haveSameObjects(a: RecordedFrame, b: RecordedFrame): boolean {
  const { scenes, camera } = a.staging
  if (a.arrangement !== b.arrangement || camera !== b.staging.camera) return false
  return scenes.length === b.staging.scenes.length && scenes.every((scene, i) => scene === b.staging.scenes[i])
}

/** What the frame's scenes held, and its main camera. */
export function objectsOf(recording: Recording, frame: RecordedFrame): readonly Object3D[] {
  const last = lastLists.get(recording)
  if (last && haveSameObjects(last.frame, frame)) return last.objects
  const scene = recording.sceneAt(frame)
  const { scenes, camera } = frame.staging
  const isInside = (object: Object3D): boolean => {
    let up = scene.stateOf(object)?.parent
    while (up && !scenes.includes(up)) up = scene.stateOf(up)?.parent
    return Boolean(up)
  }
  const objects = scene.objectsUnder([...scenes, camera].filter((object) => !isInside(object)))
  lastLists.set(recording, { frame, objects })
  return objects
}

export function momentOf(recording: Recording, frame: RecordedFrame): SceneMoment {
  const { tick, time, dt, values } = frame
  return {
    present: false,
    tick,
    time,
    dt,
    values,
    objects: () => objectsOf(recording, frame),
    stateOf: (object) => recording.sceneAt(frame).stateOf(object),
  }
}
