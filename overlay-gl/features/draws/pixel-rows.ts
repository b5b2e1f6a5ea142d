import type { PixelHistory } from '../../../console/verbs/pixel.ts'
import { plural } from '../../../engine/base/text.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const MAX_ROWS = 8
const SWATCH = 10

function colorRow(ui: PanelUi, color: string, text: string): void {
  const sketch = ui.sketch(theme.cellHeight)
  const left = SWATCH + sketch.cellWidth
  const right = sketch.width - color.length * sketch.cellWidth
  sketch.rect(0, 3, SWATCH, SWATCH, parseInt(color.slice(1), 16))
  sketch.text(text, left, 0, theme.text, right - left - sketch.cellWidth)
  sketch.text(color, right, 0, theme.dim)
  sketch.describe(`${text} ${color}`)
}

/** The last draw calls that changed a pixel, each with the colour that it left. */
export function pixelRows(ui: PanelUi, { x, y, before, draws }: PixelHistory): void {
  const some = draws.length > MAX_ROWS ? `the last ${MAX_ROWS} of ` : ''
  ui.text(`pixel ${x}, ${y}: ${some}${plural(draws.length, 'draw')}`, theme.accent)
  if (before && !some) colorRow(ui, before, 'background')
  for (const { n, name, pass, color } of draws.slice(-MAX_ROWS))
    colorRow(ui, color, `${String(n ?? '-').padEnd(4)} ${name}${pass ? ` in ${pass}` : ''}`)
}
