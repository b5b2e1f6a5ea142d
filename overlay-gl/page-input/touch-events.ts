import type { InputRecord } from '../../console/replay/tape.ts'
import { eventInit, modsOf } from './modifiers.ts'
import { setFields } from './override.ts'
import { lean, type TouchRecord } from './records.ts'

const NUMBERS = ['identifier', 'clientX', 'clientY', 'screenX', 'screenY', 'radiusX', 'radiusY', 'force'] as const
const MAX_TOUCHES = 32

const touchesText = (touches: ArrayLike<Touch>): string =>
  Array.from(touches, (touch) => NUMBERS.map((name) => touch[name] ?? 0).join(' ')).join(',')

export function touchRecord(event: TouchEvent, target: string): InputRecord {
  const touches = touchesText(event.touches)
  const changed = touchesText(event.changedTouches)
  return lean(
    event.type,
    { target, mods: modsOf(event), touches, changed, cancelable: event.cancelable },
    { target: 'body', changed: touches, cancelable: true },
  )
}

function readTouches(text: string): Omit<TouchInit, 'target'>[] {
  const touches = text === '' ? [] : text.split(',', MAX_TOUCHES + 1).map((touch) => touch.split(' ').map(Number))
  if (touches.length > MAX_TOUCHES) throw new Error(`it has more than ${MAX_TOUCHES} touches`)
  return touches.map((numbers) => {
    if (numbers.length !== NUMBERS.length || !numbers.every(Number.isFinite)) throw new Error('a touch is malformed')
    const touch = Object.fromEntries(NUMBERS.map((name, i) => [name, numbers[i]])) as Record<
      (typeof NUMBERS)[number],
      number
    >
    return { ...touch, pageX: touch.clientX + scrollX, pageY: touch.clientY + scrollY }
  })
}

/** Makes touch events. A finger keeps the target that it came down on. */
export class Fingers {
  readonly #targets = new Map<number, EventTarget>()

  event(record: TouchRecord, target: EventTarget): Event {
    const { type, touches: down = '', changed = down } = record
    const make = (init: Omit<TouchInit, 'target'>): Touch => {
      const touch = { ...init, target: this.#targets.get(init.identifier) ?? target }
      return typeof Touch === 'function' ? new Touch(touch) : (touch as Touch)
    }
    const touches = readTouches(down).map(make)
    const changedTouches = readTouches(changed).map(make)
    this.#targets.clear()
    for (const touch of touches) this.#targets.set(touch.identifier, touch.target)

    const lists = { touches, changedTouches, targetTouches: touches.filter((touch) => touch.target === target) }
    const init = { ...eventInit(record.mods), cancelable: record.cancelable ?? true }
    if (typeof TouchEvent === 'function') return new TouchEvent(type, { ...init, ...lists })
    // Some desktop browsers have no touch events of their own.
    const event = new UIEvent(type, init)
    setFields(event, lists)
    return event
  }
}
