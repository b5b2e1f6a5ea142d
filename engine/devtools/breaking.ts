import { capability, unsupported } from './current.ts'
import { published } from './publish.ts'
import type { Changes } from './reports.ts'

export const breaking = {
  /** Pauses on each tick that turns the expression true. */
  breakWhen: (expression: string): void => capability('breaks').add(expression),

  /** Pauses at a system that throws, before the error is logged. */
  setBreakOnErrors: (on: boolean): void => capability('breaks').setOnErrors(on),

  /** Clears one break by its place in `breaks`, or all of them. */
  clearBreaks: (index?: number): void => capability('breaks').clear(index),

  /** Pauses, and runs the next system of a tick. */
  stepSystem: (): { system: string; changes: Changes } =>
    published(() => {
      const breaks = capability('breaks')
      if (!breaks.stepSystem) throw unsupported()
      return breaks.stepSystem()
    }),
}
