import { type RenderTarget, SRGBColorSpace } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { isInteger } from '../../../../engine/profiling/texture-sizes.ts'
import type { DrawCall } from '../../backend.ts'
import type { DrawProbe, MadeDraw, PixelColor, PixelStep } from '../../draw-probe.ts'
import { asOverlay } from '../calls/as-overlay.ts'
import { withPackBuffer } from '../calls/read-pixels.ts'
import { colorOf, convertsToSrgb, holdsBytes, readingBound } from './bound-target.ts'
import { type ProbeParts, tapDraws } from './draw-tap.ts'

const SLOT_BYTES = 16
const SLOTS_PER_BUFFER = 1024

type PlaceOf = Parameters<DrawProbe['tracePixel']>[0]

/** Pixels that are read into buffers on the GPU, so that nothing waits until all of them are fetched. */
class PixelReads {
  readonly #parts: ProbeParts
  readonly #gl: WebGL2RenderingContext
  readonly #buffers: WebGLBuffer[] = []
  readonly #slots: { readonly bytes: boolean; readonly linear: boolean }[] = []

  constructor(parts: ProbeParts) {
    this.#parts = parts
    this.#gl = parts.renderer.getContext() as WebGL2RenderingContext
  }

  /** Reads a pixel of the present target, and returns its slot. */
  add([x, y]: readonly number[], converted: boolean): number {
    const gl = this.#gl
    const { renderer } = this.#parts
    const target = renderer.getRenderTarget()
    const bytes = holdsBytes(target)
    const slot = this.#slots.length
    const offset = (slot % SLOTS_PER_BUFFER) * SLOT_BYTES
    const encoded = !target || converted || (bytes && colorOf(target).colorSpace === SRGBColorSpace)
    this.#slots.push({ bytes, linear: !encoded })
    if (offset === 0) this.#buffers.push(gl.createBuffer())
    this.#withBuffer(this.#buffers.at(-1)!, () => {
      if (offset === 0) gl.bufferData(gl.PIXEL_PACK_BUFFER, SLOTS_PER_BUFFER * SLOT_BYTES, gl.STREAM_READ)
      readingBound(renderer, [x, y, x + 1, y + 1], () =>
        gl.readPixels(x, y, 1, 1, gl.RGBA, bytes ? gl.UNSIGNED_BYTE : gl.FLOAT, offset),
      )
    })
    return slot
  }

  /** The colour in each slot. It frees the buffers. */
  async fetch(): Promise<PixelColor[]> {
    const gl = this.#gl
    const lost = new AbortController()
    gl.canvas.addEventListener('webglcontextlost', () => lost.abort(), { signal: lost.signal })
    await this.#parts.backend.workDone()
    if (lost.signal.aborted || gl.isContextLost()) throw new Error('the WebGL context was lost')
    lost.abort()
    const size = SLOTS_PER_BUFFER * SLOT_BYTES
    const memory = new Uint8Array(this.#buffers.length * size)
    this.#buffers.forEach((buffer, i) => {
      this.#withBuffer(buffer, () => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, memory, i * size, size))
      gl.deleteBuffer(buffer)
    })
    return this.#slots.map(({ bytes, linear }, slot) => {
      const values = new (bytes ? Uint8Array : Float32Array)(memory.buffer, slot * SLOT_BYTES, 4)
      return { rgba: [...values].map((value) => (bytes ? value / 255 : value)), linear }
    })
  }

  #withBuffer(buffer: WebGLBuffer, work: () => void): void {
    withPackBuffer(this.#gl, buffer, () => asOverlay(this.#parts.pass, work))
  }
}

export function tracePixel(parts: ProbeParts, placeOf: PlaceOf): () => Promise<PixelStep[]> {
  const { renderer } = parts
  const reads = new PixelReads(parts)
  const steps: { draw: MadeDraw; before: number; after: number }[] = []
  /** The slot that holds each target's pixel as it is now. */
  const latest = new Map<RenderTarget | null, number>()
  let renderCall = NaN
  let converted = false
  const placeIn = (draw: DrawCall): ReturnType<PlaceOf> =>
    draw.target && isInteger(colorOf(draw.target)) ? null : placeOf(draw)

  const unwrap = wrapMethod(renderer.getContext(), 'clear', (clear) => (mask) => {
    latest.delete(renderer.getRenderTarget())
    clear(mask)
  })
  const untap = tapDraws(parts, {
    before(draw) {
      // Between render calls the game may have copied into a target.
      if (renderer.info.render.frame !== renderCall) latest.delete(draw.target)
      renderCall = renderer.info.render.frame
      const place = placeIn(draw)
      if (place && !latest.has(draw.target)) latest.set(draw.target, reads.add(place, converted))
    },
    after(draw) {
      const place = placeIn(draw)
      if (!place) return
      converted ||= convertsToSrgb(draw)
      const after = reads.add(place, converted)
      steps.push({ draw, before: latest.get(draw.target) ?? after, after })
      latest.set(draw.target, after)
    },
  })
  return async () => {
    untap()
    unwrap()
    const colors = await reads.fetch()
    return steps.map(({ draw, before, after }) => ({ draw, before: colors[before], after: colors[after] }))
  }
}
