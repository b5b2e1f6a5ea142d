import { baseName } from '../../../../engine/debugger/session/file-names.ts'
import { editBreakpoint, find, pickFile, toggleMarkers } from '../../../../console/editor/commands.ts'
import type { Tab } from '../../../../console/editor/files/tab.ts'
import { cellsOf } from '../../../../console/text-cells.ts'
import type { Box } from '../../../ui/hit-map.ts'
import { theme } from '../../../ui/theme.ts'
import type { ButtonLook, Buttons } from './buttons.ts'
import type { ViewContext } from './context.ts'
import { DISC, paintMark } from './marks.ts'

const MAX_NAME_CELLS = 28

/** A file's name, with its folder where another tab has the same name. */
export function tabName({ path }: Tab, tabs: readonly Tab[]): string {
  const shared = tabs.some((other) => other.path !== path && baseName(other.path) === baseName(path))
  return shared ? path.split('/').slice(-2).join('/') : baseName(path)
}

function toolbar(context: ViewContext): (ButtonLook & { press(): unknown })[] {
  const { editor } = context
  const { tab, workspace } = editor
  const inFile = (work: (tab: Tab) => unknown) => () => tab && work(tab)
  const withKeys = (work: () => unknown) => () => {
    work()
    context.takeKeys()
  }
  return [
    { label: 'open', tip: 'Open a file. Ctrl/Cmd+P', press: withKeys(() => pickFile(editor)) },
    {
      label: 'find',
      tip: 'Find and replace. Ctrl/Cmd+F',
      dim: !tab,
      press: withKeys(inFile((each) => find(editor, each))),
    },
    {
      label: 'break if',
      tip: "A breakpoint with a condition or a hit count, on the caret's line. Shift+F9, or Shift+click in the gutter",
      dim: !tab || !editor.session,
      press: withKeys(inFile((each) => editBreakpoint(editor, each))),
    },
    {
      label: 'changes',
      tip: "Mark the lines that differ from git's index. Ctrl/Cmd+Alt+M",
      on: workspace.markers && typeof tab?.baseline === 'string',
      dim: typeof tab?.baseline !== 'string',
      press: inFile((each) => toggleMarkers(editor, each)),
    },
    { label: 'save', tip: 'Ctrl/Cmd+S', dim: !tab?.dirty, press: inFile((each) => editor.save(each)) },
  ]
}

export function paintTitle(context: ViewContext, buttons: Buttons, { x, y, width }: Box): void {
  const { surface, interaction, panel, editor } = context
  const { title, line, padding, cell } = surface.metrics
  const textY = y + ((title - line) >> 1)
  const fold = buttons.target('fold', () => context.fold())
  const close = buttons.target('close', () => context.close())
  surface.rect(x, y, width, title, interaction.lit(fold) ? theme.control : theme.raised)
  surface.hits.add(x, y, width, title, fold)
  surface.text('×', x + width - padding - cell, textY, interaction.lit(close) ? theme.error : theme.faint)
  surface.hits.add(x + width - title, y, title, title, close)

  let left = x + padding
  if (panel.folded) left += (surface.text('▸', left, textY, theme.dim) + 1) * cell
  left += (surface.text('editor', left, textY, theme.accent) + 1) * cell
  let right = x + width - title - (padding >> 1)
  for (const button of panel.folded ? [] : toolbar(context).reverse()) {
    if (right - buttons.width(button.label) < left) break
    right -= buttons.width(button.label)
    buttons.paint(button.label, button, right, y, () => button.press())
  }
  surface.text(editor.tab?.path ?? '', left, textY, theme.dim, Math.floor((right - left) / cell) - 1)
}

/** The tabs that fit, with the active one among them. An arrow at an end leads to the next that does not. */
export function paintTabs(context: ViewContext, buttons: Buttons, { x, y, width }: Box): void {
  const { surface, interaction, editor } = context
  const { title, line, cell, hairline } = surface.metrics
  const { tabs, active } = editor.workspace
  const textY = y + ((title - line) >> 1)
  const names = tabs.map((tab) => tabName(tab, tabs))
  const widths = names.map((name) => (Math.min(MAX_NAME_CELLS, cellsOf(name)) + 6) * cell)
  const sum = (from: number, to: number): number => widths.slice(from, to).reduce((total, each) => total + each, 0)
  const arrows = sum(0, tabs.length) > width ? 2 * buttons.width('←') : 0
  const index = tabs.indexOf(active!)
  const activate = (tab: Tab | undefined): void => {
    editor.workspace.active = tab ?? active
    editor.inBar = false
    context.takeKeys()
  }
  let first = 0
  while (first < index && sum(first, index + 1) > width - arrows) first++

  surface.rect(x, y + title - hairline, width, hairline, theme.control)
  let left = x
  for (let i = first; i < tabs.length && sum(first, i + 1) <= width - arrows; i++) {
    const tab = tabs[i]
    const right = left + widths[i]
    const choose = buttons.target(`tab ${tab.path}`, () => activate(tab))
    const close = buttons.target(`close ${tab.path}`, () => {
      if (tab.dirty) context.takeKeys()
      editor.close(tab)
    })
    if (tab === active || interaction.lit(choose)) surface.rect(left, y, widths[i], title, theme.raised)
    if (tab === active) surface.rect(left, y + title - hairline, widths[i], hairline, theme.accent)
    const resting = tab === active ? theme.text : theme.dim
    surface.text(
      names[i],
      left + cell,
      textY,
      tab.conflict || tab.disk.diagnostic ? theme.error : resting,
      MAX_NAME_CELLS,
    )
    if (tab.dirty)
      paintMark(surface, DISC, right - Math.round(4.2 * cell), y + ((title - cell) >> 1), cell, theme.warning)
    surface.text('×', right - 2 * cell, textY, interaction.lit(close) ? theme.error : theme.faint)
    surface.hits.add(left, y, widths[i], title, choose)
    surface.hits.add(right - 3 * cell, y, 3 * cell, title, close)
    left = right
  }
  if (arrows === 0) return
  buttons.paint('earlier tab', { label: '←' }, x + width - arrows, y, () => activate(tabs[index - 1]))
  buttons.paint('later tab', { label: '→' }, x + width - arrows / 2, y, () => activate(tabs[index + 1]))
}
