import type { SceneMoment } from '../../../engine/scene-subject/moment.ts'
import { compileForScene } from '../../../engine/scene-subject/scene-state.ts'
import { momentOf } from './kept/recorded-moment.ts'
import type { RecordedFrame, Recording } from './kept/recording.ts'

/** An expression's value in each recorded frame. A frame is worked out once. */
export class Plot {
  readonly expression: string
  readonly #recording: Recording
  readonly #read: (moment: SceneMoment) => unknown
  /** A number, or what was thrown. */
  readonly #results = new WeakMap<RecordedFrame, unknown>()

  constructor(expression: string, recording: Recording) {
    this.expression = expression
    this.#recording = recording
    this.#read = compileForScene(expression)
  }

  /** NaN where it is not a number. If it fails in every frame, this throws the newest failure. */
  series(): number[] {
    const results = this.#recording.frames.map((frame) => this.#resultIn(frame))
    if (results.every((result) => typeof result !== 'number')) throw results.at(-1)
    return results.map((result) => (typeof result === 'number' ? result : NaN))
  }

  #resultIn(frame: RecordedFrame): unknown {
    if (this.#results.has(frame)) return this.#results.get(frame)
    try {
      const value = this.#read(momentOf(this.#recording, frame))
      this.#results.set(frame, typeof value === 'number' || typeof value === 'boolean' ? Number(value) : NaN)
    } catch (error) {
      this.#results.set(frame, error)
    }
    return this.#results.get(frame)
  }
}
