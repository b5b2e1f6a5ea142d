// The types of input record and their fields. A field that is left out has its default, which is mostly 0 or false.
import type { InputRecord } from '../../console/replay/tape.ts'
import { quote } from '../../engine/base/text.ts'

export const MAX_GAMEPADS = 8
export const MAX_GAMEPAD_CONTROLS = 128
const MAX_NUMBER = 2 ** 32
const MAX_TEXT_LENGTH = 1_000_000

export interface KeyRecord {
  readonly type: string
  /** A path from `pathOf`. Left out, the body. */
  readonly target?: string
  readonly code?: string
  /** These two are left out where a US keyboard gives the same. */
  readonly key?: string
  readonly keyCode?: number
  readonly location?: number
  /** The bits of `MODIFIERS`. */
  readonly mods?: number
  readonly repeat?: boolean
  readonly isComposing?: boolean
}

/** A mouse's `pointermove` stands for the `mousemove` after it too. */
export interface PointerRecord {
  readonly type: string
  readonly target?: string
  readonly related?: string
  readonly mods?: number
  /** `clientX` and `clientY`. */
  readonly x?: number
  readonly y?: number
  /** `movementX` and `movementY`. */
  readonly dx?: number
  readonly dy?: number
  /** How far `screenX` and `screenY` are from `x` and `y`. */
  readonly sx?: number
  readonly sy?: number
  /** Given where the browser has rounded `x` and `y`, so that these no longer follow from them. */
  readonly offsetX?: number
  readonly offsetY?: number
  readonly button?: number
  readonly buttons?: number
  readonly detail?: number
  readonly which?: number
  readonly cancelable?: boolean
  readonly pointerId?: number
  readonly pointerType?: string
  readonly isPrimary?: boolean
  readonly pressure?: number
  readonly width?: number
  readonly height?: number
  readonly tiltX?: number
  readonly tiltY?: number
  readonly twist?: number
  readonly deltaX?: number
  readonly deltaY?: number
  readonly deltaZ?: number
  readonly deltaMode?: number
  readonly wheelDeltaX?: number
  readonly wheelDeltaY?: number
}

export interface TouchRecord {
  readonly type: string
  readonly target?: string
  readonly mods?: number
  /** The fingers that are down, and those that changed, as `touchesText` writes them. */
  readonly touches?: string
  readonly changed?: string
  readonly cancelable?: boolean
}

/** A `focusin` says where a press or Tab has moved the focus to. */
export interface FormRecord {
  readonly type: string
  readonly target?: string
  readonly value?: string
  readonly inputType?: string
  readonly data?: string
}

export interface LockRecord {
  readonly type: string
  /** The element that now has the lock. Left out, none. */
  readonly target?: string
  /** The name of the error that a request failed with. */
  readonly error?: string
  /** Browsers differ in this. */
  readonly bubbles?: boolean
}

export interface GamepadRecord {
  readonly type: string
  readonly pad?: number
  readonly id?: string
  readonly mapping?: string
  /** How many a gamepad that connects has. */
  readonly buttons?: number
  readonly axes?: number
  /** Which button or axis changed. */
  readonly index?: number
  readonly value?: number
  readonly pressed?: boolean
}

/** Each list has names of fields or types with spaces between them. */
const GROUPS = {
  key: {
    types: 'keydown keyup keypress',
    string: 'target code key',
    number: 'keyCode location mods',
    boolean: 'repeat isComposing',
  },
  pointer: {
    types:
      'pointerdown pointermove pointerup pointercancel pointerover pointerout pointerenter pointerleave ' +
      'gotpointercapture lostpointercapture mousedown mousemove mouseup mouseover mouseout mouseenter mouseleave ' +
      'click auxclick dblclick contextmenu wheel',
    string: 'target related pointerType',
    number:
      'mods x y dx dy sx sy offsetX offsetY button buttons detail which pointerId pressure width height tiltX tiltY twist ' +
      'deltaX deltaY deltaZ deltaMode wheelDeltaX wheelDeltaY',
    boolean: 'isPrimary cancelable',
  },
  touch: {
    types: 'touchstart touchmove touchend touchcancel',
    string: 'target touches changed',
    number: 'mods',
    boolean: 'cancelable',
  },
  form: { types: 'input change submit focusin', string: 'target value inputType data' },
  window: { types: 'focus blur visibilitychange', boolean: 'hidden' },
  lock: { types: 'pointerlockchange pointerlockerror', string: 'target error', boolean: 'bubbles' },
  gamepad: {
    types: 'gamepadconnected gamepaddisconnected gamepadbutton gamepadaxis',
    string: 'id mapping',
    number: 'pad buttons axes index value',
    boolean: 'pressed',
  },
  secret: { types: 'secret' },
}

export type Group = keyof typeof GROUPS

export const GROUP_OF: ReadonlyMap<string, Group> = new Map(
  Object.entries(GROUPS).flatMap(([group, { types }]) => types.split(' ').map((type) => [type, group as Group])),
)

/** For each group, the `typeof` of each field. */
const FIELDS = new Map(
  Object.entries(GROUPS).map(([group, lists]) => [
    group,
    new Map(
      Object.entries(lists)
        .filter(([kind]) => kind !== 'types')
        .flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind])),
    ),
  ]),
)

/** Why this is no input record, or ''. */
export function recordProblem(record: unknown): string {
  if (typeof record !== 'object' || record === null) return 'an input record must be an object'
  const { type, ...values } = record as InputRecord
  if (typeof type !== 'string') return 'an input record needs a type'
  const group = GROUP_OF.get(type)
  if (!group) return `${quote(type)} is no type of input`
  for (const [name, value] of Object.entries(values)) {
    const kind = FIELDS.get(group)!.get(name)
    if (!kind) return `${type} has no field ${quote(name)}`
    if (typeof value !== kind) return `the ${name} of ${type} must be a ${kind}`
    if (typeof value === 'number' && !(Math.abs(value) <= MAX_NUMBER)) return `the ${name} of ${type} is out of range`
    if (typeof value === 'string' && value.length > MAX_TEXT_LENGTH) return `the ${name} of ${type} is too long`
  }
  return ''
}

/** A record of these fields, less those that are undefined or have their default: 0, false or '' unless one is given. */
export function lean(type: string, fields: object, defaults: object = {}): InputRecord {
  const record: Record<string, string | number | boolean> = { type }
  for (const name in fields) {
    const value = fields[name as never] as string | number | boolean | undefined
    const usual = defaults[name as never] as unknown
    if (value !== undefined && (usual === undefined ? value : value !== usual)) record[name] = value
  }
  return record as InputRecord
}
