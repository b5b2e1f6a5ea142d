import { MAX_LINE_LENGTH } from '../../console/limits.ts'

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

export interface FieldState {
  text: string
  caret: number
  anchor: number
}

/**
 * An invisible text input. Characters come from it and never from key codes, so layouts, IMEs, paste, word moves and
 * on-screen keyboards work as they do anywhere. It is in the page only while something is being typed.
 */
export class HiddenField {
  readonly element = document.createElement('input')
  /** What had the focus before, and gets it back. */
  previousFocus: Element | null = null
  /** Set when a dead key opened the prompt. Its accent is still pending, and would land on the first letter. */
  accentPending = false
  readonly #canvas: HTMLCanvasElement
  readonly #onEdit: (state: FieldState) => void

  constructor(canvas: HTMLCanvasElement, onEdit: (state: FieldState) => void) {
    this.#canvas = canvas
    this.#onEdit = onEdit
    const { element } = this
    // One character past the limit gets in, so that a huge paste is refused and not run cut short.
    element.maxLength = MAX_LINE_LENGTH + 1
    element.spellcheck = false
    for (const name of ['autocomplete', 'autocapitalize', 'autocorrect']) element.setAttribute(name, 'off')
    element.setAttribute('aria-label', 'wirehud console')
    // 16 px keeps iOS from zooming in on focus.
    element.style.cssText =
      'position:fixed;width:1px;height:16px;padding:0;border:0;font-size:16px;opacity:0;pointer-events:none'
    for (const type of OWN_EVENTS) element.addEventListener(type, (event) => event.stopPropagation())
    element.addEventListener('input', (event) => this.#input(event as InputEvent))
  }

  focus(state: FieldState): void {
    const { element } = this
    if (!element.isConnected) {
      this.previousFocus = document.activeElement
      // Beside the canvas, so that it works inside a full-screen element or a dialog. An IME opens its list here.
      const { left, bottom } = this.#canvas.getBoundingClientRect()
      element.style.left = `${Math.max(0, left) + 26}px`
      element.style.top = `${Math.max(0, Math.min(bottom, innerHeight) - 20)}px`
      ;(this.#canvas.parentElement ?? document.body).append(element)
      document.addEventListener('selectionchange', this.pull)
    }
    this.push(state)
    element.focus({ preventScroll: true })
  }

  remove(): void {
    if (!this.element.isConnected) return
    const hadFocus = this.element.matches(':focus')
    document.removeEventListener('selectionchange', this.pull)
    this.element.remove()
    if (hadFocus && this.previousFocus instanceof HTMLElement) this.previousFocus.focus({ preventScroll: true })
  }

  push({ text, caret, anchor }: FieldState): void {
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
    this.#onEdit({ text: value, caret, anchor })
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
        this.focus({ text, caret, anchor: caret })
      }
    }
    this.pull()
  }
}
