import type { Camera } from 'three'
import { hasAttachedSubject, overlayFlies, subjectIfAny } from '../../../engine/devtools/current.ts'
import { cameraProblem, type DebugCamera, lendDebugCamera } from '../../../engine/devtools/debug-camera.ts'
import { set } from '../../../engine/devtools/state.ts'
import { labelOf, rowWithId } from '../../../engine/devtools/tree-rows.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import { type LensNeeds, TriedLens } from '../../frame/tried-lens.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import type { CanvasAccess } from '../../input/canvas-access.ts'
import type { Feature } from '../feature.ts'
import { FlyingCamera } from './flying-camera.ts'
import { frozenCulling } from './frozen-culling.ts'
import { drawFrustums } from './frustums.ts'
import { Pilot, speedFor } from './pilot.ts'

const FLYING = 'free camera: WASD, Q, E, Shift and a drag fly it. Escape or freecam off ends it'
const FROZEN = 'culling is frozen. To end it, type: culling follow'

export interface CameraNeeds extends LensNeeds {
  readonly draw: Pen
  readonly notices: Notices
  readonly views: ViewPicker
  readonly access: CanvasAccess
  /** The camera has moved, and nothing else has changed. */
  readonly moved: () => void
}

/** Shows the game through a camera of the overlay's while the store has it free or focused, and freezes culling. */
class CameraFeature implements Feature, DebugCamera {
  readonly panels = {}
  gaveWay = ''
  readonly #needs: CameraNeeds
  readonly #pilot: Pilot
  readonly #undos: (() => void)[]
  #camera: FlyingCamera | null = null
  #view: TriedLens | null = null
  #frozen: { readonly lens: TriedLens; readonly camera: Camera } | null = null
  #focusedId: string | null = null
  #chosenSpeed: number | undefined
  #sceneSpeed: number | undefined
  #clearsHtml = false
  /** Resolves to why the lens that was added last has been taken off again, or to ''. */
  #trying: Promise<string> | null = null

  constructor(needs: CameraNeeds) {
    this.#needs = needs
    this.#pilot = new Pilot({
      access: needs.access,
      camera: () => this.#camera!,
      speed: () => this.speed,
      otherKeys: () => subjectIfAny()?.camera?.heldKeys ?? [],
      moved: needs.moved,
      leave: () => devtools.getState().setFreeCamera(false),
    })
    const unsubscribe = devtools.subscribe((state, last) => this.#follow(state.editing !== last.editing))
    this.#undos = [unsubscribe, lendDebugCamera(this)]
    this.#follow(false)
  }

  get busy(): boolean {
    return this.#view !== null || this.#frozen !== null
  }

  get showing(): Camera | null {
    const { main } = this.#needs.views
    return main && this.#view?.problem === '' ? this.#camera!.cameraLike(main.camera) : null
  }

  get cullingFrozen(): boolean {
    return this.#frozen !== null
  }

  get speed(): number {
    const { main } = this.#needs.views
    if (main && !(this.#view && this.#sceneSpeed)) this.#sceneSpeed = speedFor(main.scene, main.eye)
    return this.#chosenSpeed ?? subjectIfAny()?.camera?.speed ?? this.#sceneSpeed ?? 1
  }

  set speed(speed: number) {
    this.#chosenSpeed = speed
  }

  lookFrom(eye: Vec3, target: Vec3): void {
    this.#camera?.lookFrom(eye, target)
  }

  freezeCulling(on: boolean): void {
    const { views, notices } = this.#needs
    const problem = on ? cameraProblem(views.main?.camera) : ''
    if (problem) throw new Error(`culling cannot be frozen: ${problem}`)
    this.#frozen?.lens.remove()
    this.#frozen = null
    if (on) {
      const culling = frozenCulling(views.main!.camera)
      const lens = new TriedLens(culling, this.#needs)
      this.#frozen = { lens, camera: culling.culling }
      this.#try(lens, (reason) => {
        if (this.#frozen?.lens === lens) this.freezeCulling(false)
        return `culling cannot be frozen, since ${reason}`
      })
    }
    notices.keep('wirehud.culling', on ? FROZEN : '', 'warning')
  }

  async settled(): Promise<void> {
    const problem = await (this.#trying ?? this.#needs.repaint())
    if (!problem) return
    // The caller reports it.
    this.#showRefusal('')
    throw new Error(problem)
  }

  changed(): void {
    this.#showRefusal('')
    this.#pilot.wake()
  }

  drawShapes(): void {
    const { draw, views } = this.#needs
    if (views.main && this.busy) drawFrustums(draw, views.main, this.#frozen?.camera)
  }

  dispose(): void {
    for (const undo of this.#undos) undo()
    this.#pilot.dispose()
    this.#view?.remove()
    this.#frozen?.lens.remove()
    this.#view = null
    this.#frozen = null
  }

  /** Starts or ends the flight and the focus, to match the store. */
  #follow(editingChanged: boolean): void {
    const { freeCamera, focusedId, editing } = devtools.getState()
    const ownFocus = subjectIfAny()?.camera?.movesOwn ? null : focusedId
    if (!freeCamera) this.gaveWay = ''
    const wanted = (freeCamera || ownFocus !== null) && overlayFlies()
    if (wanted && !this.#view) this.#start()
    if (!wanted) {
      this.#view?.remove()
      this.#view = null
    }
    this.#focusOn(wanted ? ownFocus : null)
    this.#pilot.setFlying(wanted && freeCamera)
    // A game that has lost its pointer lock covers the canvas with a menu, which would take the drags.
    const clearsHtml = this.#pilot.flying && !hasAttachedSubject()
    if (clearsHtml !== this.#clearsHtml || (clearsHtml && editingChanged))
      this.#needs.access.setEditing(editing || clearsHtml)
    this.#clearsHtml = clearsHtml
    this.#needs.notices.keep('wirehud.camera', this.#noticeText(), 'info')
  }

  #start(): void {
    const camera = this.#camera ?? new FlyingCamera()
    camera.startAt(this.#needs.views.main!.camera)
    const lens = new TriedLens({ camera: (gameCamera) => camera.cameraLike(gameCamera) }, this.#needs)
    this.#camera = camera
    this.#sceneSpeed = undefined
    this.#view = lens
    this.#try(lens, (problem) => {
      const { revision, setFreeCamera } = devtools.getState()
      if (this.#view !== lens) return ''
      if (subjectIfAny()?.camera?.movesOwn) {
        this.gaveWay = problem
        // The subject's camera and this feature both follow the store.
        set({ revision: revision + 1 })
        return ''
      }
      setFreeCamera(false)
      return `there is no free camera, since ${problem}`
    })
  }

  #focusOn(id: string | null): void {
    if (id === this.#focusedId) return
    this.#focusedId = id
    const object = id === null ? undefined : subjectIfAny()?.objectOf(id)
    if (object) this.#camera!.focus(object, this.#needs.views.main!.camera)
    else this.#camera?.unfocus()
  }

  #noticeText(): string {
    if (this.#pilot.flying) return FLYING
    const row = this.#focusedId === null ? undefined : rowWithId(this.#focusedId)
    return row ? `looking at ${labelOf(row.node)}. unfocus ends it` : ''
  }

  /** Calls `takeBack` if the game's frames cannot be shown through a new lens. It returns the refusal, or ''. */
  #try(lens: TriedLens, takeBack: (problem: string) => string): void {
    const trying = lens.tried.then((problem) => {
      if (this.#trying === trying) this.#trying = null
      const refusal = problem && takeBack(problem)
      this.#showRefusal(refusal)
      return refusal
    })
    this.#trying = trying
  }

  #showRefusal(text: string): void {
    this.#needs.notices.keep('wirehud.camera.refused', text, 'error')
  }
}

export function addCamera(needs: CameraNeeds): Feature {
  return new CameraFeature(needs)
}
