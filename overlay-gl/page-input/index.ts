// Turns the page's input into records, and records into input. It needs no overlay and no renderer.
import type { InputRecord } from '../../console/replay/tape.ts'
import { pageInput } from './page-input.ts'

/**
 * Calls `heard` for each input that reaches the game, real or sent, before the game's listeners. Returns the undo.
 * Meanwhile gamepads change only in `pollInput`, and an event's `timeStamp` is `performance.now()`.
 */
export function watchInput(heard: (record: InputRecord) => void): () => void {
  return pageInput().watch(heard)
}

/** Samples the real gamepads. Call it before each live frame while watching. */
export function pollInput(): void {
  pageInput().poll()
}

/** Makes the game see an input at once. Returns what went wrong, or ''. */
export function sendInput(record: InputRecord): string {
  return pageInput().send(record)
}

/** Keeps real input from the game, and leaves the pointer lock to `sendInput`. Returns the undo. */
export function takeOverInput(): () => void {
  return pageInput().takeOver()
}

/** Lets go of the keys, buttons, touches, pointer lock and gamepads that sent input still holds. */
export function releaseInput(): void {
  pageInput().release()
}
