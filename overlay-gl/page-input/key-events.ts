import type { InputRecord } from '../../console/replay/tape.ts'
import { eventInit, MODIFIERS, modsOf } from './modifiers.ts'
import { setFields } from './override.ts'
import { type KeyRecord, lean } from './records.ts'
import { US_KEYS } from './us-keyboard.ts'

export function usualKey(code = '', mods = 0): string {
  const key = US_KEYS.get(code)
  return (mods & MODIFIERS.Shift ? key?.shifted : key?.key) ?? ''
}

/** A `keypress` has the code of its character in place of that of its key. */
function usualKeyCode(type: string, code: string, key: string): number {
  if (type === 'keypress' && key.length === 1) return key.charCodeAt(0)
  return US_KEYS.get(code)?.keyCode ?? 0
}

const usualLocation = (code: string): number => US_KEYS.get(code)?.location ?? 0

export function keyRecord(event: KeyboardEvent, target: string): InputRecord {
  // A browser's autofill sends key events that have none of these.
  const { code = '', key = '', keyCode, location, repeat, isComposing } = event as Partial<KeyboardEvent>
  const { type } = event
  const mods = modsOf(event)
  return lean(
    type,
    { target, code, key, keyCode, location, mods, repeat, isComposing },
    {
      target: 'body',
      key: usualKey(code, mods),
      keyCode: usualKeyCode(type, code, key),
      location: usualLocation(code),
    },
  )
}

export function keyEvent(record: KeyRecord): KeyboardEvent {
  const { type, code = '', mods, repeat, isComposing } = record
  const { key = usualKey(code, mods), location = usualLocation(code) } = record
  const { keyCode = usualKeyCode(type, code, key) } = record
  const event = new KeyboardEvent(type, { ...eventInit(mods), code, key, location, repeat, isComposing })
  setFields(event, { keyCode, which: keyCode, charCode: type === 'keypress' ? keyCode : 0 })
  return event
}
