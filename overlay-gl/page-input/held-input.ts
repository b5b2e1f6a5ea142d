import type { InputRecord } from '../../console/replay/tape.ts'
import { buttonsDown, MOUSE_ID } from './pointer-events.ts'
import { type KeyRecord, lean, type PointerRecord, type TouchRecord } from './records.ts'
import { targetAt } from './target-path.ts'

/** A release goes to the body if the element that got the press is gone. */
const stillThere = (target: string | undefined): string | undefined => (target && targetAt(target) ? target : undefined)

/** What sent records have left down. */
export class HeldInput {
  /** The press of each key, by its code. */
  readonly keys = new Map<string, KeyRecord>()
  /** The latest record of each pointer that is down, by its id. */
  readonly pointers = new Map<number, PointerRecord>()
  /** The latest record of the mouse, if there has been one. */
  mouse: PointerRecord | null = null
  #touch: TouchRecord | null = null

  noteKey(record: KeyRecord): void {
    if (record.type === 'keydown') this.keys.set(record.code ?? '', record)
    else if (record.type === 'keyup') this.keys.delete(record.code ?? '')
  }

  notePointer(record: PointerRecord): void {
    const { type, pointerId = MOUSE_ID, pointerType = 'mouse', buttons = 0 } = record
    if (!/^pointer(down|move|up|cancel)/.test(type)) return
    if (pointerType === 'mouse') this.mouse = record
    if (buttons === 0 || type === 'pointerup' || type === 'pointercancel') this.pointers.delete(pointerId)
    else this.pointers.set(pointerId, record)
  }

  noteTouch(record: TouchRecord): void {
    this.#touch = record.touches ? record : null
  }

  /** The records that let go of it all. None of them clicks. */
  releases(): InputRecord[] {
    const records: InputRecord[] = []
    for (const { code, key, keyCode, location, target } of this.keys.values())
      records.push(lean('keyup', { target: stillThere(target), code, key, keyCode, location }))
    for (const { target, x, y, sx, sy, pointerId, pointerType, isPrimary, buttons = 0 } of this.pointers.values()) {
      const place = { target: stillThere(target), x, y, sx, sy }
      const down = buttonsDown(buttons)
      const pointer = { ...place, pointerId, pointerType, isPrimary, button: down[0] }
      records.push(lean('pointerup', pointer, { pointerId: MOUSE_ID, isPrimary: true }))
      if (pointerType !== 'touch') records.push(...down.map((button) => lean('mouseup', { ...place, button })))
    }
    if (this.#touch)
      records.push(lean('touchend', { target: stillThere(this.#touch.target), changed: this.#touch.touches }))
    return records
  }
}
