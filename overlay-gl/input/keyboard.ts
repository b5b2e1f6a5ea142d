import type { Prompt } from '../../console/prompt.ts'
import { HiddenField } from './hidden-field.ts'

/** The key under Escape has the second code on a Mac's ISO keyboard. */
export const DEFAULT_TOGGLE_KEYS = ['Backquote', 'IntlBackslash']

export interface KeyboardOptions {
  /** Values of `KeyboardEvent.code` or `.key`. */
  toggleKeys: readonly string[]
  pageRows(): number
  changed(): void
}

/** With several overlays on a page, the one whose canvas the pointer last entered has the toggle key. */
const keyboards: Keyboard[] = []

function isEditable(target: EventTarget | undefined): boolean {
  if (!(target instanceof HTMLElement)) return false
  if (target instanceof HTMLInputElement) return !/^(button|checkbox|color|radio|range|reset|submit)$/.test(target.type)
  return target.isContentEditable || target instanceof HTMLTextAreaElement
}

/** Opens and closes the console, and keeps what is typed into it away from the game. */
export class Keyboard {
  readonly #prompt: Prompt
  readonly #options: KeyboardOptions
  readonly #field: HiddenField
  readonly #listening = new AbortController()
  /** Keys whose press the game never saw. It gets the release of every other key. */
  readonly #swallowed = new Set<string>()

  constructor(canvas: HTMLCanvasElement, prompt: Prompt, options: KeyboardOptions) {
    this.#prompt = prompt
    this.#options = options
    this.#field = new HiddenField(canvas, ({ text, caret, anchor }) => {
      prompt.editor.edit(text, caret, anchor)
      options.changed()
    })
    keyboards.push(this)
    const first = { capture: true, signal: this.#listening.signal }
    window.addEventListener('keydown', (event) => this.#keyDown(event), first)
    window.addEventListener('keyup', (event) => this.#keyUp(event), first)
    window.addEventListener('keypress', (event) => this.#isOurs(event) && event.stopImmediatePropagation(), first)
    canvas.addEventListener('pointerenter', () => this.#takeToggleKey(), first)
  }

  setOpen(open: boolean): void {
    this.#prompt.open = open
    if (open) {
      // The game's next click can lock again. A request from here, with no click, would be refused.
      if (document.pointerLockElement) document.exitPointerLock()
      this.#field.focus(this.#prompt.editor)
    } else this.#field.remove()
    this.#options.changed()
  }

  dispose(): void {
    this.#listening.abort()
    this.#field.remove()
    keyboards.splice(keyboards.indexOf(this), 1)
  }

  #takeToggleKey(): void {
    if (keyboards.some((keyboard) => keyboard.#prompt.open)) return
    keyboards.unshift(...keyboards.splice(keyboards.indexOf(this), 1))
  }

  #isOurs(event: Event): boolean {
    const target = event.composedPath()[0]
    return this.#prompt.open && (target === this.#field.element || !isEditable(target))
  }

  #isToggle(event: KeyboardEvent): boolean {
    const keys = this.#options.toggleKeys
    if (event.ctrlKey || event.metaKey || event.altKey || !(keys.includes(event.code) || keys.includes(event.key)))
      return false
    // At an open prompt these are characters: ~ with Shift, and < or \ where a layout has them beside the left Shift.
    return (
      !this.#prompt.open || !(event.shiftKey || (event.code === 'IntlBackslash' && !/^(`|§|Dead)$/.test(event.key)))
    )
  }

  #keyDown(event: KeyboardEvent): void {
    const opens =
      !this.#prompt.open && keyboards[0] === this && !isEditable(event.composedPath()[0]) && this.#isToggle(event)
    if (!event.repeat) this.#swallowed.delete(event.code)
    if (!opens && !this.#isOurs(event)) {
      if (this.#swallowed.has(event.code)) event.stopImmediatePropagation()
      return
    }
    event.stopImmediatePropagation()
    const heldSinceBefore = event.repeat && !this.#swallowed.has(event.code)
    if (!event.repeat) this.#swallowed.add(event.code)

    if (this.#isToggle(event) && !event.isComposing) {
      event.preventDefault()
      if (event.repeat) return
      this.#field.accentPending = opens && event.key === 'Dead'
      this.setOpen(opens)
    } else if (heldSinceBefore) event.preventDefault()
    // Safari confirms IME text with an Enter that comes after the composition has ended, as key code 229.
    else if (!event.isComposing && event.keyCode !== 229) this.#edit(event)
  }

  #keyUp(event: KeyboardEvent): void {
    if (!event.isTrusted && event.composedPath()[0] === this.#field.previousFocus) return
    const { element, previousFocus } = this.#field
    if (this.#swallowed.delete(event.code)) event.stopImmediatePropagation()
    else if (event.composedPath()[0] === element && previousFocus && !previousFocus.contains(element)) {
      // The game listens on the element that had the focus, such as its canvas, which this event would not pass.
      event.stopImmediatePropagation()
      previousFocus.dispatchEvent(new KeyboardEvent('keyup', event))
    }
  }

  #edit(event: KeyboardEvent): void {
    const prompt = this.#prompt
    const { editor } = prompt
    if (this.#field.element.matches(':focus')) this.#field.pull()
    else this.#field.focus(editor)
    const page = Math.max(1, this.#options.pageRows() - 1)

    if (event.key === 'Escape') {
      if (editor.choices.length > 0) editor.choices = []
      else this.setOpen(false)
    } else if (event.key === 'Enter') prompt.submit()
    else if (event.key === 'Tab') editor.tab(event.shiftKey ? -1 : 1)
    else if (event.key === 'ArrowUp') editor.recall(1)
    else if (event.key === 'ArrowDown') editor.recall(-1)
    else if (event.key === 'PageUp') prompt.scroll += page
    else if (event.key === 'PageDown') prompt.scroll -= page
    else return
    event.preventDefault()
    this.#field.push(editor)
    this.#options.changed()
  }
}
