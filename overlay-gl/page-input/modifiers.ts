/** The bits of a record's `mods`. */
export const MODIFIERS = { Shift: 1, Control: 2, Alt: 4, Meta: 8, CapsLock: 16 } as const

export function modsOf(event: KeyboardEvent | MouseEvent | TouchEvent): number {
  let mods = 0
  if (event.shiftKey) mods |= MODIFIERS.Shift
  if (event.ctrlKey) mods |= MODIFIERS.Control
  if (event.altKey) mods |= MODIFIERS.Alt
  if (event.metaKey) mods |= MODIFIERS.Meta
  if ('getModifierState' in event && event.getModifierState('CapsLock')) mods |= MODIFIERS.CapsLock
  return mods
}

/** What the events of keys, pointers and touches have in common. */
export function eventInit(mods = 0): EventModifierInit {
  return {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    shiftKey: (mods & MODIFIERS.Shift) !== 0,
    ctrlKey: (mods & MODIFIERS.Control) !== 0,
    altKey: (mods & MODIFIERS.Alt) !== 0,
    metaKey: (mods & MODIFIERS.Meta) !== 0,
    modifierCapsLock: (mods & MODIFIERS.CapsLock) !== 0,
  }
}
