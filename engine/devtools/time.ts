import { quote } from '../base/text.ts'
import type { Changes } from '../simulation/changes.ts'
import type { Dump } from '../simulation/dump.ts'
import { type GameClock, MAX_SPEED } from '../time/game-clock.ts'
import type { Condition } from '../game-subject/expression.ts'
import type { Destination, StepResult, UntilResult, WalkResult } from '../game-subject/game-player.ts'
import type { PlayResult } from '../game-subject/replay.ts'
import { actions } from './actions.ts'
import { publish } from './publish.ts'
import { bound, gameSubject, set, subject } from './state.ts'

function clock(): GameClock {
  subject()
  return bound.game?.game.clock ?? bound.link!.clock
}

/** Subscribers hear of the result, also of work that was broken off. */
function published<T>(work: () => T): T {
  try {
    return work()
  } finally {
    publish()
  }
}

export const time = {
  pause: (): void => published(() => clock().pause()),

  resume: (): void => published(() => clock().resume()),

  setSpeed(speed: number): void {
    if (typeof speed !== 'number' || !(speed >= 0 && speed <= MAX_SPEED))
      throw new RangeError(`speed takes 0 to ${MAX_SPEED}, got ${quote(speed)}`)
    published(() => clock().setTimeScale(speed))
  },

  /** Pauses, and runs one tick. */
  stepFrame: (): void =>
    published(() => {
      const stepped = clock()
      stepped.pause()
      if (stepped.reachesGame || !stepped.stepPage) stepped.step()
      else void stepped.stepPage(1)
    }),

  /** Runs this many seconds of ticks on the keys that are held. A modal or a break ends it early. */
  step: (seconds: number): StepResult => published(() => gameSubject().play.step(seconds)),

  /** Pauses, and runs up to `steps` ticks, 3,600 by default, until the condition holds or a modal opens. */
  stepUntil: async (options: { until: Condition; steps?: number }): Promise<UntilResult> =>
    published(() => gameSubject().play.stepUntil(options)),

  /** Pauses, and walks the hero over the navmesh. With `steps: 0` it only sets out. */
  walkTo: async (options: { destination: Destination; steps?: number }): Promise<WalkResult> =>
    published(() => gameSubject().play.walkTo(options)),

  /** Holds exactly these keys, such as `KeyW` or `w`. */
  holdKeys: (...keys: string[]): void => gameSubject().game.input.hold(...keys),

  /** Closes the topmost modal, as its button does. */
  closeModal: (): void => published(() => gameSubject().game.edit({ kind: 'close' })),

  /** Starts the game over, on its seed or on another. */
  restart: (seed?: number): void => published(() => gameSubject().restart(seed)),

  /** Shows a registered map in place of the game's scene. Null goes back. */
  previewMap: (name: string | null): void => published(() => gameSubject().previewMap(name)),

  dump: (): Dump => gameSubject().game.dump(),

  /** The value of an expression over the dump. */
  evaluate: (expression: string): unknown => gameSubject().play.evaluate(expression),

  /** While on, the last 600 ticks are recorded. Off drops them, and gives the game its camera back. */
  setEditing(editing: boolean): void {
    if (!editing) actions.setFreeCamera(false)
    bound.game?.recorder.setOn(editing)
    set(editing ? { editing } : { editing, hoveredId: null, menu: null, screenRects: {} })
    publish()
  },

  /** The dump of a recorded frame, where 0 is the oldest. The world stays as it is. */
  seek: (frame: number): Dump => gameSubject().recorder.seek(frame),

  /** Pauses, and has the timeline show a recorded frame. Null shows the present. */
  scrub: (frame: number | null): void => published(() => gameSubject().recorder.scrub(frame)),

  /** What changed from the frame before to this one. */
  changes: (frame: number): Changes => gameSubject().recorder.changes(frame),

  /** Has the timeline plot an expression. '' plots none. */
  plot(expression: string): void {
    if (expression) time.evaluate(expression)
    set({ plotted: expression })
  },

  /** Pauses, and puts the world back as it was in a recorded frame. Later frames are dropped. */
  rewind: async (frame: number): Promise<void> => published(() => gameSubject().recorder.rewind(frame)),

  /** Pauses on each tick that turns the expression true. */
  breakWhen: (expression: string): void => gameSubject().breaks.add(expression),

  /** Pauses at a system that throws, before the error is logged. */
  setBreakOnErrors: (on: boolean): void => gameSubject().breaks.setOnErrors(on),

  /** Clears one break by its place in `breaks`, or all of them. */
  clearBreaks: (index?: number): void => gameSubject().breaks.clear(index),

  /** Pauses, and runs the next system of a tick. */
  stepSystem: (): { system: string; changes: Changes } => published(() => gameSubject().breaks.stepSystem()),

  /** The text of a replay file of all that was played since the start. */
  saveReplay: (): string => published(() => gameSubject().replays.save()),

  /** Starts over and plays a replay file, up to its end or the first tick that differs. */
  playReplay: (file: string): PlayResult => published(() => gameSubject().replays.play(file)),

  /** The replay file with only the inputs and edits that it takes to make `failure` true. */
  minimizeReplay: (file: string, failure: Condition): string =>
    published(() => gameSubject().replays.minimize(file, failure)),
}
