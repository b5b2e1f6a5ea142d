import { type RenderTarget, Vector4 } from 'three'
import type { Pass } from '../../../engine/profiling/frame-data.ts'
import { colorsOf } from '../../../engine/profiling/texture-sizes.ts'
import { areaOf } from '../../frame/view-picker.ts'
import { mapBox, type View } from '../../paint/view.ts'
import type { CallFacts, Read } from './call-watcher.ts'
import { intersect, UNIT } from './quad-place.ts'

/** One outermost render call of the frame. The objects are kept and refilled. */
export class Call {
  target: RenderTarget | null = null
  readonly viewport = new Vector4()
  /** The viewport's own box while the scissor test is off. */
  readonly scissor = new Vector4()
  clears = false
  facts!: CallFacts
  view: View | null = null
  pass: Pass | undefined
  /** The number of its pass's CPU scope. */
  scope = 0
}

/** Where a view's picture lies in a target or on the canvas, and the part of that which is not cut off. */
export interface Place {
  readonly viewport: Vector4
  readonly area: Vector4
}

/** The places of the views that a target holds, by the view's index. */
type Content = Map<number, Place>

export const hasTexture = (target: RenderTarget | null, id: number): boolean =>
  target !== null && colorsOf(target).some((texture) => texture.id === id)

function sourceOf(calls: readonly Call[], { writer, textureId }: Read): RenderTarget | null {
  return (writer >= 0 ? calls[writer] : calls.find(({ target }) => hasTexture(target, textureId)))?.target ?? null
}

function moved(place: Place, source: RenderTarget, read: Read, call: Call): Place {
  const from = new Vector4(0, 0, source.width, source.height)
  const to = mapBox(new Vector4(), read.box, UNIT, call.viewport)
  const sampled = intersect(place.area, mapBox(new Vector4(), read.shown, UNIT, from))
  const area = intersect(mapBox(sampled, sampled, from, to), intersect(call.viewport, call.scissor))
  return { viewport: mapBox(new Vector4(), place.viewport, from, to), area }
}

/** A picture that is shown twice counts where it is larger. */
function put(content: Content, index: number, place: Place): void {
  const old = content.get(index)
  if (areaOf(place.area) > (old ? areaOf(old.area) * 1.01 : 0)) content.set(index, place)
}

/** Takes out what a call is about to replace. A composer clears by hand, so a picture that was shown goes too. */
function wipe(content: Content, call: Call, onCanvas: Content): void {
  for (const [index, { area }] of content) {
    const replaced = call.clears || (call.view !== null && content !== onCanvas && onCanvas.has(index))
    if (replaced && areaOf(intersect(area, intersect(call.viewport, call.scissor))) > 0.99 * areaOf(area))
      content.delete(index)
  }
}

function run(calls: readonly Call[], targets: Map<RenderTarget, Content>): Content {
  const onCanvas: Content = new Map()
  for (const call of calls) {
    const { target, view, viewport, scissor } = call
    const content: Content = target ? (targets.get(target) ?? new Map()) : onCanvas
    if (target) targets.set(target, content)
    wipe(content, call, onCanvas)
    for (const read of call.facts.reads) {
      const source = sourceOf(calls, read)
      if (!source || source === target) continue
      for (const [index, place] of targets.get(source) ?? []) put(content, index, moved(place, source, read, call))
    }
    if (view) put(content, view.index, { viewport: viewport.clone(), area: intersect(viewport, scissor) })
  }
  return onCanvas
}

/**
 * Follows each view's picture from target to target, and gives the places of those that end on the canvas. Null if the
 * canvas shows a picture that came a way that draw calls do not tell of, such as a copy between textures.
 */
export function placesOnCanvas(calls: readonly Call[]): Content | null {
  const targets = new Map<RenderTarget, Content>()
  const first = run(calls, targets)
  // A minimap that is drawn after the main pass is shown by the next frame.
  const places = new Map([...run(calls, targets), ...first])
  const offScreen = calls.flatMap(({ view }) => (view && !view.toCanvas ? [view.index] : []))
  const followed = offScreen.length === 0 || offScreen.some((index) => places.has(index))
  const unknown = (read: Read): boolean => areaOf(read.box) > 0.5 && !targets.get(sourceOf(calls, read)!)?.size
  const lost = !followed && calls.some(({ target, facts }) => !target && facts.reads.some(unknown))
  return lost || places.size === 0 ? null : places
}
