import type { TextState } from './edited-line.ts'
import type { Surface } from './surface.ts'
import { theme } from './theme.ts'
import type { Widget, WidgetInput } from './widget.ts'
import { WIDGET_KEYS } from './widget-keys.ts'

export interface FocusEvents {
  /** A widget has gained or lost the keyboard, or the pointer has moved a caret. */
  typingMoved(): void
  /** Runs a widget's panel now, so that its input goes to what the panel shows now. */
  deliver(widget: Widget): void
}

/** What takes the keyboard without being a widget, as the editor does. */
export interface Guest {
  /** What the hidden field holds for it. */
  readonly typed: TextState
  /** Returns whether the key was a command. */
  press(event: KeyboardEvent): boolean
}

/** Which widget has the keyboard, and what is typed in it. It knows nothing of the DOM. */
export class Focus {
  widget: Widget | null = null
  guest: Guest | null = null
  readonly typed: TextState = { text: '', caret: 0, anchor: 0 }
  /** Whether the next paint is to scroll the widget into sight. */
  revealing = false
  /** The widgets that Tab goes through, in the order of the last paint. Entries from `stopCount` on are stale. */
  readonly stops: Widget[] = []
  stopCount = 0
  /** Where Tab goes on from while no widget has the focus. Any other key ends that. */
  #last: Widget | null = null
  #initialText = ''
  readonly #events: FocusEvents

  constructor(events: FocusEvents) {
    this.#events = events
  }

  /** The widget, if it is a field. */
  get editing(): Widget | null {
    return this.widget?.editValue === null ? null : this.widget
  }

  /** A button or a slider that is clicked leaves Space and the arrows to the game, which is likely to need them. */
  clicked(widget: Widget): void {
    if (widget.editValue !== null || widget.kind === 'list' || widget.kind === 'choice') this.#give(widget)
    else this.#last = widget.kind === 'part' ? widget.parent : widget
  }

  /** Takes the keyboard from its widget or its guest. A field's text is committed or dropped. */
  release(commit: boolean): void {
    const { widget, editing } = this
    this.#last = null
    if (!widget && !this.guest) return
    this.widget = null
    this.guest = null
    if (editing && commit && this.typed.text !== this.#initialText) this.#send(editing, { typed: this.typed.text })
    this.#events.typingMoved()
  }

  /** A widget has come to stand for something else, so nothing that was begun in it may go on. */
  forget(widget: Widget): void {
    widget.inputs.length = 0
    widget.error = ''
    if (this.widget !== widget) return
    this.widget = null
    queueMicrotask(() => this.#events.typingMoved())
  }

  /** Acts on a `KeyboardEvent.key`, and returns whether the focus has a use for it. */
  press(key: string, shift: boolean): boolean {
    const { widget, editing } = this
    const from = widget ?? this.#last
    if (key === 'Tab' && from) return this.#step(from, shift ? -1 : 1)
    if (!widget) return false
    if (key === 'Escape' || (key === 'Enter' && editing)) {
      if (widget.kind === 'choice') widget.open = false
      this.release(key === 'Enter')
      this.#last = widget
      return true
    }
    const input = WIDGET_KEYS[widget.kind]?.[key]
    if (input) this.#send(widget, input)
    return input !== undefined
  }

  /** Call after the panels are painted. A widget that is out of sight loses the focus. */
  paint(surface: Surface): void {
    const { widget, editing } = this
    this.revealing = false
    if (!widget) return
    const region = surface.hits.regionOf(editing ? widget.line : widget)
    if (!region) queueMicrotask(() => this.release(true))
    else if (!editing) surface.outline(region.x, region.top, region.width, region.bottom - region.top, theme.accent)
  }

  #step(from: Widget, by: number): boolean {
    const stops = this.stops.slice(0, this.stopCount)
    const index = stops.indexOf(from)
    if (from.kind === 'choice') from.open = false
    this.release(true)
    if (index >= 0) this.#give(stops.at((index + by) % stops.length)!)
    this.revealing = true
    return index >= 0
  }

  /** A field starts with all of its text selected. */
  #give(widget: Widget): void {
    const text = String(widget.editValue)
    this.widget = widget
    this.#initialText = text
    Object.assign(this.typed, { text, caret: text.length, anchor: 0 })
    this.#events.typingMoved()
  }

  #send(widget: Widget, input: WidgetInput): void {
    widget.inputs.push(input)
    this.#events.deliver(widget)
  }
}
