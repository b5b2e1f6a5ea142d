// WebGPU has timestamps only at the ends of a pass, so a timed draw call gets a pass of its own. Such a pass also loads
// and stores its whole target. An empty one measures that, once in each render call, and it is taken off.
import type { DrawTimes } from '../../draw-probe.ts'
import { interrupt, passDataOf } from '../readback/native-pass.ts'
import type { NativeApi, RenderContext } from '../renderer/internals.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import type { DrawTaps } from './draw-taps.ts'

/** The most that WebGPU allows in one set. */
const MAX_QUERIES = 4096

const nothing = (): void => {}

/** The milliseconds of each pass. A tiled GPU starts a pass while it shades the one before, which does not count. */
async function readPasses(device: GPUDevice, querySet: GPUQuerySet, passes: number): Promise<number[] | null> {
  const size = 2 * passes * BigUint64Array.BYTES_PER_ELEMENT
  const resolved = device.createBuffer({ size, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC })
  const mapped = device.createBuffer({ size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ })
  const encoder = device.createCommandEncoder()
  encoder.resolveQuerySet(querySet, 0, 2 * passes, resolved, 0)
  encoder.copyBufferToBuffer(resolved, 0, mapped, 0, size)
  device.queue.submit([encoder.finish()])
  try {
    await mapped.mapAsync(GPUMapMode.READ)
    const stamps = new BigUint64Array(mapped.getMappedRange())
    return Array.from({ length: passes }, (_, pass) => {
      const [start, end] = stamps.subarray(2 * pass)
      const lastEnd = pass > 0 ? stamps[2 * pass - 1] : 0n
      return Number(end - (lastEnd > start && lastEnd <= end ? lastEnd : start)) / 1e6
    })
  } catch {
    return null
  } finally {
    for (const each of [querySet, resolved, mapped]) each.destroy()
  }
}

export function timeInPasses(
  parts: Parts,
  api: NativeApi,
  taps: DrawTaps,
  indexOfNext: () => number,
): () => Promise<DrawTimes> {
  const { device } = api
  if (!device.features.has('timestamp-query')) return async () => 'this device has no timestamp-query'
  const querySet = asOwnWork(parts, () => device.createQuerySet({ type: 'timestamp', count: MAX_QUERIES }))
  const emptyPasses = new Map<GPUCommandEncoder, number>()
  const timed = new Map<number, { pass: number; empty: number }>()
  let passes = 0

  /** Returns the new pass's number, or undefined if the one under way cannot be split. */
  const beginTimed = (context: RenderContext): number | undefined => {
    const writes = { querySet, beginningOfPassWriteIndex: 2 * passes, endOfPassWriteIndex: 2 * passes + 1 }
    return 2 * passes < MAX_QUERIES && interrupt(api, context, nothing, writes) ? passes++ : undefined
  }
  const untap = taps.add({
    innermost: true,
    around(_, make, { context }) {
      const index = indexOfNext()
      if (index < 0) return make()
      const { encoder } = passDataOf(api, context)
      const empty = emptyPasses.get(encoder) ?? beginTimed(context)
      const pass = beginTimed(context)
      make()
      if (empty === undefined || pass === undefined) return
      interrupt(api, context, nothing)
      emptyPasses.set(encoder, empty)
      timed.set(index, { pass, empty })
    },
  })

  return async () => {
    untap()
    const times = await asOwnWork(parts, () => readPasses(device, querySet, Math.max(1, passes)))
    if (!times) return 'the WebGPU device was lost'
    return new Map([...timed].map(([index, { pass, empty }]) => [index, Math.max(0, times[pass] - times[empty])]))
  }
}
