import { MODE_MEANINGS, type SoloControl, type ViewModeControl } from '../../../console/verbs/devtools/viewmode.ts'
import { VIEW_MODES } from '../../../console/view-modes.ts'
import { OVERDRAW_STEPS } from '../../backends/view-modes.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const BUTTON_ROWS = [VIEW_MODES.slice(0, 3), VIEW_MODES.slice(3, 5), VIEW_MODES.slice(5)]
const SWATCH_HEIGHT = 12

const LEGEND = OVERDRAW_STEPS.map(({ from, color }, i) => ({
  color,
  label: OVERDRAW_STEPS[i + 1]?.from === from + 1 ? `${from}` : `${from}+`,
}))

function legend(ui: PanelUi): void {
  const sketch = ui.sketch(SWATCH_HEIGHT + theme.cellHeight + 4)
  const width = sketch.width / LEGEND.length
  LEGEND.forEach(({ color, label }, i) => {
    sketch.rect(i * width, 2, width - 1, SWATCH_HEIGHT, color)
    sketch.text(label, (i + 0.5) * width - (label.length * sketch.cellWidth) / 2, SWATCH_HEIGHT + 4)
    sketch.describe(`${label} #${color.toString(16).padStart(6, '0')}`)
  })
}

interface PanelNeeds {
  readonly choice: ViewModeControl
  readonly solo: SoloControl
  readonly selected: () => string | null
  /** Runs work after the paint, and shows its error. */
  readonly act: (work: () => unknown) => void
}

/** The controls come first, so that none moves when the mode changes. */
export function viewModePanel({ choice, solo, selected, act }: PanelNeeds): (ui: PanelUi) => void {
  return (ui) => {
    const { mode } = choice
    ui.status(mode)
    for (const labels of BUTTON_ROWS) {
      const clicked = ui.buttons(labels, { lit: [mode] })
      if (clicked) act(() => choice.show(clicked))
    }
    const row = selected()
    const off = solo.row || row !== null ? undefined : 'select a row'
    if (ui.button(solo.row ? 'end solo' : 'solo', { off })) act(() => (solo.row ? solo.end() : solo.show(row!)))
    if (mode === 'overdraw') legend(ui)
    ui.text(MODE_MEANINGS[mode], theme.dim)
  }
}
