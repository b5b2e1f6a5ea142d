import type { InputRecord } from '../../console/replay/tape.ts'
import { dispatch } from './dispatch.ts'
import type { Mode } from './mode.ts'
import { overrideGetter, overrideMethod } from './override.ts'

/** Whether the window has the focus and is in sight, as the game sees it. */
export class WindowState {
  /** What sent records have said. */
  blurred = false
  hidden = false

  constructor(mode: Mode) {
    const isHidden = (real: boolean): boolean => this.hidden || (real && !mode.takenOver)
    overrideGetter(document, 'hidden', (real) => isHidden(real()))
    overrideGetter(document, 'visibilityState', (real) => (isHidden(real() === 'hidden') ? 'hidden' : 'visible'))
    overrideMethod(Document.prototype, 'hasFocus', (real, self) =>
      self === document ? !this.blurred && (mode.takenOver || real()) : real(),
    )
  }

  apply({ type, hidden }: InputRecord): void {
    if (type === 'visibilitychange') {
      this.hidden = hidden === true
      dispatch(document, new Event(type, { bubbles: true }))
    } else {
      this.blurred = type === 'blur'
      dispatch(window, new FocusEvent(type))
    }
  }
}
