import type { TickShapes } from '../../../engine/devtools/overlay-link.ts'
import type { Lens } from '../../frame/lens.ts'
import { TriedLens } from '../../frame/tried-lens.ts'
import { standsFor } from '../../paint/view.ts'
import { paintable } from './kept/kept-output.ts'
import type { RecordedFrame } from './kept/recording.ts'
import type { LookBackNeeds } from './needs.ts'
import type { Recorder } from './recorder.ts'
import { PastScene } from './shown/past-scene.ts'
import { Revived } from './shown/revived.ts'

const NOT_KEPT = 'what compute passes write is not recorded, so it shows as it is now'

/** Shows recorded frames in place of the present, until it is ended. The game has its own scene back after each draw. */
export class Scrub {
  frame!: RecordedFrame
  shapes!: TickShapes
  readonly #needs: LookBackNeeds
  readonly #recorder: Recorder
  readonly #revived = new Revived()
  #past!: PastScene
  #lens: TriedLens | null = null

  constructor(needs: LookBackNeeds, recorder: Recorder, frame: RecordedFrame) {
    this.#needs = needs
    this.#recorder = recorder
    recorder.pinned = true
    this.show(frame)
  }

  /** Resolves to why the frame could not be shown, or to ''. */
  get tried(): Promise<string> {
    return this.#lens!.tried
  }

  show(frame: RecordedFrame): void {
    this.frame = frame
    this.#past = new PastScene(this.#recorder.recording.sceneAt(frame), frame.roots, frame.staging, this.#revived)
    const { shapes, worlds } = paintable(frame.output)
    this.shapes = shapes
    this.#needs.worlds.past = worlds
    this.#warn(frame.computes < this.#recorder.computes ? NOT_KEPT : '')
    this.#lens?.remove()
    this.#lens = new TriedLens(this.#createLens(), this.#needs)
  }

  end(): void {
    this.#lens?.remove()
    this.#needs.worlds.past = null
    this.#warn('')
    this.#recorder.pinned = false
    this.#revived.free(this.#recorder.staging!.used)
  }

  #warn(text: string): void {
    this.#needs.notices.keep('wirehud.timeline.computes', text, 'warning')
  }

  #during<Result>(work: () => Result): Result {
    const inPast = (): Result => this.#past.during(this.#recorder.staging!, work)
    try {
      const { shaderTime } = this.#needs.backend
      return shaderTime ? shaderTime.showing(this.frame.shaderTime!, inPast) : inPast()
    } finally {
      // The game may draw through that camera again.
      standsFor.delete(this.frame.staging.camera)
    }
  }

  #createLens(): Lens {
    const { camera } = this.frame.staging
    return {
      outermost: true,
      ...(camera !== this.#recorder.staging!.camera && { pastCamera: camera }),
      withScene: (work) => this.#during(work),
      around: (play) => this.#during(play),
    }
  }
}
