// What the verbs `keys`, `mouse` and `gamepad` share. They send records, so a recording holds their input too.
import type { InputRecord } from '../../console/replay/tape.ts'
import { MODIFIERS } from './modifiers.ts'
import { pageInput } from './page-input.ts'
import type { Sender } from './sender.ts'

/** The state of the virtual devices. Throws while a replay has them. */
export function scriptedInput(): Sender {
  const input = pageInput()
  if (input.takenOver)
    throw new Error('a replay is giving the game its input. Wait for its end, or stop it with Escape')
  return input.sender
}

/** Returns false if the game cancelled the event. */
export function sendScripted(record: InputRecord): boolean {
  const input = pageInput()
  const problem = input.send(record)
  if (problem) throw new Error(problem)
  return !input.sender.cancelled
}

/** A record's `mods` while these keys are down. */
export function heldMods(codes: Iterable<string>): number {
  let mods = 0
  for (const code of codes)
    for (const name of ['Shift', 'Control', 'Alt', 'Meta'] as const) if (code.startsWith(name)) mods |= MODIFIERS[name]
  return mods
}
