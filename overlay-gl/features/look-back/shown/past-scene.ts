import type { Object3D, Scene } from 'three'
import type { DetailValues } from '../kept/details.ts'
import { type KeptScene, type KeptState, topOf } from '../kept/kept-scene.ts'
import type { Staging } from '../kept/recording.ts'
import { keepPlaces } from './live-places.ts'
import { keepDerived, replace, showDetails, type Undos } from './past-details.ts'
import { canBeDrawnAgain, type Revived } from './revived.ts'

const SCENE_KEYS = ['background', 'environment', 'fog'] as const

interface PastObject {
  readonly object: Object3D
  readonly state: KeptState
  readonly children: Object3D[]
  readonly details: DetailValues | undefined
}

function showPlace({ object, state, children }: PastObject): void {
  object.parent = state.parent
  object.children = children
  object.visible = state.visible
  object.layers.mask = state.layers
  object.position.fromArray(state.position)
  object.scale.fromArray(state.scale)
  const { x, y, z, w } = object.quaternion
  const [pastX, pastY, pastZ, pastW] = state.quaternion
  if (x !== pastX || y !== pastY || z !== pastZ || w !== pastW) object.quaternion.set(pastX, pastY, pastZ, pastW)
  if (!state.matrix) return object.updateMatrix()
  object.matrix.fromArray(state.matrix)
  object.matrixAutoUpdate = false
}

function objectsUnder(roots: readonly Object3D[]): Set<Object3D> {
  const objects = new Set(roots)
  for (const object of objects) for (const child of object.children) objects.add(child)
  return objects
}

/** One recorded frame, which can take the place of the live scene for a moment. It sends no events. */
export class PastScene {
  readonly #past: readonly PastObject[]
  readonly #roots: readonly Object3D[]
  readonly #staging: Staging
  readonly #revived: Revived

  /** It copies the frame that the journal is at. */
  constructor(kept: KeptScene, roots: readonly Object3D[], staging: Staging, revived: Revived) {
    this.#past = kept.objectsUnder(roots).map((object) => ({
      object,
      state: kept.stateOf(object)!,
      children: kept.childrenOf(object),
      details: kept.detailsOf(object),
    }))
    this.#roots = roots
    this.#staging = staging
    this.#revived = revived
  }

  /** Runs `work` with the past in place. `present` is what the held frame draws. */
  during<Result>(present: Staging, work: () => Result): Result {
    const live = objectsUnder(present.used.map(topOf))
    const gone = this.#past.map(({ object }) => object).filter((object) => !live.has(object))
    const all = [...live, ...gone]
    const undos: Undos = [keepPlaces(all), this.#revived.watch(gone)]
    try {
      for (const object of all) keepDerived(object, undos)
      for (const past of this.#past) {
        if (past.details) showDetails(past.object, past.details, undos)
        showPlace(past)
      }
      for (const object of gone) if (!canBeDrawnAgain(object)) object.layers.mask = 0
      for (const root of this.#roots) root.updateMatrixWorld(true)
      this.#matchScenes(present, undos)
      return work()
    } finally {
      for (const undo of undos.reverse()) undo()
    }
  }

  /** The held frame draws the present scenes. One that was not drawn then is emptied, or given the main scene of then. */
  #matchScenes(present: Staging, undos: Undos): void {
    const { scene, used } = this.#staging
    for (const each of present.scenes) if (!used.includes(each)) each.children = []
    if (present.used.includes(scene) || topOf(present.scene) === topOf(scene)) return
    const stage = present.scene as Scene
    stage.children = [scene]
    if (stage.isScene && 'isScene' in scene)
      for (const key of SCENE_KEYS) replace(stage, key, (scene as Scene)[key], undos)
  }
}
