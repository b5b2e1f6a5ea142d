import type { Camera, Material, Object3D, WebGLRenderer } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { isBackground, isThrough, picturesShown, ViewCalls } from '../../modes/view-calls.ts'
import type { DebugMode, FrameView, FrameViews, ViewModes } from '../../view-modes.ts'
import { type DrawHooks, sampledBy } from './draws.ts'
import { ModeDrawer } from './mode-drawer.ts'
import { ModeReplay } from './mode-replay.ts'
import { Sheets } from './sheets.ts'

export class WebGLViewModes implements ViewModes {
  readonly #renderer: WebGLRenderer
  readonly #hooks: DrawHooks
  readonly #pass: { painting: boolean }
  #parts: { readonly drawer: ModeDrawer; readonly sheets: Sheets } | null = null

  constructor(renderer: WebGLRenderer, hooks: DrawHooks, pass: { painting: boolean }) {
    this.#renderer = renderer
    this.#hooks = hooks
    this.#pass = pass
  }

  draw(mode: DebugMode, frame: FrameViews, play: () => void): ReadonlySet<Material> {
    const renderer = this.#renderer
    if (this.#parts?.drawer.mode !== mode) this.release()
    this.#parts ??= {
      drawer: new ModeDrawer(renderer, mode, this.#pass),
      sheets: new Sheets(renderer, this.#pass, mode === 'overdraw'),
    }
    const replay = new ModeReplay(renderer, this.#parts.drawer, this.#parts.sheets, frame)
    // Draw calls are wrapped only while there is a hook.
    const unhook = this.#hooks.onDraw(() => {})
    try {
      replay.run(this.#hooks, play)
    } finally {
      unhook()
    }
    return replay.failed
  }

  drawOnly(objects: ReadonlySet<Object3D>, frame: FrameViews, play: () => void): void {
    const renderer = this.#renderer
    const views = new ViewCalls(frame)
    let nesting = 0
    /** The outermost render call, if the player looks through its camera. */
    let seen: { view: FrameView; camera: Camera } | null = null
    const undos = [
      wrapMethod(renderer, 'render', (render) => (scene, camera) => {
        if (nesting === 0) {
          const view = views.next(scene, camera, renderer.getRenderTarget())
          seen = view && view.role !== 'texture' ? { view, camera } : null
        }
        nesting++
        try {
          render(scene, camera)
        } finally {
          nesting--
        }
      }),
      this.#hooks.onDraw(({ object, material, camera }) => {
        if (!seen || !isThrough(camera, seen.camera) || objects.has(object) || isBackground(object, material))
          return undefined
        return picturesShown(frame, seen.view, camera, () => sampledBy(material)).length > 0 ? undefined : 'skip'
      }),
    ]
    try {
      play()
    } finally {
      for (const undo of undos.reverse()) undo()
    }
  }

  release(): void {
    this.#parts?.drawer.dispose()
    this.#parts?.sheets.dispose()
    this.#parts = null
  }
}
