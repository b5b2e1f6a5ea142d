import type { InputRecord } from '../../console/replay/tape.ts'
import { eventInit, modsOf } from './modifiers.ts'
import { setFields } from './override.ts'
import { lean, type PointerRecord } from './records.ts'
import { pathOf } from './target-path.ts'

export const MOUSE_ID = 1
/** The bit in `buttons` of each `button`. */
export const BUTTON_BITS = [1, 4, 2, 8, 16]
const NO_BUTTON = /^pointer(move|over|out|enter|leave)|capture$/
const HOVERS = /^mouse(move|over|out|enter|leave)/
const NOT_CANCELABLE = /enter|leave|cancel|capture/
const CLICKS = /^(click|auxclick|contextmenu)$/

type Wheel = WheelEvent & { readonly wheelDeltaX?: number; readonly wheelDeltaY?: number }

/** Only these have fractions of a pixel in their coordinates. */
const isPrecise = (type: string): boolean => type.includes('pointer')

/** Each `button` that is down in a `buttons`. */
export const buttonsDown = (buttons: number): number[] =>
  BUTTON_BITS.flatMap((bit, button) => (buttons & bit ? [button] : []))

export const usualButton = (type: string): number => (NO_BUTTON.test(type) ? -1 : 0)

/** The older number of a button, where 0 is none. */
function usualWhich(type: string, button: number, buttons: number): number {
  if (type === 'wheel') return 0
  return HOVERS.test(type) ? BUTTON_BITS.findIndex((bit) => buttons & bit) + 1 : button + 1
}

/** The fields whose default is not zero. */
function defaultsOf(type: string, button: number | undefined, buttons = 0) {
  const precise = isPrecise(type)
  return {
    target: 'body',
    button: usualButton(type),
    which: usualWhich(type, button ?? usualButton(type), buttons),
    cancelable: !NOT_CANCELABLE.test(type),
    // An offset of 0 is kept, since one that is left out is worked out by the browser.
    offsetX: NaN,
    offsetY: NaN,
    pointerId: MOUSE_ID,
    pointerType: 'mouse',
    isPrimary: precise,
    pressure: precise && buttons !== 0 ? 0.5 : 0,
    width: 1,
    height: 1,
  }
}

/** Whether a browser follows this event with a `mousemove`, unless the game has cancelled the `pointerdown`. */
export function bringsMouseMove({ type, pointerType = 'mouse', button = -1 }: Omit<PointerRecord, 'target'>): boolean {
  return type === 'pointermove' && pointerType === 'mouse' && button === -1
}

export function pointerRecord(event: MouseEvent, target: string): InputRecord {
  const { type, clientX, clientY, button, buttons, detail, relatedTarget } = event
  const { pointerId, pointerType, isPrimary, pressure, width, height, tiltX, tiltY, twist } = event as PointerEvent
  const { deltaX, deltaY, deltaZ, deltaMode, wheelDeltaX, wheelDeltaY } = event as Wheel
  const rounded = !isPrecise(type)
  const fields = {
    target,
    related: relatedTarget ? pathOf(relatedTarget) : '',
    mods: modsOf(event),
    x: clientX,
    y: clientY,
    dx: event.movementX,
    dy: event.movementY,
    sx: event.screenX - clientX,
    sy: event.screenY - clientY,
    offsetX: rounded ? event.offsetX : undefined,
    offsetY: rounded ? event.offsetY : undefined,
    button,
    buttons,
    detail,
    which: event.which,
    cancelable: event.cancelable,
    pointerId,
    pointerType,
    isPrimary,
    pressure,
    width,
    height,
    tiltX,
    tiltY,
    twist,
    deltaX,
    deltaY,
    deltaZ,
    deltaMode,
    wheelDeltaX,
    wheelDeltaY,
  }
  return lean(type, fields, defaultsOf(type, button, buttons))
}

function construct(type: string, init: PointerEventInit & WheelEventInit): MouseEvent {
  if (type === 'wheel') return new WheelEvent(type, init)
  return isPrecise(type) || CLICKS.test(type) ? new PointerEvent(type, init) : new MouseEvent(type, init)
}

export function pointerEvent(record: PointerRecord, relatedTarget: EventTarget | null): MouseEvent {
  const { type, x = 0, y = 0, dx = 0, dy = 0, sx = 0, sy = 0, buttons = 0, offsetX, offsetY } = record
  const round = isPrecise(type) ? Number : Math.floor
  const staysOnTarget = /enter|leave/.test(type)
  const fields = { ...defaultsOf(type, record.button, buttons), ...record }
  const event = construct(type, {
    ...eventInit(record.mods),
    ...fields,
    bubbles: !staysOnTarget,
    composed: !staysOnTarget,
    clientX: round(x),
    clientY: round(y),
    screenX: round(x + sx),
    screenY: round(y + sy),
    relatedTarget,
  })
  setFields(event, { movementX: dx, movementY: dy, which: fields.which })
  if (offsetX !== undefined && offsetY !== undefined) setFields(event, { offsetX, offsetY })

  if (type === 'wheel') {
    const { wheelDeltaX = 0, wheelDeltaY = 0 } = record
    setFields(event, { wheelDeltaX, wheelDeltaY, wheelDelta: wheelDeltaY || wheelDeltaX })
  }
  return event
}

/** The `mousemove` that follows a `pointermove` which has been dispatched. */
export function mouseMoveAfter(move: MouseEvent, record: PointerRecord): MouseEvent {
  const event = pointerEvent({ ...record, type: 'mousemove', button: 0 }, null)
  // Reading an offset lays out the page, so it waits until the game asks.
  for (const name of ['offsetX', 'offsetY'] as const)
    Object.defineProperty(event, name, { get: () => Math.sign(move[name]) * Math.round(Math.abs(move[name])) || 0 })
  return event
}
