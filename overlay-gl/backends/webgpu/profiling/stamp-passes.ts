import type { Timestamps } from './timestamps.ts'

export interface StampedPass {
  /** Without a start, it counts from the end of the pass before. */
  readonly hasStart: boolean
  /** It came after the query set was full. */
  readonly dropped: boolean
  /** The place of its end in a reading. Its start is just before. */
  end: number
}

export interface StampEvents {
  /** Once this is false, the encoder is left alone. */
  wanted(): boolean
  finished(passes: readonly StampedPass[]): void
}

type Descriptor = { timestampWrites?: GPURenderPassTimestampWrites | undefined }

/** Has each pass of a new encoder write timestamps. An encoder lasts for one pass or so, and its methods are not put back. */
export function stampPasses(encoder: GPUCommandEncoder, timestamps: Timestamps, events: StampEvents): void {
  // oxlint-disable-next-line typescript/unbound-method
  const { beginRenderPass, beginComputePass, finish } = encoder
  const passes: StampedPass[] = []
  /** The queries of the last pass, if another tool is timing it. three may use them again in the encoder's next pass. */
  let theirs: GPUQuerySet | null = null

  function copyTheirs(): void {
    if (!theirs) return
    const last = passes[passes.length - 1]
    last.end = timestamps.copy(encoder, theirs, last.end, last.hasStart ? 2 : 1)
    theirs = null
  }

  function begin<Given extends Descriptor, Pass>(method: (descriptor: Given) => Pass, descriptor: Given): Pass {
    if (!events.wanted()) return method.call(encoder, descriptor)
    copyTheirs()
    const given = descriptor.timestampWrites
    const dropped = timestamps.full
    const writes = given ?? timestamps.next()
    const { beginningOfPassWriteIndex: start, endOfPassWriteIndex: end } = writes
    if (end !== undefined) {
      passes.push({ dropped, hasStart: !dropped && Number(start) === end - 1, end })
      theirs = given?.querySet ?? null
    }
    return method.call(encoder, given ? descriptor : { ...descriptor, timestampWrites: writes })
  }

  encoder.beginRenderPass = (descriptor) => begin(beginRenderPass, descriptor)
  encoder.beginComputePass = (descriptor = {}) => begin(beginComputePass, descriptor)
  encoder.finish = (descriptor) => {
    if (events.wanted()) {
      copyTheirs()
      events.finished(passes)
    }
    return finish.call(encoder, descriptor)
  }
}
