import type { InputRecord } from '../../console/replay/tape.ts'
import { quote } from '../../engine/base/text.ts'
import { dispatch } from './dispatch.ts'
import { applyForm, formProblem } from './form-events.ts'
import { Gamepads } from './gamepads.ts'
import { HeldInput } from './held-input.ts'
import { keyEvent } from './key-events.ts'
import type { Mode } from './mode.ts'
import { PointerCapture } from './pointer-capture.ts'
import { bringsMouseMove, MOUSE_ID, mouseMoveAfter, pointerEvent } from './pointer-events.ts'
import { PointerLock } from './pointer-lock.ts'
import type { Group, PointerRecord } from './records.ts'
import { targetAt } from './target-path.ts'
import { Fingers } from './touch-events.ts'
import { WindowState } from './window-state.ts'

/** Turns valid records into events, and keeps the state of the devices that they stand for. */
export class Sender {
  readonly held = new HeldInput()
  readonly lock: PointerLock
  readonly capture: PointerCapture
  readonly gamepads: Gamepads
  readonly window: WindowState
  /** Whether the game cancelled the latest event of a key or a pointer. */
  cancelled = false
  /** A browser sends no `mousedown`, `mousemove` or `mouseup` from a cancelled `pointerdown` to the release. */
  mouseEventsOff = false
  readonly #fingers = new Fingers()

  constructor(mode: Mode, send: (record: InputRecord) => void) {
    this.lock = new PointerLock(mode, send)
    this.capture = new PointerCapture(mode, (id) => this.held.pointers.has(id))
    this.gamepads = new Gamepads(mode)
    this.window = new WindowState(mode)
  }

  /** Finds a record's target, and gives the function that sends it. Throws if it cannot be sent. */
  prepare(record: InputRecord, group: Group): { target: EventTarget; send: () => void } {
    const path = String(record.target ?? 'body')
    const target = targetAt(path) ?? (record.target === undefined ? document : null)
    if (!target) throw new Error(`the page has no element ${quote(path)}`)
    const problem = this.#problem(record, group, target)
    if (problem) throw new Error(problem)
    return { target, send: this.#action(record, group, target) }
  }

  #problem(record: InputRecord, group: Group, target: EventTarget): string {
    if (group === 'form') return formProblem(record, target)
    if (group === 'gamepad') return this.gamepads.problem(record)
    return group === 'lock' && !(target instanceof Element) ? 'only an element can lock the pointer' : ''
  }

  #action(record: InputRecord, group: Group, target: EventTarget): () => void {
    switch (group) {
      case 'key':
        return () => this.#key(record, target)
      case 'pointer':
        return () => this.#pointer(record, target)
      case 'touch': {
        const event = this.#fingers.event(record, target)
        return () => {
          this.held.noteTouch(record)
          dispatch(target, event)
        }
      }
      case 'form':
        return () => applyForm(record, target)
      case 'window':
        return () => this.window.apply(record)
      case 'lock':
        return () => this.lock.apply(record, record.target === undefined ? null : (target as Element))
      case 'gamepad':
        return () => this.gamepads.apply(record, true)
      case 'secret':
        return () => {}
    }
  }

  #key(record: InputRecord, target: EventTarget): void {
    this.held.noteKey(record)
    if (record.type === 'keydown') this.lock.scripted = true
    this.cancelled = !dispatch(target, keyEvent(record))
  }

  #pointer(record: PointerRecord, target: EventTarget): void {
    const { type, related, pointerId = MOUSE_ID, pointerType = 'mouse', buttons = 0 } = record
    this.held.notePointer(record)
    this.capture.sent.add(pointerId)
    if (type === 'pointerdown') this.lock.scripted = true
    // A finger is captured by the element that it comes down on.
    if (type === 'pointerdown' && pointerType === 'touch') this.capture.wanted.set(pointerId, target as Element)

    const event = pointerEvent(record, related ? targetAt(related) : null)
    const cancelled = !dispatch(target, event)
    if (type === 'pointerdown' && pointerType === 'mouse') this.mouseEventsOff = cancelled
    if (type === 'pointerup' || type === 'pointercancel') this.capture.wanted.delete(pointerId)

    if (bringsMouseMove(record) && !(this.mouseEventsOff && buttons !== 0))
      dispatch(target, mouseMoveAfter(event, record))
    this.cancelled = cancelled
  }
}
