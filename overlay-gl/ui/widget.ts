import type { EditedLine } from './edited-line.ts'
import type { Grip, Target } from './hit-map.ts'
import { Scroller } from './scroller.ts'

export type WidgetKind =
  | 'button'
  | 'toggle'
  | 'slider'
  | 'number'
  | 'vector'
  | 'color'
  | 'text field'
  | 'choice'
  | 'tabs'
  | 'list'
  | 'section'
  | 'tree'
  | 'plot'
  /** A piece of another widget, with no name of its own. */
  | 'part'

/** A click or a drag has a grip. Text comes from the keyboard or the verb `click`. With nothing, it is a press. */
export interface WidgetInput {
  readonly grip?: Grip
  readonly typed?: string | undefined
  /** From an arrow key: how many items or steps to move by, or whether to unfold a row. */
  readonly move?: number
  readonly unfold?: boolean
}

/** Unused children are pruned at this count, so labels that change on every run do not leak memory. */
const PRUNE_AT = 256

/** What a widget remembers between runs of its panel, and the input that waits for the next. */
export class Widget implements Target {
  readonly kind: WidgetKind
  readonly label: string
  readonly parent: Widget | null
  readonly inputs: WidgetInput[] = []
  /** The run in which it last appeared. */
  seenIn = 0
  /** Why the last text was refused. */
  error = ''
  drags: Target['drags']
  /** Undefined until a person has folded or opened it. */
  open: boolean | undefined
  /** What it was last shown for. See `PanelUi.about`. */
  owner: unknown
  /** How far down its panel's rows it lies, in device pixels. */
  top = 0
  /** For a field: the value that typing starts from. Null for any other widget. */
  editValue: string | number | null = null
  line: EditedLine | null = null
  /** A number when the drag under way began, or a list's last selection. */
  base = NaN
  baseGrip: Grip | null = null
  /** A list's row that was last under the pointer, or -1. */
  hoveredRow = -1

  #scroller: Scroller | null = null
  #children: Map<string, Widget> | null = null
  /** The next widget with the same label. */
  #twin: Widget | null = null
  #pruneAt = PRUNE_AT

  constructor(kind: WidgetKind, label: string, parent: Widget | null) {
    this.kind = kind
    this.label = label
    this.parent = parent
  }

  get scroller(): Scroller {
    this.#scroller ??= new Scroller()
    return this.#scroller
  }

  /** The labels from its panel down to it. */
  get path(): string[] {
    return this.parent ? [...this.parent.path, this.label] : []
  }

  /** The root of its panel's widgets. */
  get root(): Widget {
    return this.parent?.root ?? this
  }

  child(kind: WidgetKind, label: string, run: number): Widget {
    this.#children ??= new Map<string, Widget>()
    const children = this.#children
    let widget = children.get(label)
    if (!widget) {
      if (children.size >= this.#pruneAt) this.#prune(children, run)
      widget = new Widget(kind, label, this)
      children.set(label, widget)
    }
    while (widget.seenIn === run || widget.kind !== kind) {
      widget.#twin ??= new Widget(kind, label, this)
      widget = widget.#twin
    }
    widget.seenIn = run
    return widget
  }

  /** The named widgets under this one that appeared in a run. */
  *descendants(run: number): Generator<Widget> {
    for (const first of this.#children?.values() ?? []) {
      for (let widget: Widget | null = first; widget; widget = widget.#twin) {
        if (widget.seenIn !== run || widget.kind === 'part' || widget.kind === 'plot') continue
        yield widget
        yield* widget.descendants(run)
      }
    }
  }

  click(grip: Grip): void {
    if (this.editValue === null) this.inputs.push({ grip })
  }

  drag(grip: Grip): void {
    if (this.inputs.at(-1)?.grip !== grip) this.inputs.push({ grip })
  }

  #prune(children: Map<string, Widget>, run: number): void {
    for (const [label, child] of children)
      if (child.seenIn < run - 64 && child.open === undefined) children.delete(label)
    this.#pruneAt = children.size * 2 + PRUNE_AT
  }
}
