import { cellsOf } from '../../../../console/text-cells.ts'
import type { Grip, Target } from '../../../ui/hit-map.ts'
import { theme } from '../../../ui/theme.ts'
import type { ViewContext } from './context.ts'

export interface ButtonLook {
  readonly label: string
  readonly tip?: string
  readonly on?: boolean
  readonly dim?: boolean
  readonly focused?: boolean
}

/** The editor's clickable boxes. A target is kept by its id, since only the same object stays lit between paints. */
export class Buttons {
  readonly #context: ViewContext
  readonly #targets = new Map<string, Target>()

  constructor(context: ViewContext) {
    this.#context = context
  }

  target(id: string, press: (grip: Grip) => unknown, tip = ''): Target {
    const click = (grip: Grip): void => void this.#context.editor.attempt(() => press(grip))
    const target = Object.assign(this.#targets.get(id) ?? {}, { keepsFocus: true, click, tip })
    this.#targets.set(id, target)
    return target
  }

  width(label: string): number {
    return (cellsOf(label) + 2) * this.#context.surface.metrics.cell
  }

  /** Paints a button as high as a title bar, and returns its width. */
  paint(
    id: string,
    { label, tip, on, dim, focused }: ButtonLook,
    x: number,
    top: number,
    press: () => unknown,
  ): number {
    const { surface, interaction } = this.#context
    const { title, line, cell, hairline } = surface.metrics
    const target = this.target(id, press, tip)
    const width = this.width(label)
    const plate = [x + hairline, top + hairline, width - 2 * hairline, title - 2 * hairline] as const
    const resting = on ? theme.selection : theme.control
    surface.rect(...plate, interaction.lit(target) ? theme.hover : resting)
    if (focused) surface.outline(...plate, theme.accent)
    surface.text(label, x + cell, top + ((title - line) >> 1), dim ? theme.dim : theme.text)
    surface.hits.add(x, top, width, title, target)
    return width
  }
}
