import type { Object3D } from 'three'
import { WINDOW_FRAMES } from '../profiling/frame-history.ts'
import { splitFrames, type SplitPart } from '../profiling/frame-split.ts'
import type { SampleRing } from '../profiling/sample-ring.ts'
import { realNow } from '../time/real-time.ts'
import { overlayLink, stage, subjectIfAny } from './current.ts'
import { setHidden } from './hidden-objects.ts'
import { type Outline, outlineOf } from './on-screen.ts'
import { publish } from './publish.ts'
import type { ScreenRect } from './stage.ts'
import { get, set } from './state.ts'

const SPLIT_REFRESH_MS = 500
const NO_SPLIT: readonly SplitPart[] = []
let split = { ms: -Infinity, lines: NO_SPLIT }

/** Each part of the frame, then `cpu`, `gpu` or `inferred gpu`, and `frame`. A line with no sample is left out. */
export function readSplit(): readonly SplitPart[] {
  const history = overlayLink()?.history
  if (!history?.count) return NO_SPLIT
  if (realNow() - split.ms < SPLIT_REFRESH_MS) return split.lines
  const { cpuMs, gpuMs, frameLessCpuMs, frameMs, gpuProblem } = history
  const wholes: [string, SampleRing][] = [
    ['cpu', cpuMs],
    gpuProblem ? ['inferred gpu', frameLessCpuMs] : ['gpu', gpuMs],
    ['frame', frameMs],
  ]
  const lines = wholes
    .filter(([, ring]) => ring.length > 0)
    .map(([name, ring]) => ({
      name,
      within: null,
      meanMs: ring.mean(WINDOW_FRAMES),
      worstMs: ring.worst(WINDOW_FRAMES),
    }))
  split = { ms: realNow(), lines: [...splitFrames(history.log), ...lines] }
  return split.lines
}

/** What this frame has measured. A large group takes milliseconds, so its box and its rect share one pass over it. */
let outlines = new WeakMap<Object3D, Outline>()

/** The world box of an object as the latest frame drew it, and where that is on the screen. */
export function outlineInFrame(object: Object3D): Outline {
  let outline = outlines.get(object)
  if (!outline) {
    // Without an overlay, `frameDrawn` is called before the render.
    const link = overlayLink()
    outline = outlineOf(object, stage(), link !== null, link?.golden ?? false)
    outlines.set(object, outline)
    // A held game draws no next frame by itself.
    if (!outline.box) queueMicrotask(() => link?.changed())
  }
  return outline
}

function writeScreenRects(): void {
  const { hoveredId, selectedId, screenRects } = get()
  const rects: Record<string, ScreenRect> = {}
  for (const id of [hoveredId, selectedId]) {
    const object = id === null ? undefined : subjectIfAny()?.objectOf(id)
    const rect = object && outlineInFrame(object).rect
    if (rect) rects[id!] = rect
  }
  if (JSON.stringify(rects) !== JSON.stringify(screenRects)) set({ screenRects: rects }, true)
}

/** Call on each frame, once the objects and the camera are in place. */
export function frameDrawn(): void {
  const { editing, hiddenIds, frameTiming, revision } = get()
  outlines = new WeakMap()
  // Hidden nodes are kept hidden: a model that loads late, or a game that sets `visible` itself, would show them again.
  for (const id of hiddenIds) {
    const object = subjectIfAny()?.objectOf(id)
    if (object) setHidden(object, true)
  }
  if (frameTiming) {
    overlayLink()?.wantGpuTime()
    if (split.lines !== readSplit()) set({ revision: revision + 1 }, true)
  }
  publish(true)
  if (editing) writeScreenRects()
}
