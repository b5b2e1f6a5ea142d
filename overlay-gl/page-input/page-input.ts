import type { InputRecord } from '../../console/replay/tape.ts'
import { errorText } from '../../engine/base/text.ts'
import { FORWARDED, isSent } from '../input/event-origin.ts'
import { stamp } from './dispatch.ts'
import { listenBetween } from './listener-order.ts'
import type { Mode } from './mode.ts'
import { overrideMethod, undoOverrides } from './override.ts'
import { isInput, RealEvents } from './real-events.ts'
import { type Group, GROUP_OF, lean, recordProblem } from './records.ts'
import { SecretFields } from './secret-fields.ts'
import { Sender } from './sender.ts'
import { belongsToOverlay } from './target-path.ts'

const PAGE_INPUT: unique symbol = Symbol.for('wirehud.pageInput')
const page = globalThis as { [PAGE_INPUT]?: PageInput }
const NOT_EVENTS = ['gamepadbutton', 'gamepadaxis', 'secret']

/** Reloading, the developer tools and the like go on working in a replay. */
const isBrowserShortcut = (event: Event): boolean =>
  event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key))

/** Stands between the page's real input and the game. */
class PageInput implements Mode {
  readonly sender = new Sender(this, (record) => this.send(record))
  readonly #watchers = new Set<{ heard: (record: InputRecord) => void }>()
  readonly #takeOvers = new Set<object>()
  readonly #real = new RealEvents()
  #secrets: SecretFields | null = null
  #sending = 0

  constructor() {
    listenBetween(
      [...GROUP_OF.keys(), 'focusout'].filter((type) => !NOT_EVENTS.includes(type)),
      (event) => this.#arrived(event),
    )
    // A record holds one event, with no finer or predicted ones.
    const isRecorded = (event: Event): boolean => this.watching || isSent(event)
    overrideMethod(PointerEvent.prototype, 'getCoalescedEvents', (real, event) =>
      isRecorded(event) && event.type === 'pointermove' && event.button === -1 ? [event] : real(),
    )
    overrideMethod(PointerEvent.prototype, 'getPredictedEvents', (real, event) => (isRecorded(event) ? [] : real()))
  }

  get watching(): boolean {
    return this.#watchers.size > 0
  }

  get takenOver(): boolean {
    return this.#takeOvers.size > 0
  }

  watch(heard: (record: InputRecord) => void): () => void {
    this.#secrets ??= new SecretFields(() => this.#tell({ type: 'secret' }))
    return this.#join(this.#watchers, { heard })
  }

  takeOver(): () => void {
    return this.#join(this.#takeOvers, {})
  }

  poll(): void {
    if (!this.watching || this.takenOver) return
    const { gamepads } = this.sender
    for (const record of gamepads.sample()) {
      this.#tell(record)
      gamepads.apply(record, false)
    }
  }

  send(record: InputRecord): string {
    const problem = recordProblem(record)
    if (problem) return problem
    const group = GROUP_OF.get(record.type)!
    this.#sending++
    try {
      const { target, send } = this.sender.prepare(record, group)
      if (this.watching && !this.#isSecret(record, group, target)) this.#tell(record)
      send()
      return ''
    } catch (error) {
      return `${record.type} could not be sent: ${errorText(error)}`
    } finally {
      this.#sending--
    }
  }

  release(): void {
    const { held, lock, gamepads, window } = this.sender
    for (const record of held.releases()) this.send(record)
    lock.unlock()
    lock.scripted = false
    for (const pad of gamepads.virtual) this.send(lean('gamepaddisconnected', { pad }))
    if (window.hidden) this.send({ type: 'visibilitychange' })
    if (window.blurred) this.send({ type: 'focus' })
  }

  /** Lets go of all that is held, and takes the hooks out of the page, unless a recording needs them. */
  dispose(): void {
    if (this.watching || this.takenOver) return
    this.release()
    undoOverrides()
    delete page[PAGE_INPUT]
  }

  #join<Member>(members: Set<Member>, member: Member): () => void {
    if (!this.watching && !this.takenOver) {
      this.sender.lock.catchUp()
      this.sender.gamepads.forgetReal()
    }
    members.add(member)
    return () => void members.delete(member)
  }

  #tell(record: InputRecord): void {
    for (const { heard } of this.#watchers) heard(record)
  }

  #isSecret(input: { readonly type: string }, group: Group, target: EventTarget): boolean {
    const isTyped = group === 'key' || input.type === 'input' || input.type === 'change'
    return isTyped && this.#secrets!.hides(input.type, target, input as KeyboardEvent)
  }

  /** Hears each event that the overlay has let through. */
  #arrived(event: Event): void {
    const { type } = event
    if (type === 'focusin') this.#secrets?.focusMoved()
    if (!event.isTrusted && !(FORWARDED in event)) return
    if (this.watching || this.takenOver) stamp(event)
    // The browser has derived it from a sent event.
    if (this.#sending > 0) return
    const group = GROUP_OF.get(type) ?? 'form'
    const [target] = event.composedPath()
    if (!isInput(event, group, target)) {
      const action = this.watching && !this.takenOver && this.#real.readAction(event, target)
      if (action) this.#tell(action)
    } else if (this.takenOver) {
      event.stopImmediatePropagation()
      if (event.cancelable && !isBrowserShortcut(event) && !belongsToOverlay(target)) event.preventDefault()
    } else if (!this.#handOver(event)) this.#record(event, group, target)
  }

  /** Gives a device back from sent input to the person who uses it. Returns whether the event was used up. */
  #handOver(event: Event): boolean {
    const { lock, held, capture, window } = this.sender
    const { type, code, pointerId } = event as KeyboardEvent & PointerEvent
    if (type === 'keydown' || type === 'pointerdown') lock.scripted = false
    if (type === 'keyup') held.keys.delete(code)
    if (type === 'pointerdown') capture.sent.delete(pointerId)
    if (type === 'focus') window.blurred = false
    if (type !== 'keydown' || code !== 'Escape' || !lock.virtual) return false
    // A browser also keeps the Escape that ends a lock from the page.
    event.stopImmediatePropagation()
    lock.unlock()
    return true
  }

  #record(event: Event, group: Group, target: EventTarget): void {
    if (group === 'lock') return this.#tell(this.sender.lock.realRecord(event))
    if (!this.watching) return
    // The next sample announces the gamepad.
    if (group === 'gamepad') return event.stopImmediatePropagation()
    const isSecret = this.#isSecret(event, group, target)
    const record = this.#real.read(event, group, target)
    if (record && !isSecret) this.#tell(record)
  }
}

/** The page's one `PageInput`, which all copies of wirehud share. */
export function pageInput(): PageInput {
  page[PAGE_INPUT] ??= new PageInput()
  return page[PAGE_INPUT]
}

export const disposePageInput = (): void => page[PAGE_INPUT]?.dispose()
