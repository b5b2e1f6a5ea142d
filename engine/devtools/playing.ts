import type { Condition, Destination } from './capabilities.ts'
import { capability, subject, unsupported } from './current.ts'
import { published } from './publish.ts'
import type { Dump, PlayResult, StepResult, UntilResult, WalkResult } from './reports.ts'

export const playing = {
  /** Runs this many seconds of ticks on the keys that are held. A modal or a break ends it early. */
  step: (seconds: number): StepResult => published(() => capability('player').step(seconds)),

  /** Pauses, and runs up to `steps` ticks, 3,600 by default, until the condition holds or a modal opens. */
  stepUntil: async (options: { until: Condition; steps?: number }): Promise<UntilResult> =>
    published(() => capability('player').stepUntil(options)),

  /** Pauses, and walks the hero over the navmesh. With `steps: 0` it only sets out. */
  walkTo: async (options: { destination: Destination; steps?: number }): Promise<WalkResult> =>
    published(() => {
      const player = capability('player')
      if (!player.walkTo) throw unsupported('hold keys with keys, and run to a place with until')
      return player.walkTo(options)
    }),

  /** Holds exactly these keys, such as `KeyW` or `w`. */
  holdKeys: (...keys: string[]): void => capability('keys').hold(keys),

  /** Closes the topmost modal, as its button does. */
  closeModal: (): void =>
    published(() => {
      const player = capability('player')
      if (!player.closeModal) throw unsupported('press its key with keys, or its button with mouse click')
      player.closeModal()
    }),

  /** Starts the game over, on its seed or on another. */
  restart: (seed?: number): void =>
    published(() => {
      const player = capability('player')
      if (!player.restart) throw unsupported('reload the page, or go back with rewind')
      player.restart(seed)
    }),

  /** Shows a registered map in place of the game's scene. Null goes back. */
  previewMap: (name: string | null): void =>
    published(() => {
      const { maps } = subject()
      if (!maps) throw unsupported('look around the scene with freecam')
      maps.preview(name)
    }),

  dump: (): Dump => capability('state').dump(),

  /** The value of an expression. An object that is not there is undefined. */
  evaluate: (expression: string): unknown => capability('state').evaluate(expression),

  /** The text of a replay file of all that was played since the start. */
  saveReplay: (): string => published(() => capability('replays').save()),

  /** Starts over and plays a replay file, up to its end or the first tick that differs. */
  playReplay: (file: string): PlayResult => published(() => capability('replays').play(file)),

  /** The replay file with only the inputs and edits that it takes to make `failure` true. */
  minimizeReplay: (file: string, failure: Condition): string =>
    published(() => capability('replays').minimize(file, failure)),
}
