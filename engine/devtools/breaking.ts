import { pluginLink } from '../debugger/plugin-link.ts'
import type { NonFinite } from './capabilities.ts'
import { capability, subject, unsupported } from './current.ts'
import { published } from './publish.ts'
import type { Changes } from './reports.ts'

export const breaking = {
  /** Pauses on each tick that turns the expression true. */
  breakWhen: (expression: string): void => capability('breaks').add(expression),

  /** Pauses on an uncaught error. On the engine, it pauses at a system that throws, before the error is logged. */
  setBreakOnErrors: (on: boolean): void => {
    capability('breaks').setOnErrors(on)
    pluginLink()?.debugger?.setBreakOnErrors(on)
  },

  /** Pauses when a transform gets NaN or an infinity. Gives the first that has one already, which does not count. */
  setBreakOnNonFinite: (on: boolean): NonFinite | null => capability('breaks').setOnNonFinite(on),

  /** Clears one break by its place in `breaks`, or all of them. */
  clearBreaks: (index?: number): void => {
    // A replica has no breaks of its own, but its page may have the line debugger's.
    if (index !== undefined || !subject().room) capability('breaks').clear(index)
    if (index === undefined) pluginLink()?.debugger?.setBreakOnErrors(false)
  },

  /** Pauses, and runs the next system of a tick. */
  stepSystem: (): { system: string; changes: Changes } =>
    published(() => {
      const breaks = capability('breaks')
      if (!breaks.stepSystem) throw unsupported('step runs a whole tick, and dump shows the result')
      subject().clock.goesOn()
      return breaks.stepSystem()
    }),
}
