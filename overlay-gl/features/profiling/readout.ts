import { WINDOW_FRAMES } from '../../../engine/profiling/frame-history.ts'
import type { SampleRing } from '../../../engine/profiling/sample-ring.ts'

/** The mean and worst of a ring, held between refreshes. Both are null while it has no samples. */
export class Readout {
  mean: number | null = null
  worst: number | null = null

  update(ring: SampleRing, due: boolean): this {
    if (ring.length === 0) {
      this.mean = null
      this.worst = null
    } else if (due || this.mean === null) {
      this.mean = ring.mean(WINDOW_FRAMES)
      this.worst = ring.worst(WINDOW_FRAMES)
    }
    return this
  }
}
