import { MAX_LINE_LENGTH, MAX_SCRIPT_LENGTH } from '../../console/limits.ts'
import { joinLines } from '../../console/parser.ts'
import { clip } from '../../engine/base/text.ts'
import type { TextState } from '../ui/edited-line.ts'
import { OWN_ATTRIBUTE, PREVIOUS_FOCUS, showModalHost, type WithPreviousFocus } from './modal-host.ts'

const OWN_EVENTS = [
  'beforeinput',
  'input',
  'change',
  'paste',
  'copy',
  'cut',
  'compositionstart',
  'compositionupdate',
  'compositionend',
]
const LONE_ACCENT = /^[`´^¨~ˇ˛¸˚°ºˆ˜]/

const MAX_ANNOUNCED_LENGTH = 2000
const KEPT_ANNOUNCEMENTS = 8

export interface FieldEvents {
  edited(state: TextState): void
  /** What a copy takes when nothing in the field is selected. */
  copied(): string
}

/**
 * An invisible text input. Characters come from it and never from key codes, so layouts, IMEs, paste, word moves and
 * on-screen keyboards work as they do anywhere. It is in the page only while something is being typed.
 */
export class HiddenField {
  readonly element: HTMLInputElement & WithPreviousFocus = document.createElement('input')
  /** Set when a dead key opened the prompt. Its accent is still pending, and would land on the first letter. */
  accentPending = false
  readonly #canvas: HTMLCanvasElement
  readonly #events: FieldEvents
  /** A screen reader reads out what is added here. */
  readonly #log = document.createElement('div')
  #isConsole = false
  #modalHost: Element | null = null

  constructor(canvas: HTMLCanvasElement, events: FieldEvents) {
    this.#canvas = canvas
    this.#events = events
    const { element } = this
    // One character past the limit gets in, so that a huge paste is refused and not run cut short.
    element.maxLength = MAX_LINE_LENGTH + 1
    for (const own of [element, this.#log]) own.toggleAttribute(OWN_ATTRIBUTE)
    element.spellcheck = false
    for (const name of ['autocomplete', 'autocapitalize', 'autocorrect']) element.setAttribute(name, 'off')
    // 16 px keeps iOS from zooming in on focus.
    element.style.cssText =
      'position:fixed;width:1px;height:16px;padding:0;border:0;font-size:16px;opacity:0;pointer-events:none'
    for (const type of OWN_EVENTS) element.addEventListener(type, (event) => event.stopPropagation())
    element.addEventListener('input', (event) => this.#input(event as InputEvent))
    element.addEventListener('paste', (event) => this.#paste(event))
    element.addEventListener('copy', (event) => this.#copy(event))
    this.#log.setAttribute('role', 'log')
    this.#log.setAttribute('aria-live', 'polite')
    this.#log.style.cssText = 'position:fixed;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)'
  }

  /** `name` is what a screen reader calls it: `console`, or a widget's label. */
  focus(state: TextState, name: string): void {
    const { element } = this
    this.#isConsole = name === 'console'
    element.setAttribute('aria-label', `wirehud ${name}`)
    if (!element.isConnected) {
      element[PREVIOUS_FOCUS] = document.activeElement
      // Beside the canvas, so that it works inside a full-screen element or a dialog. An IME opens its list here.
      const { left, bottom } = this.#canvas.getBoundingClientRect()
      element.style.left = `${Math.max(0, left) + 26}px`
      element.style.top = `${Math.max(0, Math.min(bottom, innerHeight) - 20)}px`
      const parent = this.#canvas.parentElement ?? document.body
      parent.append(element, this.#log)
      document.addEventListener('selectionchange', this.pull)
    }
    this.#push(state)
    element.focus({ preventScroll: true })
    if (this.focused) return
    this.#modalHost?.remove()
    this.#modalHost = showModalHost([element, this.#log])
    this.#push(state)
  }

  /** What had the focus before, and gets it back. */
  get previousFocus(): Element | null {
    return this.element[PREVIOUS_FOCUS] ?? null
  }

  /** Unlike `:focus`, this also holds while the window is in the background. */
  get focused(): boolean {
    return (this.element.getRootNode() as Document | ShadowRoot).activeElement === this.element
  }

  remove(): void {
    if (!this.element.isConnected) return
    const hadFocus = this.focused
    document.removeEventListener('selectionchange', this.pull)
    this.element.remove()
    this.#log.remove()
    this.#modalHost?.remove()
    this.#modalHost = null
    this.#log.replaceChildren()
    if (hadFocus && this.previousFocus instanceof HTMLElement) this.previousFocus.focus({ preventScroll: true })
  }

  announce(text: string): void {
    if (!this.#log.isConnected || text === '') return
    const paragraph = document.createElement('p')
    paragraph.textContent = clip(text, MAX_ANNOUNCED_LENGTH)
    this.#log.append(paragraph)
    if (this.#log.children.length > KEPT_ANNOUNCEMENTS) this.#log.firstChild!.remove()
  }

  #push({ text, caret, anchor }: TextState): void {
    if (this.element.value !== text) this.element.value = text
    this.element.setSelectionRange(
      Math.min(caret, anchor),
      Math.max(caret, anchor),
      caret < anchor ? 'backward' : 'forward',
    )
  }

  readonly pull = (): void => {
    const { value, selectionStart, selectionEnd, selectionDirection } = this.element
    const ends = [selectionStart ?? 0, selectionEnd ?? 0]
    const [caret, anchor] = selectionDirection === 'backward' ? ends : ends.reverse()
    this.#events.edited({ text: value, caret, anchor })
  }

  /** A text input would turn line breaks into spaces, and so run the lines together. */
  #paste(event: ClipboardEvent): void {
    const { element } = this
    const text = event.clipboardData?.getData('text/plain') ?? ''
    if (!this.#isConsole || !/[\r\n]/.test(text) || text.length > MAX_SCRIPT_LENGTH) return
    event.preventDefault()
    const line = joinLines(text).slice(0, element.maxLength)
    element.setRangeText(line, element.selectionStart ?? 0, element.selectionEnd ?? 0, 'end')
    this.pull()
  }

  #copy(event: ClipboardEvent): void {
    const text = this.element.selectionStart === this.element.selectionEnd && this.#events.copied()
    if (!text) return
    event.preventDefault()
    event.clipboardData?.setData('text/plain', text)
  }

  #input(event: InputEvent): void {
    const { element } = this
    if (this.accentPending && event.data) {
      const end = element.selectionEnd ?? 0
      const plain = event.data
        .replace(LONE_ACCENT, '')
        .normalize('NFD')
        .replace(/^(.)\p{M}/u, '$1')
        .normalize()
      this.accentPending = false
      if (plain !== event.data) {
        // Losing the focus is the only way to end a composition.
        const text = element.value.slice(0, end - event.data.length) + plain + element.value.slice(end)
        const caret = end - event.data.length + plain.length
        element.blur()
        this.focus({ text, caret, anchor: caret }, 'console')
      }
    }
    this.pull()
  }
}
