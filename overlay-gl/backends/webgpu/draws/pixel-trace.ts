import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { isInteger } from '../../../../engine/profiling/texture-sizes.ts'
import type { DrawProbe, MadeDraw, PixelColor, PixelStep } from '../../draw-probe.ts'
import { createReadback } from '../readback/create-readback.ts'
import type { Copy } from '../readback/readback.ts'
import type { RenderContext } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import type { DrawTaps } from './draw-taps.ts'
import { Encoding, UNREADABLE } from './encoding.ts'

const SLOTS_PER_COPY = 1024

type PlaceOf = Parameters<DrawProbe['tracePixel']>[0]

const holdsColor = ({ textures }: RenderContext): boolean =>
  !textures || (textures.length > 0 && !isInteger(textures[0]))

/** The pixels are copied on the GPU, so nothing waits until all of them are fetched. */
export function tracePixel(parts: Parts, taps: DrawTaps, placeOf: PlaceOf): () => Promise<PixelStep[]> {
  const readback = createReadback(parts)
  const encoding = new Encoding()
  const copies: Copy[] = []
  /** Whether the colour in each slot is linear. */
  const slots: boolean[] = []
  const steps: { draw: MadeDraw; before: number; after: number }[] = []
  /** The slot that holds the pixel of each pass under way as it is now. */
  const latest = new Map<RenderContext, number>()
  let readable = true

  const read = (context: RenderContext, [x, y]: readonly number[], linear: boolean): number => {
    const column = slots.length % SLOTS_PER_COPY
    if (column === 0) copies.push(readback.createCopy(SLOTS_PER_COPY, 1))
    readable &&= copies.at(-1)!.take(context, { x, y, width: 1, height: 1 }, column)
    return slots.push(linear) - 1
  }
  const api = parts.renderer.backend as unknown as { beginRender(context: RenderContext): void }
  const unwrap = wrapMethod(api, 'beginRender', (begin) => (context) => {
    latest.delete(context)
    begin(context)
  })
  const untap = taps.add({
    around(draw, make, renderObject) {
      const { context } = renderObject
      const linear = encoding.isLinear(renderObject)
      const place = holdsColor(context) ? placeOf(draw) : null
      if (!place || place[0] >= context.width || place[1] >= context.height) return make()
      const before = latest.get(context) ?? read(context, place, linear)
      make()
      const after = read(context, place, linear)
      steps.push({ draw, before, after })
      latest.set(context, after)
    },
  })

  return async () => {
    untap()
    unwrap()
    const reading = Promise.all(copies.map((copy) => copy.readLater()))
    for (const copy of copies) copy.free()
    readback.release()
    const values = await reading
    if (!readable) throw new Error(UNREADABLE)
    const colorIn = (slot: number): PixelColor => {
      const first = (slot % SLOTS_PER_COPY) * 4
      return { rgba: [...values[Math.floor(slot / SLOTS_PER_COPY)].subarray(first, first + 4)], linear: slots[slot] }
    }
    return steps.map(({ draw, before, after }) => ({ draw, before: colorIn(before), after: colorIn(after) }))
  }
}
