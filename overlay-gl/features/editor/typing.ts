import type { Field } from '../../../console/editor/bar.ts'
import { copied, cut } from '../../../console/editor/commands.ts'
import type { Editor } from '../../../console/editor/editor.ts'
import { pressKey } from '../../../console/editor/keys.ts'
import { pictureBox } from '../../../engine/base/picture-box.ts'
import { isAltShortcut } from '../../input/alt-shortcut.ts'
import type { TextState } from '../../ui/edited-line.ts'
import type { Guest } from '../../ui/focus.ts'
import type { EditorNeeds } from './needs.ts'

const EMPTY: TextState = { text: '', caret: 0, anchor: 0 }

const isFocusKey = (event: KeyboardEvent): boolean => event.code === 'KeyE' && isAltShortcut(event)

/**
 * The editor's side of the keyboard. A bar's field lives in the hidden field, as the console's line does. For the code
 * the hidden field stays empty, and what is typed, composed or pasted there goes to the caret.
 */
export class Typing implements Guest {
  /** What an IME has not yet committed. */
  composing = ''
  /** Where the caret was last painted, in device pixels. */
  caretPoint = (): { x: number; y: number } => ({ x: 0, y: 0 })
  readonly #editor: Editor
  readonly #needs: EditorNeeds
  readonly #shown: () => boolean
  readonly #scratch = { ...EMPTY }
  #inComposition = false

  constructor(editor: Editor, needs: EditorNeeds, shown: () => boolean, signal: AbortSignal) {
    this.#editor = editor
    this.#needs = needs
    this.#shown = shown
    const { keyboard } = needs
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ): void => {
      const listener = (event: HTMLElementEventMap[Type]): void => {
        if (this.hasKeys) handle(event)
      }
      keyboard.field.element.addEventListener(type, listener, { signal })
    }
    on('beforeinput', (event) => this.#beforeInput(event))
    on('input', () => this.#fieldEdited())
    on('compositionstart', () => this.#startComposition())
    on('compositionupdate', ({ data }) => this.#compose(data))
    on('compositionend', ({ data }) => this.#endComposition(data))
    on('paste', (event) => this.#paste(event))
    on('copy', (event) => this.#copy(event))
    on('cut', (event) => this.#cut(event))

    const others = keyboard.shortcut
    keyboard.shortcut = (event) => {
      if (!isFocusKey(event) || !shown()) return others?.(event) ?? false
      this.take()
      return true
    }
    signal.addEventListener('abort', () => this.release())
  }

  get hasKeys(): boolean {
    return this.#needs.interaction.focus.guest === this
  }

  get typed(): TextState {
    return this.#field ?? this.#scratch
  }

  take(): void {
    const { interaction, switches } = this.#needs
    if (this.hasKeys || !this.#shown()) return
    interaction.focus.release(true)
    interaction.focus.guest = this
    this.#inComposition = false
    this.composing = ''
    Object.assign(this.#scratch, EMPTY)
    this.#needs.keyboard.follow()
    // An editor that a stop has opened is now the user's choice, and comes back after a reload.
    switches.show('editor', true)
    void this.#editor.workspace.refreshActive()
  }

  release(): void {
    if (this.hasKeys) this.#needs.interaction.focus.release(true)
  }

  /** Hands the hidden field what is being typed in now. */
  follow(): void {
    const { keyboard } = this.#needs
    // Giving it the focus again makes the browser lay out the page, which the code's keys and scrolls can do without.
    const asItShouldBe = !this.#field && keyboard.field.focused && keyboard.field.element.value === ''
    if (!this.hasKeys || this.#inComposition || asItShouldBe) return
    Object.assign(this.#scratch, EMPTY)
    keyboard.follow()
  }

  press(event: KeyboardEvent): boolean {
    if (pressKey(this.#editor, event)) return true
    if (event.key === 'Escape') this.release()
    // The browser's Tab would take the focus out of the hidden field.
    return event.key === 'Escape' || event.key === 'Tab'
  }

  get #field(): Field | undefined {
    const bar = this.#editor.activeBar
    return bar?.fields[bar.focus]
  }

  #inCode(work: () => void): void {
    void this.#editor.attempt(() => {
      if (!this.#editor.activeBar) work()
    })
  }

  #beforeInput(event: InputEvent): void {
    const { data, inputType } = event
    if (this.#field || !event.cancelable || inputType.includes('Composition')) return
    event.preventDefault()
    if (data) this.#inCode(() => this.#editor.type(data))
  }

  #fieldEdited(): void {
    if (this.#field) void this.#editor.attempt(() => this.#editor.bar?.edited?.())
  }

  /** An IME opens its list at the hidden field. */
  #startComposition(): void {
    const { access, keyboard } = this.#needs
    const { canvas } = access
    const { left, top } = canvas.getBoundingClientRect()
    const picture = pictureBox(canvas)
    const { x, y } = this.caretPoint()
    this.#inComposition = true
    keyboard.field.element.style.left = `${left + picture.x + (x * picture.width) / canvas.width}px`
    keyboard.field.element.style.top = `${top + picture.y + (y * picture.height) / canvas.height}px`
  }

  #compose(text: string): void {
    if (!this.#editor.activeBar) this.composing = text
    this.#needs.repaint()
  }

  #endComposition(text: string): void {
    this.#inComposition = false
    this.composing = ''
    this.#inCode(() => {
      if (text !== '') this.#editor.type(text)
    })
  }

  #paste(event: ClipboardEvent): void {
    if (this.#field) return
    const text = event.clipboardData?.getData('text/plain')
    event.preventDefault()
    if (text) this.#inCode(() => this.#editor.edit((buffer) => buffer.replace(text)))
  }

  /** Returns whether it was the code that was copied. */
  #copy(event: ClipboardEvent): boolean {
    const { tab, activeBar } = this.#editor
    if (!tab || activeBar || !event.clipboardData) return false
    event.preventDefault()
    event.clipboardData.setData('text/plain', copied(tab))
    return true
  }

  #cut(event: ClipboardEvent): void {
    if (this.#copy(event)) this.#inCode(() => cut(this.#editor))
  }
}
