import type { GamepadState } from '../../console/verbs/devtools/input.ts'
import { lean } from './records.ts'
import { scriptedInput, sendScripted } from './scripted.ts'

const ID = 'wirehud gamepad (STANDARD GAMEPAD)'
/** Chromium takes a trigger to be pressed from here on. */
const PRESSED_FROM = 30 / 255

/** Connects a virtual gamepad if it is not there yet, and puts it in exactly this state. */
export function holdGamepad({ pad, buttons, axes }: GamepadState): void {
  const { gamepads } = scriptedInput()
  if (!gamepads.virtual.has(pad) || gamepads.at(pad)?.id !== ID) sendScripted(lean('gamepadconnected', { pad, id: ID }))
  const before = gamepads.at(pad)!
  for (const [index, value] of buttons.entries())
    if (value !== before.buttons[index].value)
      sendScripted(lean('gamepadbutton', { pad, index, value, pressed: value > PRESSED_FROM }))
  for (const [index, value] of axes.entries())
    if (value !== before.axes[index]) sendScripted(lean('gamepadaxis', { pad, index, value }))
}

/** Returns how many there were. */
export function unplugGamepads(): number {
  const pads = [...scriptedInput().gamepads.virtual]
  for (const pad of pads) sendScripted(lean('gamepaddisconnected', { pad }))
  return pads.length
}
