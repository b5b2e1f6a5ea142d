import type { Camera, Material, Object3D } from 'three'
import { isBackground } from '../../modes/view-calls.ts'
import { lendRandom } from '../../replay/repeat.ts'
import type { DebugMode, FrameView, FrameViews, ViewModes } from '../../view-modes.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import { ModeDrawer } from './mode-drawer.ts'
import { ModeReplay } from './mode-replay.ts'
import { Sheets } from './sheets.ts'
import { followViews, picturesOn } from './view-calls.ts'

export class WebGPUViewModes implements ViewModes {
  readonly #parts: Parts
  #made: { readonly drawer: ModeDrawer; readonly sheets: Sheets } | null = null

  constructor(parts: Parts) {
    this.#parts = parts
  }

  draw(mode: DebugMode, frame: FrameViews, play: () => void): ReadonlySet<Material> {
    const parts = this.#parts
    if (this.#made?.drawer.mode !== mode) this.release()
    const giveBack = lendRandom()
    try {
      this.#made ??= { drawer: new ModeDrawer(parts, mode), sheets: new Sheets(parts, mode === 'overdraw') }
      const { drawer, sheets } = this.#made
      const replay = new ModeReplay(parts, drawer, sheets, frame)
      replay.run(play)
      return replay.failed
    } finally {
      giveBack()
      this.#made?.sheets.frameEnded()
      this.#made?.drawer.frameEnded()
    }
  }

  drawOnly(objects: ReadonlySet<Object3D>, frame: FrameViews, play: () => void): void {
    const { renderer, hooks } = this.#parts
    /** The render call under way, if the player looks through its camera. */
    let seen: { view: FrameView; camera: Camera } | null = null
    const unfollow = followViews(renderer, frame, ({ view, camera, render }) => {
      seen = view && view.role !== 'texture' ? { view, camera } : null
      try {
        return render()
      } finally {
        seen = null
      }
    })
    const untap = hooks.tap((draw, { object, material, camera }, renderObject) => {
      const stays = objects.has(object) || isBackground(object, material)
      if (seen?.camera !== camera || stays || picturesOn(frame, seen.view, renderObject).length > 0) draw()
    })
    try {
      play()
    } finally {
      untap()
      unfollow()
    }
  }

  release(): void {
    asOwnWork(this.#parts, () => {
      this.#made?.drawer.dispose()
      this.#made?.sheets.dispose()
    })
    this.#made = null
  }
}
