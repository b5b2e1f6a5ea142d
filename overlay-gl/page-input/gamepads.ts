import type { InputRecord } from '../../console/replay/tape.ts'
import { dispatch } from './dispatch.ts'
import type { Mode } from './mode.ts'
import { overrideMethod, setFields } from './override.ts'
import { type GamepadRecord, lean, MAX_GAMEPAD_CONTROLS, MAX_GAMEPADS } from './records.ts'

type Pads = (Gamepad | null)[]

const STANDARD = { mapping: 'standard', buttons: 17, axes: 4 }
const NO_RUMBLE = {
  effects: [],
  playEffect: () => Promise.resolve('complete'),
  reset: () => Promise.resolve('complete'),
}

/** A stick's noise would fill a recording. The game sees the rounded value too. */
const rounded = (value: number): number => Math.round(value * 1000) / 1000 || 0

const isIndex = (value: number, count: number): boolean => Number.isInteger(value) && value >= 0 && value < count

/** An object that `instanceof` takes for one of the browser's. */
function lookAlike<T extends object>(kind: { prototype: T } | undefined, fields: object): T {
  return Object.create(kind?.prototype ?? Object.prototype, Object.getOwnPropertyDescriptors(fields))
}

const button = (value: number, pressed: boolean): GamepadButton =>
  lookAlike(globalThis.GamepadButton, { value, pressed, touched: pressed || value > 0 })

/** The records that take a gamepad from one state to another. */
function changes(pad: number, before: Gamepad | undefined, now: Gamepad | null | undefined): InputRecord[] {
  const records: InputRecord[] = []
  const last = before?.id === now?.id ? before : undefined
  if (before && !last) records.push(lean('gamepaddisconnected', { pad }))
  if (!now) return records
  const buttons = Math.min(now.buttons.length, MAX_GAMEPAD_CONTROLS)
  const axes = Math.min(now.axes.length, MAX_GAMEPAD_CONTROLS)
  if (!last) records.push(lean('gamepadconnected', { pad, id: now.id, mapping: now.mapping, buttons, axes }, STANDARD))
  for (let index = 0; index < buttons; index++) {
    const { pressed } = now.buttons[index]
    const value = rounded(now.buttons[index].value)
    const was = last?.buttons[index]
    if (value !== (was?.value ?? 0) || pressed !== (was?.pressed ?? false))
      records.push(lean('gamepadbutton', { pad, index, value, pressed }))
  }
  for (let index = 0; index < axes; index++) {
    const value = rounded(now.axes[index])
    if (value !== (last?.axes[index] ?? 0)) records.push(lean('gamepadaxis', { pad, index, value }))
  }
  return records
}

/** The gamepads as the game sees them. Each change makes a new object, since games keep one to compare with. */
export class Gamepads {
  readonly #pads = new Map<number, Gamepad>()
  /** The slots that sent records have filled. A real gamepad in one of them is hidden. */
  readonly virtual = new Set<number>()
  readonly #readReal = navigator.getGamepads?.bind(navigator)

  constructor(mode: Mode) {
    // A page on plain HTTP may have none.
    if (!this.#readReal) navigator.getGamepads = () => []
    overrideMethod(navigator, 'getGamepads', (real) => {
      const recorded = mode.watching || mode.takenOver
      if (!recorded && this.virtual.size === 0) return real()
      const pads: Pads = recorded ? [] : [...this.#real()]
      for (const [index, pad] of this.#pads) if (recorded || this.virtual.has(index)) pads[index] = pad
      return Array.from({ length: Math.max(4, pads.length) }, (_, index) => pads[index] ?? null)
    })
  }

  at(pad: number): Gamepad | undefined {
    return this.#pads.get(pad)
  }

  /** Forgets the real gamepads, so that the next sample connects them anew. */
  forgetReal(): void {
    for (const pad of this.#pads.keys()) if (!this.virtual.has(pad)) this.#pads.delete(pad)
  }

  /** What has changed on the real gamepads. */
  sample(): InputRecord[] {
    const real = this.#real()
    const records: InputRecord[] = []
    for (let pad = 0; pad < MAX_GAMEPADS; pad++) {
      const before = this.#pads.get(pad)
      if ((before || real[pad]) && !this.virtual.has(pad)) records.push(...changes(pad, before, real[pad]))
    }
    return records
  }

  problem({ type, pad = 0, index = 0, buttons = 0, axes = 0 }: GamepadRecord): string {
    if (!isIndex(pad, MAX_GAMEPADS)) return `there is no gamepad ${pad}`
    if (type === 'gamepadconnected') {
      const fits = [buttons, axes].every((count) => isIndex(count, MAX_GAMEPAD_CONTROLS + 1))
      return fits ? '' : `a gamepad has up to ${MAX_GAMEPAD_CONTROLS} buttons and axes`
    }
    const gamepad = this.#pads.get(pad)
    if (!gamepad) return `gamepad ${pad} is not connected`
    if (type === 'gamepadbutton' && !isIndex(index, gamepad.buttons.length))
      return `gamepad ${pad} has no button ${index}`
    if (type === 'gamepadaxis' && !isIndex(index, gamepad.axes.length)) return `gamepad ${pad} has no axis ${index}`
    return ''
  }

  apply(record: GamepadRecord, sent: boolean): void {
    const { type, pad = 0 } = record
    const gamepad = lookAlike(globalThis.Gamepad, {
      ...(this.#pads.get(pad) as object),
      ...this.#changedFields(record, sent),
      timestamp: performance.now(),
    })
    this.#pads.set(pad, gamepad)
    if (sent) this.virtual.add(pad)
    if (type === 'gamepaddisconnected') {
      this.#pads.delete(pad)
      this.virtual.delete(pad)
    }
    if (!type.endsWith('connected')) return
    // The browser's constructor takes only a gamepad of its own.
    const event = typeof GamepadEvent === 'function' ? new GamepadEvent(type, {} as GamepadEventInit) : new Event(type)
    setFields(event, { gamepad })
    dispatch(window, event)
  }

  #changedFields(record: GamepadRecord, sent: boolean): object {
    const { type, pad = 0, index = 0, value = 0, pressed = false, id = '' } = record
    const last = this.#pads.get(pad)!
    if (type === 'gamepadbutton') return { buttons: last.buttons.with(index, button(value, pressed)) }
    if (type === 'gamepadaxis') return { axes: last.axes.with(index, value) }
    if (type === 'gamepaddisconnected') return { connected: false }
    const { mapping, buttons, axes } = { ...STANDARD, ...record }
    return {
      id,
      index: pad,
      connected: true,
      mapping,
      buttons: Array.from({ length: buttons }, () => button(0, false)),
      axes: Array.from({ length: axes }, () => 0),
      hapticActuators: [],
      vibrationActuator: sent ? NO_RUMBLE : this.#real()[pad]?.vibrationActuator,
    }
  }

  #real(): Pads {
    try {
      return this.#readReal?.() ?? []
    } catch {
      // The page's permissions policy forbids gamepads.
      return []
    }
  }
}
