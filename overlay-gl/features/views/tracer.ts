import { Matrix4, type Texture, Vector4 } from 'three'
import type { Pass } from '../../../engine/profiling/frame-data.ts'
import type { ScopeRing } from '../../../engine/profiling/scope-ring.ts'
import type { RenderCall, RendererBackend } from '../../backends/backend.ts'
import { areaOf, type ViewPicker, type ViewTracer } from '../../frame/view-picker.ts'
import { mapBox, View } from '../../paint/view.ts'
import { CallFacts, FEW_DRAWS, watchCall } from './call-watcher.ts'
import { nameApart } from './pass-hints.ts'
import { Call, hasTexture, type Place, placesOnCanvas } from './picture-flow.ts'
import { intersect } from './quad-place.ts'

const MAX_CALLS = 1024
const MAX_REMEMBERED = 4096
/** A quad can move or take another texture with no change to the render calls, so small calls are looked at this often. */
const LOOK_AGAIN_FRAMES = 60
const CLIP_SPACE = new Vector4(-1, -1, 2, 2)
const crop = new Matrix4()
const box = new Vector4()

/** The most that a view has drawn, so that the world stays the world while the player looks at the sky. */
interface Peak {
  draws: number
  solid: boolean
  far: boolean
  /** Whether it has drawn several solid meshes, as a backdrop rarely does. */
  furnished: boolean
  /** Whether it has been laid over a furnished view while looking another way. A sky turns with the world, and a HUD does not. */
  hud: boolean
}

interface Verdict extends Place {
  /** Whether it is a sky behind another view, a weapon or a HUD in front of one, or a screen that shows one. */
  readonly minor: boolean
}

const mix = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 15) ^ value, 0x2c1b3c6d) + 1
const mixBox = (hash: number, { x, y, z, w }: Vector4): number => mix(mix(mix(mix(hash, x), y), z), w)

function remember<Value>(map: Map<number, Value>, key: number, value: Value): Value {
  if (map.size >= MAX_REMEMBERED) map.clear()
  map.set(key, value)
  return value
}

/** Whether the cameras' directions differ by more than 5°. */
function lookApart({ viewMatrix: { elements: a } }: View, { viewMatrix: { elements: b } }: View): boolean {
  return a[2] * b[2] + a[6] * b[6] + a[10] * b[10] < 0.996
}

/** Makes `part` the piece of a view that lies inside its area. */
function cropTo(part: View, { scene, camera, near, far, viewMatrix, projection, source, viewport, area }: View): View {
  const { x, y, z, w } = mapBox(box, viewport, area, CLIP_SPACE)
  crop.makeScale(z / 2, w / 2, 1).setPosition(x + z / 2, y + w / 2, 0)
  part.capture(scene, camera)
  part.near = near
  part.far = far
  part.viewMatrix.copy(viewMatrix)
  part.projection.multiplyMatrices(crop, projection)
  mapBox(part.source, area, viewport, source)
  return part
}

/**
 * Finds out from the draw calls where each view's picture ends up. What a call did is remembered under a hash of the
 * frame's calls up to it, so draw calls are watched only when the frame takes a shape that it has not had before.
 */
export class Tracer implements ViewTracer {
  readonly #backend: RendererBackend
  readonly #views: ViewPicker
  readonly #ring: ScopeRing
  readonly #calls: Call[] = []
  readonly #facts = new Map<number, CallFacts>()
  readonly #verdicts = new Map<number, Map<number, Verdict> | null>()
  readonly #peaks = new Map<number, Peak>()
  /** Of the frame's views, by index. */
  readonly #framePeaks: Peak[] = []
  readonly #parts: View[] = []
  #following = false
  #count = 0
  #hash = 0
  #frames = 0
  #looksAgain = false
  #stopWatching: (() => void) | null = null

  constructor(backend: RendererBackend, views: ViewPicker, ring: ScopeRing) {
    this.#backend = backend
    this.#views = views
    this.#ring = ring
  }

  beginFrame(): void {
    this.#following = this.#views.inDoubt
    this.#count = 0
    this.#hash = 0
    this.#frames++
    this.#looksAgain = this.#frames % LOOK_AGAIN_FRAMES === 0 && this.#views.all.length > 1
  }

  /** Has the next frame looked at again. */
  refresh(): void {
    this.#frames = -1
  }

  callStarted({ scene, camera, target, viewport, scissor, clears }: RenderCall): void {
    this.#following &&= this.#count < MAX_CALLS && Boolean(scene && camera)
    if (!this.#following) return
    this.#calls[this.#count] ??= new Call()
    const call = this.#calls[this.#count]
    this.#count++
    call.target = target
    call.viewport.copy(viewport)
    call.scissor.copy(scissor ?? viewport)
    call.clears = clears
    const what = mix(mix(mix(mix(this.#hash, scene.id), camera.id), target?.width ?? 0), Number(clears))
    this.#hash = mixBox(mixBox(what, viewport), call.scissor)

    const known = this.#facts.get(this.#hash)
    if (known && !(this.#looksAgain && known.draws <= FEW_DRAWS)) {
      call.facts = known
      return
    }
    call.facts = remember(this.#facts, this.#hash, new CallFacts())
    this.#verdicts.clear()
    this.#stopWatching = watchCall(this.#backend, camera, call.facts, this.#writerOf)
  }

  callEnded(view: View | null, pass: Pass | undefined): void {
    this.#stopWatching?.()
    this.#stopWatching = null
    if (!this.#following || this.#count === 0) return
    const call = this.#calls[this.#count - 1]
    call.view = view
    call.pass = pass
    call.scope = pass?.scope ?? 0
  }

  place(views: readonly View[]): boolean {
    if (!this.#following) return false
    const calls = this.#calls
    calls.length = this.#count
    for (let i = 0; i < calls.length; i++) if (calls[i].view) this.#weigh(calls[i].view!, calls[i].facts, views)
    let verdicts = this.#verdicts.get(this.#hash)
    if (verdicts === undefined) verdicts = remember(this.#verdicts, this.#hash, this.#judge(views))
    if (!verdicts) return false
    for (let i = 0; i < views.length; i++) this.#apply(views[i], verdicts.get(i))
    return true
  }

  namePasses(): void {
    if (!this.#following || this.#views.all.length < 2) return
    this.#calls.length = this.#count
    nameApart(this.#calls, this.#views.main, this.#backend.canvas, this.#ring)
  }

  readonly #writerOf = (texture: Texture): number =>
    this.#calls.findLastIndex(({ target }, i) => i < this.#count - 1 && hasTexture(target, texture.id))

  #weigh(view: View, facts: CallFacts, views: readonly View[]): void {
    const { scene, camera, index } = view
    let key = mix(mix(0, scene.id), camera.id)
    // A game may draw twice through one camera, with other layers.
    for (let i = 0; i < index; i++) if (views[i].scene === scene && views[i].camera === camera) key = mix(key, 1)
    const peak =
      this.#peaks.get(key) ??
      remember(this.#peaks, key, { draws: 0, solid: false, far: false, furnished: false, hud: false })
    peak.draws = Math.max(peak.draws, view.weight - facts.backgroundDraws)
    peak.solid ||= facts.solid > 0
    peak.far ||= facts.far > 0
    peak.furnished ||= facts.solid - facts.specks > 1
    view.weight = peak.draws
    this.#framePeaks[index] = peak
  }

  #judge(views: readonly View[]): Map<number, Verdict> | null {
    const places = placesOnCanvas(this.#calls)
    if (!places) return null
    const verdicts = new Map<number, Verdict>()
    for (const [index, { viewport, area }] of places) {
      const covering = [...places].filter(([, other]) => areaOf(intersect(area, other.area)) >= areaOf(area) / 2)
      const minor = covering.some(([other]) => this.#isMinorTo(views[index], views[other]))
      verdicts.set(index, { viewport: viewport.round(), area: area.round(), minor })
    }
    return verdicts
  }

  /** For two views at one place on the canvas. */
  #isMinorTo(view: View, other: View): boolean {
    const peak = this.#framePeaks[view.index]
    const otherPeak = this.#framePeaks[other.index]
    if (!peak.solid) return peak.draws > 0 && otherPeak.solid
    if (other.index >= view.index) return false
    const showsPictures = this.#calls.some((call) => call.view === view && call.facts.reads.length > 0)
    const laidOver = !showsPictures && (view.toCanvas || view.target === other.target)
    peak.hud ||= laidOver && otherPeak.furnished && lookApart(view, other)
    return peak.hud || (!peak.far && otherPeak.far)
  }

  #apply(view: View, verdict: Verdict | undefined): void {
    view.reachesCanvas = verdict !== undefined
    if (!verdict) return
    view.viewport.copy(verdict.viewport)
    view.area.copy(verdict.area)
    if (verdict.minor) view.weight = -1
    if (view.area.equals(view.viewport) || view.parts.length > 0 || areaOf(view.area) === 0) return
    this.#parts[view.index] ??= new View()
    view.parts.push(cropTo(this.#parts[view.index], view))
  }
}
