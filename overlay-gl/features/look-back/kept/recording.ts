import type { Camera, Object3D } from 'three'
import type { Snapshots } from '../../../../engine/devtools/game-state.ts'
import type { LogLine } from '../../../../engine/log/log-ring.ts'
import { Journal } from './journal.ts'
import { KeptLayers } from './kept-layers.ts'
import type { KeptOutput } from './kept-output.ts'
import { KeptScene } from './kept-scene.ts'

const KEPT_SECONDS = 10
export const MAX_MEGABYTES = 56
/** About what a frame's own objects take in memory. */
const FRAME_BYTES = 1024

/** What a frame drew. */
export interface Staging {
  /** Of the main view. */
  readonly scene: Object3D
  readonly camera: Camera
  /** Those that reach the canvas. */
  readonly scenes: readonly Object3D[]
  /** The scenes and cameras of all its views. */
  readonly used: readonly Object3D[]
}

export type Saved = { readonly by: Snapshots; readonly state: unknown } | { readonly problem: string }

/** What is known of a frame beside its scene. */
export interface FrameFacts {
  readonly staging: Staging
  /** False for a tick of a step that the game did not draw. */
  readonly drawn: boolean
  /** The game's time since the frame before. */
  readonly elapsedSeconds: number
  readonly tick: number
  readonly time: number
  readonly dt: number
  /** On a renderer that keeps a time for shaders. */
  readonly shaderTime: number | undefined
  /** How many compute passes the game had run since the recording began. */
  readonly computes: number
  readonly values: Readonly<Record<string, unknown>>
  readonly lines: readonly LogLine[]
  readonly cpuMs: number
  /** Null without `hud.snapshots`. */
  readonly saved: Saved | null
  /** Its number in the page's own recording, under `?record`. */
  readonly rerunFrame: number
}

export interface RecordedFrame extends FrameFacts {
  /** It rises with each frame. */
  readonly number: number
  readonly seconds: number
  readonly roots: readonly Object3D[]
  /** Frames with the same one have the same objects. */
  readonly arrangement: number
  readonly output: KeptOutput
  readonly bytes: number
  /** It is known once the next frame has begun. */
  frameMs: number
}

/** About what plain data takes in memory. */
function weigh(value: unknown): number {
  if (typeof value === 'string') return 16 + value.length
  if (typeof value !== 'object' || value === null) return 16
  return Object.values(value).reduce((sum: number, part) => sum + weigh(part), 32)
}

/** The last ten seconds of a scene. Frame 0 is the oldest. */
export class Recording {
  readonly frames: RecordedFrame[] = []
  /** Whether the last frame that was dropped went for lack of memory. */
  full = false
  readonly #journal = new Journal()
  readonly #scene = new KeptScene(this.#journal)
  readonly #layers = new KeptLayers(this.#journal)
  readonly #maxBytes: number
  #framesAdded = 0
  #frameBytes = 0

  constructor(maxBytes = MAX_MEGABYTES * 1e6) {
    this.#maxBytes = maxBytes
  }

  get bytes(): number {
    return this.#journal.bytes + this.#frameBytes
  }

  /** The game's time from the oldest frame to the newest. */
  get seconds(): number {
    return this.frames.length === 0 ? 0 : this.frames.at(-1)!.seconds - this.frames[0].seconds
  }

  /** Adds the scene as it is now. Returns whether it differs from the frame before. */
  add(facts: FrameFacts, keepOutput: (layers: KeptLayers) => KeptOutput): boolean {
    const { frames } = this
    const number = ++this.#framesAdded
    this.#journal.begin()
    const roots = this.#scene.record(facts.staging.used, number, frames[0]?.number ?? number, facts.drawn)
    const output = keepOutput(this.#layers)
    const changed = this.#journal.end()
    const seconds = (frames.at(-1)?.seconds ?? 0) + facts.elapsedSeconds
    const bytes = FRAME_BYTES + output.bytes + weigh(facts.values) + weigh(facts.lines)
    const { arrangement } = this.#scene
    frames.push({ ...facts, number, seconds, roots, arrangement, output, bytes, frameMs: NaN })
    this.#frameBytes += bytes
    return changed
  }

  /** Drops the frames that are too old, or that do not fit. The one that showed ten seconds ago stays. */
  trim(): void {
    const { frames } = this
    while (frames.length > 2) {
      const tooOld = frames.at(-1)!.seconds - frames[1].seconds >= KEPT_SECONDS - 1e-6
      if (!tooOld && this.bytes <= this.#maxBytes) return
      this.full = !tooOld
      this.#frameBytes -= frames.shift()!.bytes
      this.#journal.dropOldest()
    }
  }

  dropAfter(frame: RecordedFrame): void {
    const index = this.indexOf(frame)
    for (const { bytes } of this.frames.splice(index + 1)) this.#frameBytes -= bytes
    this.#journal.dropAfter(index)
    this.#scene.forgetNewest()
  }

  /** -1 for a frame that has been dropped. */
  indexOf(frame: RecordedFrame): number {
    const guess = frame.number - this.frames[0].number
    return this.frames[guess] === frame ? guess : this.frames.indexOf(frame)
  }

  /** The scene as of a frame, until the next call. */
  sceneAt(frame: RecordedFrame): KeptScene {
    const index = this.indexOf(frame)
    if (index < 0) throw new Error('that frame is no longer kept')
    this.#journal.moveTo(index)
    return this.#scene
  }
}
