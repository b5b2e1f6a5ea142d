import type { Material, Mesh, Object3D } from 'three'
import { preparePick } from '../../../engine/devtools/canvas-pick.ts'
import { overlayLink } from '../../../engine/devtools/current.ts'
import { isClear } from '../../../engine/devtools/on-screen.ts'
import { nextTask } from '../../../engine/time/real-time.ts'
import type { DrawCall, FramePlayer, RendererBackend } from '../../backends/backend.ts'
import type { Obstacle, Shade, Views, Visibility } from '../../backends/visibility.ts'
import type { FrameTracker } from '../../frame/frame-tracker.ts'
import { latestRecording } from '../../frame/latest-recording.ts'
import { fullscreenMaterial } from '../../frame/pass-names.ts'
import { hasPixels } from '../../paint/has-pixels.ts'

type Objects = ReadonlySet<Object3D>

/** Whether a draw call can put the object's own colour anywhere. Shadows and depth passes use other materials. */
function paints({ object, material }: DrawCall): boolean {
  const own: Material[] = [(object as Mesh).material].flat()
  return own.includes(material) && material.colorWrite && !isClear(material)
}

/** Asks the GPU about the game's latest frame, with the scene as it is now. Call `prepare` first, and then ask at once. */
export class GpuJudge {
  readonly #backend: RendererBackend
  readonly #frames: FrameTracker
  readonly #visibility: Visibility
  #player: FramePlayer | null = null

  constructor(backend: RendererBackend, frames: FrameTracker, visibility: Visibility) {
    this.#backend = backend
    this.#frames = frames
    this.#visibility = visibility
  }

  /** Why the GPU cannot be asked, or ''. */
  get problem(): string {
    const { status, canvas } = this.#backend
    if (status !== 'ready') return status === 'lost' ? 'the context is lost' : 'an XR session is running'
    if (!this.#frames.views.main) return 'the game has not drawn yet'
    if (!hasPixels(canvas)) return 'the canvas has no pixels'
    return this.#frames.drawing ? 'the game is in the middle of a frame' : ''
  }

  async prepare(): Promise<void> {
    this.#player ??= await this.#backend.recorder.loadPlayer()
    await preparePick()
    await this.#visibility.prepare()
    // That may have ended inside an animation frame, before the game has drawn it.
    await nextTask()
  }

  showing(objects: Objects): number {
    return this.#ask((views) => this.#visibility.showing(views, objects))
  }

  shade(objects: Objects): Shade | null {
    return this.#ask((views) => this.#visibility.shade(views, objects))
  }

  obstacle(objects: Objects): Obstacle | null {
    return this.#ask((views) => this.#visibility.obstacle(views, objects))
  }

  /**
   * How many pixels of the finished frame change without the objects, through mirrors, glass and effects too. Null if
   * none does, but the frame cannot be drawn again well enough to be sure.
   */
  pixelsChanged(objects: Objects): number | null {
    const player = this.#player!
    const recording = latestRecording(this.#frames, player, this.#frames.views.main!.camera)
    if (!recording || player.reach(recording) === 'none') return null
    let skipped = 0
    const onDraw = (draw: DrawCall): 'skip' | void => {
      if (!objects.has(draw.object) || !paints(draw)) return
      skipped++
      return 'skip'
    }
    const pictures: Uint32Array[] = []
    const take = (options = {}): void => {
      player.play(recording, options)
      pictures.push(player.readCanvas())
    }
    overlayLink()!.aside(() => {
      take({ onDraw })
      if (skipped === 0) return
      // Two whole frames show which pixels change by themselves. They also leave the game's targets as they were.
      take()
      take()
    })
    const [without, whole = without, again = without] = pictures
    let changed = 0
    let steady = player.reach(recording) === 'all' || skipped === 0
    for (let i = 0; i < whole.length; i++) {
      if (whole[i] !== again[i]) steady = false
      else if (whole[i] !== without[i]) changed++
    }
    return changed > 0 || steady ? changed : null
  }

  get #views(): Views {
    const { held, views } = this.#frames
    return {
      recording: held.recording,
      main: views.main!,
      isEffect: (scene, camera) => fullscreenMaterial(scene, camera) !== null,
    }
  }

  #ask<T>(question: (views: Views) => T): T {
    let answer!: T
    this.#frames.aside(() => {
      answer = question(this.#views)
    })
    return answer
  }
}
