import type { RenderTarget } from 'three'
import type { CallRecording, Step } from '../../replay/recording.ts'
import type { RecordedRender } from '../../replay/repeat.ts'
import type { Moment, UpdatedNode } from './nodes.ts'

/** A scene's render call that a pass node made inside a quad's. */
export interface PassRender extends RecordedRender {
  readonly target: RenderTarget | null
  readonly node: UpdatedNode | undefined
  /** How many render calls were under way around it. */
  readonly depth: number
}

/** A render call, a clear or a copy. This renderer's setters only store values, so they are no steps of their own. */
export interface NodeStep extends Step {
  moment: Moment
  /** The renderer's own values in the call, such as the tone mapping that post-processing switches off. */
  state: Pick<Step, 'overrides'>
  passes: PassRender[]
}

export interface NodeRecording extends CallRecording {
  readonly steps: readonly NodeStep[]
}
