import type { Camera, Object3D } from 'three'
import type { CameraSwap } from '../backends/backend.ts'
import { standsFor } from '../paint/view.ts'

/** Changes how frames are shown. The game draws its own frame first, which is then drawn again through every lens. */
export interface Lens {
  /** Takes the place of the main view's camera, with that camera's layers. A function is asked before each render call. */
  readonly camera?: Camera | ((gameCamera: Camera) => Camera)
  /** The main camera of a past frame, if that was another. It draws unless a lens has a `camera`, which then copies it. */
  readonly pastCamera?: Camera
  /** Chooses the main view's levels of detail and the instances of its batched meshes. */
  readonly culling?: Camera
  /** Whether it goes around the other lenses, so that its draw hooks come before theirs. */
  readonly outermost?: boolean
  /** Leaves an object out of the main view and of picks. It still casts its shadow, and shows in mirrors. */
  readonly hides?: (object: Object3D) => boolean
  /** Runs the replay, with whatever must come before and after it. */
  around?(play: () => void): void
  /** For a lens that shows another state of the scene: runs work that reads the scene, such as a pick, in that state. */
  readonly withScene?: <Result>(work: () => Result) => Result
  /** A frame has been shown through it, or could not be for this reason. */
  shown?(problem: string): void
}

/** What some lenses do to the main view. Each part is undefined where they leave it alone. */
export interface LensView {
  /** `used` says whether any render call has asked for the other camera. */
  readonly cameras?: CameraSwap & { used: boolean }
  readonly hides?: ((object: Object3D, camera: Camera) => boolean) | undefined
}

export function playThrough([lens, ...inner]: readonly Lens[], play: () => void): void {
  if (!lens) play()
  else if (lens.around) lens.around(() => playThrough(inner, play))
  else playThrough(inner, play)
}

export function withSceneOf<Result>(lenses: readonly Lens[], work: () => Result): Result {
  const lens = lenses.find(({ withScene }) => withScene)
  return lens ? lens.withScene!(work) : work()
}

export function viewThrough(lenses: readonly Lens[], gameCamera: Camera | undefined): LensView {
  const past = lenses.find((lens) => lens.pastCamera)?.pastCamera
  const other = lenses.find((lens) => lens.camera)?.camera ?? past
  const culling = lenses.find((lens) => lens.culling)?.culling
  const hiding = lenses.filter((lens) => lens.hides)
  if (!gameCamera) return {}
  let drawing = gameCamera
  const cameras = {
    from: gameCamera,
    culling,
    used: false,
    to(): Camera {
      drawing = typeof other === 'function' ? other(past ?? gameCamera) : (other ?? gameCamera)
      standsFor.set(drawing, gameCamera)
      cameras.used = true
      return drawing
    },
  }
  const hides = (object: Object3D, camera: Camera): boolean =>
    camera === drawing && hiding.some((lens) => lens.hides!(object))
  return {
    ...((other ?? culling) && { cameras }),
    hides: hiding.length > 0 ? hides : undefined,
  }
}
