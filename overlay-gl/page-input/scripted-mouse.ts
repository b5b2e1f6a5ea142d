import type { Mouse, MouseState } from '../../console/verbs/devtools/input.ts'
import { ancestry, focusableAround, gameFocus } from './focus.ts'
import { commonAncestor, crossings } from './hover.ts'
import { BUTTON_BITS, buttonsDown, MOUSE_ID, usualButton } from './pointer-events.ts'
import { lean } from './records.ts'
import { heldMods, scriptedInput, sendScripted } from './scripted.ts'
import { pathOf } from './target-path.ts'

const RIGHT = 2
/** The older `wheelDelta` counts this much for a notch, and the other way. */
const NOTCH = 120

/** A browser sends a disabled control no `mousedown`, `mouseup` or click. */
const isDisabled = (target: Element): boolean =>
  ancestry(target).some((element) => element.matches(':is(button, input, select, textarea):disabled'))

/** A mouse that sends the events that Chromium would, in its order. */
export class ScriptedMouse implements Mouse {
  readonly #elementAt: (x: number, y: number) => Element
  #hovered: Element | null = null
  #captor: Element | null = null
  #pressed: Element | null = null
  /** Where an event that is being sent has the pointer, before a record of the mouse says so. */
  #going: { x: number; y: number } | null = null

  constructor(elementAt: (x: number, y: number) => Element) {
    this.#elementAt = elementAt
  }

  get state(): MouseState {
    const { lock } = scriptedInput()
    const { x, y } = this.#place
    return { x, y, down: buttonsDown(this.#buttons), locked: lock.element !== null, target: pathOf(this.#target()) }
  }

  async moveTo(x: number, y: number): Promise<void> {
    if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight) {
      const size = `${innerWidth} by ${innerHeight} CSS pixels`
      throw new Error(`${x}, ${y} is outside the window, which is ${size} from the top left`)
    }
    const from = scriptedInput().held.mouse ? this.#place : { x, y }
    this.#going = { x, y }
    try {
      const movement = { dx: Math.floor(x) - Math.floor(from.x), dy: Math.floor(y) - Math.floor(from.y) }
      await this.#send('pointermove', await this.#aim(), movement)
    } finally {
      this.#going = null
    }
  }

  async moveBy(dx: number, dy: number): Promise<void> {
    const { x, y } = this.#place
    const { element } = scriptedInput().lock
    if (element) await this.#send('pointermove', element, { dx, dy })
    else await this.moveTo(x + dx, y + dy)
  }

  async down(button: number, count: number): Promise<void> {
    const sender = scriptedInput()
    const target = await this.#aim()
    const locked = sender.lock.element !== null
    const first = this.#buttons === 0
    const fields = { button, buttons: this.#buttons | BUTTON_BITS[button] }
    this.#pressed = target
    // Only the first button to go down, and the last to come up, have pointer events of their own.
    await this.#send(first ? 'pointerdown' : 'pointermove', target, fields)
    const hears = !sender.mouseEventsOff && !isDisabled(target)
    const allowed = !hears || (await this.#send('mousedown', target, { ...fields, detail: count }))
    const focused = focusableAround(target)
    if (allowed && focused.isConnected && focused !== gameFocus())
      sendScripted({ type: 'focusin', target: pathOf(focused) })
    if (button === RIGHT && !locked && !isDisabled(target)) await this.#send('contextmenu', target, fields)
  }

  async up(button: number, count: number): Promise<void> {
    const sender = scriptedInput()
    const target = await this.#aim()
    const clicked = this.#captor ?? (this.#pressed && commonAncestor(this.#pressed, target))
    const fields = { button, buttons: this.#buttons & ~BUTTON_BITS[button] }
    const counted = { ...fields, detail: this.#pressed ? count : 0 }
    this.#pressed = null
    await this.#send(fields.buttons === 0 ? 'pointerup' : 'pointermove', target, fields)
    if (!sender.mouseEventsOff && !isDisabled(target)) await this.#send('mouseup', target, counted)
    const wasCaptured = this.#captor !== null
    if (fields.buttons === 0) await this.#followCapture(fields)
    if (clicked && counted.detail > 0 && !isDisabled(clicked)) {
      await this.#send(button === 0 ? 'click' : 'auxclick', clicked, counted)
      if (button === 0 && count === 2) await this.#send('dblclick', clicked, counted)
    }
    if (wasCaptured) await this.#aim({ button, which: button + 1 })
  }

  async wheel(deltaX: number, deltaY: number): Promise<void> {
    const notches = { wheelDeltaX: -Math.sign(deltaX) * NOTCH, wheelDeltaY: -Math.sign(deltaY) * NOTCH }
    await this.#send('wheel', await this.#aim(), { deltaX, deltaY, ...notches })
  }

  unlock(): void {
    const { lock } = scriptedInput()
    if (lock.virtual) lock.unlock()
    else document.exitPointerLock()
  }

  /** It starts in the middle of the window. */
  get #place(): { x: number; y: number } {
    const { mouse } = scriptedInput().held
    if (this.#going) return this.#going
    return mouse ? { x: mouse.x ?? 0, y: mouse.y ?? 0 } : { x: innerWidth >> 1, y: innerHeight >> 1 }
  }

  get #buttons(): number {
    return scriptedInput().held.pointers.get(MOUSE_ID)?.buttons ?? 0
  }

  #target(): Element {
    const { x, y } = this.#place
    return scriptedInput().lock.element ?? this.#captor ?? this.#elementAt(x, y)
  }

  /** Sends the events that tell of a new element under the pointer, and gives that element. */
  async #aim(fields: object = {}): Promise<Element> {
    const gained = await this.#followCapture()
    const target = this.#target()
    const from = this.#hovered?.isConnected ? this.#hovered : null
    if (target !== from && !scriptedInput().lock.element) {
      this.#hovered = target
      for (const family of ['pointer', 'mouse'])
        for (const { type, target: node, related } of crossings(family, from, target))
          await this.#send(type, node, { ...fields, related: related ? pathOf(related) : '' })
    }
    if (gained) await this.#send('gotpointercapture', target)
    return target
  }

  /** Returns whether an element has gained the capture. */
  async #followCapture(fields: object = {}): Promise<boolean> {
    const { capture, lock } = scriptedInput()
    const wanted = capture.wanted.get(MOUSE_ID)
    const captor = wanted?.isConnected && !lock.element ? wanted : null
    if (captor === this.#captor) return false
    if (this.#captor) await this.#send('lostpointercapture', this.#captor, fields)
    this.#captor = captor
    return captor !== null
  }

  /** Gives false if the game cancelled it. The game's promises and React's updates run before the next event. */
  async #send(type: string, target: Node, fields: object = {}): Promise<boolean> {
    // A listener of the event before may have removed it.
    if (!target.isConnected) return true
    const mods = heldMods(scriptedInput().held.keys.keys())
    const all = { target: pathOf(target), mods, ...this.#place, buttons: this.#buttons, ...fields }
    return sendScripted(lean(type, all, { target: 'body', button: usualButton(type) }))
  }
}
