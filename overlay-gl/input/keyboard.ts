import { chordsOf } from '../../console/key-names.ts'
import type { Prompt } from '../../console/prompt.ts'
import type { Focus } from '../ui/focus.ts'
import { forwardKeyUp, isSent, listenFirst, realPointerLock } from './event-origin.ts'
import { HiddenField } from './hidden-field.ts'

/** The key under Escape has the second code on a Mac's ISO keyboard. */
export const DEFAULT_TOGGLE_KEYS = ['Backquote', 'IntlBackslash']

export interface KeyboardOptions {
  /** Values of `KeyboardEvent.code` or `.key`. */
  toggleKeys: readonly string[]
  pageRows(): number
  runBind(line: string): void
  /** Stops long work, and returns whether there was any. */
  interrupt(): boolean
  changed(): void
}

/** With several overlays on a page, the one whose canvas the pointer last entered has the toggle key and the binds. */
const keyboards: Keyboard[] = []

/** Whether the key being dispatched is the page's own, and no shortcut: it is typed into a field, or was sent. */
export function isEditable(target: EventTarget | undefined): boolean {
  if (isSent(window.event)) return true
  if (!(target instanceof HTMLElement)) return false
  if (target instanceof HTMLInputElement) return !/^(button|checkbox|color|radio|range|reset|submit)$/.test(target.type)
  return target.isContentEditable || target instanceof HTMLTextAreaElement
}

/** Opens and closes the console, runs binds, and keeps what is typed into the console or a field away from the game. */
export class Keyboard {
  readonly field: HiddenField
  /** Hears each key first, wherever the focus is. A key for which it returns true goes nowhere else. */
  shortcut: ((event: KeyboardEvent) => boolean) | undefined
  /** The line as it was at a Tab that came before completion had loaded, or ''. */
  earlyTab = ''
  readonly #prompt: Prompt
  readonly #focus: Focus
  readonly #options: KeyboardOptions
  /** Keys whose press the game never saw. It gets the release of every other key. */
  readonly #swallowed = new Set<string>()

  constructor(canvas: HTMLCanvasElement, prompt: Prompt, focus: Focus, options: KeyboardOptions, signal: AbortSignal) {
    this.#prompt = prompt
    this.#focus = focus
    this.#options = options
    this.field = new HiddenField(canvas, {
      edited: (state) => {
        if (focus.editing || focus.guest) Object.assign((focus.guest ?? focus).typed, state)
        else prompt.editor.edit(state.text, state.caret, state.anchor)
        options.changed()
      },
      copied: () => (focus.editing || focus.guest ? '' : prompt.scrollback.copyable),
    })
    keyboards.push(this)
    const first = { capture: true, signal }
    listenFirst('keydown', (event) => this.#keyDown(event), signal)
    listenFirst('keyup', (event) => this.#keyUp(event), signal)
    listenFirst(
      'keypress',
      (event) => {
        if (this.#isOurs(event)) event.stopImmediatePropagation()
      },
      signal,
    )
    canvas.addEventListener('pointerenter', () => this.#takeToggleKey(), first)
    // Each of these changes which part of the page can take the focus.
    for (const type of ['fullscreenchange', 'close']) document.addEventListener(type, () => this.refocus(), first)
    signal.addEventListener('abort', () => {
      this.field.remove()
      keyboards.splice(keyboards.indexOf(this), 1)
    })
  }

  get typing(): boolean {
    return this.#prompt.open || this.#focus.widget !== null || this.#focus.guest !== null
  }

  setOpen(open: boolean): void {
    this.#prompt.open = open
    this.#focus.release(true)
    // The game's next click can lock the pointer again. The overlay cannot, since browsers refuse a lock without a
    // click.
    if (open && realPointerLock()) document.exitPointerLock()
    this.follow()
  }

  /** Hands the hidden field to whatever is being typed in, or takes it out of the page. */
  follow(): void {
    const { editing, typed, guest } = this.#focus
    if (editing) this.field.focus(typed, editing.path.join(' ').trim())
    else if (guest) this.field.focus(guest.typed, 'editor')
    else if (this.#prompt.open) this.field.focus(this.#prompt.editor, 'console')
    else this.field.remove()
    this.#options.changed()
  }

  /** Puts the hidden field into the page anew, if something is being typed. */
  refocus(): void {
    if (!this.field.element.isConnected) return
    this.field.remove()
    this.follow()
  }

  #takeToggleKey(): void {
    if (keyboards.some((keyboard) => keyboard.typing)) return
    keyboards.unshift(...keyboards.splice(keyboards.indexOf(this), 1))
  }

  #isOurs(event: Event): boolean {
    const target = event.composedPath()[0]
    return this.typing && (target === this.field.element || !isEditable(target))
  }

  #isToggle(event: KeyboardEvent): boolean {
    const keys = this.#options.toggleKeys
    if (event.ctrlKey || event.metaKey || event.altKey || this.#focus.editing || this.#focus.guest) return false
    if (!keys.includes(event.code) && !keys.includes(event.key)) return false
    // At an open prompt these are characters: ~ with Shift, and < or \ where a layout has them beside the left Shift.
    return (
      !this.#prompt.open || !(event.shiftKey || (event.code === 'IntlBackslash' && !/^(`|§|Dead)$/.test(event.key)))
    )
  }

  #boundLine(event: KeyboardEvent): string | undefined {
    const { entries } = this.#prompt.binds
    if (entries.size === 0) return undefined
    return chordsOf(event)
      .map((chord) => entries.get(chord))
      .find(Boolean)
  }

  /** Offers a key to the focused widget, unless that is a field. A key that it has no use for ends the focus. */
  #workWidget(event: KeyboardEvent): boolean {
    const focus = this.#focus
    if (focus.editing || focus.guest || (event.repeat && !this.#swallowed.has(event.code))) return false
    if (event.key === 'Shift') return focus.widget !== null
    const offered = !event.ctrlKey && !event.metaKey && !event.altKey && (focus.widget !== null || !this.#prompt.open)
    if (offered && focus.press(event.key, event.shiftKey)) return true
    focus.release(true)
    return false
  }

  #keyDown(event: KeyboardEvent): void {
    if (this.shortcut?.(event) || (event.key === 'Escape' && this.#options.interrupt()) || this.#workWidget(event)) {
      event.stopImmediatePropagation()
      event.preventDefault()
      this.#swallowed.add(event.code)
      return
    }
    const ours = this.#isOurs(event)
    const free = !this.typing && keyboards[0] === this && !isEditable(event.composedPath()[0])
    const toggles = (ours || free) && this.#isToggle(event) && !event.isComposing
    // Function keys type nothing, so their binds also work at the prompt.
    const line = free || (ours && /^F\d/.test(event.key)) ? this.#boundLine(event) : undefined
    if (!event.repeat) this.#swallowed.delete(event.code)
    if (!ours && !toggles && !line) {
      if (this.#swallowed.has(event.code)) event.stopImmediatePropagation()
      return
    }
    event.stopImmediatePropagation()
    const heldSinceBefore = event.repeat && !this.#swallowed.has(event.code)
    if (!event.repeat) this.#swallowed.add(event.code)

    if (toggles || line || heldSinceBefore) {
      event.preventDefault()
      if (event.repeat) return
      if (!toggles) {
        this.#options.runBind(line!)
        return
      }
      this.field.accentPending = free && event.key === 'Dead'
      this.setOpen(free)
    }
    // Safari confirms IME text with an Enter that comes after the composition has ended, as key code 229.
    else if (!event.isComposing && event.keyCode !== 229) {
      if (this.field.focused) this.field.pull()
      else this.follow()
      const focus = this.#focus
      const wasCommand = focus.editing
        ? focus.press(event.key, event.shiftKey)
        : (focus.guest?.press(event) ?? this.#editPrompt(event))
      if (!wasCommand) return
      event.preventDefault()
      this.follow()
    }
  }

  #keyUp(event: KeyboardEvent): void {
    const { element, previousFocus } = this.field
    if (!event.isTrusted && event.composedPath()[0] === previousFocus) return
    if (this.#swallowed.delete(event.code)) event.stopImmediatePropagation()
    else if (event.composedPath()[0] === element && previousFocus && !previousFocus.contains(element)) {
      // The game listens on the element that had the focus, such as its canvas, which this event would not pass.
      event.stopImmediatePropagation()
      forwardKeyUp(previousFocus, event)
    }
  }

  /** Returns whether the key was a command. The hidden field takes all others. */
  #editPrompt(event: KeyboardEvent): boolean {
    const prompt = this.#prompt
    const { editor } = prompt
    const { key } = event
    const page = Math.max(1, this.#options.pageRows() - 1)
    if (key === 'Escape') {
      if (editor.searching) editor.endSearch(false)
      else if (editor.choices.length > 0) editor.choices = []
      else prompt.open = false
    } else if (key === 'Enter') prompt.submit()
    else if (key === 'Tab') editor.tab(event.shiftKey ? -1 : 1)
    else if (key === 'ArrowUp') editor.recall(1)
    else if (key === 'ArrowDown') editor.recall(-1)
    else if (key === 'PageUp') prompt.scroll += page
    else if (key === 'PageDown') prompt.scroll -= page
    else if (key === 'ArrowRight' && editor.searching) editor.endSearch(true)
    else if (chordsOf(event).includes('ctrl+r')) editor.search()
    else return false
    this.earlyTab = key === 'Tab' && !prompt.complete ? editor.text : ''
    return true
  }
}
