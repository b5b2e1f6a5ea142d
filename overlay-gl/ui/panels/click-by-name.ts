import { didYouMean } from '../../../engine/base/suggest.ts'
import { quote } from '../../../engine/base/text.ts'
import type { Panel } from './panel-registry.ts'
import type { PanelRunner } from './panel-runner.ts'
import type { Widget } from '../widget.ts'

interface Found {
  readonly panel: Panel
  readonly widget: Widget
  /** `panel/section/label` */
  readonly name: string
}

/** The widgets of each panel's last run, painted or not. */
export function widgetsOf(panels: readonly Panel[]): Found[] {
  return panels.flatMap((panel) => {
    const widgets = [...panel.memory.widgets.descendants(panel.memory.lastRun)]
    return widgets.map((widget) => ({ panel, widget, name: [panel.name, ...widget.path].join('/') }))
  })
}

function find(runner: PanelRunner, panels: readonly Panel[], name: string): Found {
  const wanted = name.toLowerCase()
  const [panelName] = wanted.split('/')
  const named = (panel: Panel): boolean => panel.name.toLowerCase() === panelName
  const searched = panels.filter((panel) => panel.switch.on || named(panel))
  for (const panel of searched) runner.read(panel)
  const all = widgetsOf(searched)
  const endsWith = (found: Found, tail: string): boolean => `/${found.name}`.toLowerCase().endsWith(tail)
  const exact = all.filter((found) => found.name.toLowerCase() === wanted)
  const near = all.filter(
    (found) =>
      endsWith(found, `/${wanted}`) || (named(found.panel) && endsWith(found, wanted.slice(panelName.length) || '\n')),
  )
  const matches = exact.length > 0 ? exact : near
  if (matches.length === 1) return matches[0]
  const listed = matches.slice(0, 6).map((found) => found.name)
  if (matches.length > 1) throw new Error(`${quote(name)} fits ${matches.length} widgets: ${listed.join(', ')}`)
  const known = all.map((found) => (wanted.includes('/') ? found.name : found.widget.label))
  const advice = didYouMean(name, known) || ' Open its section first, and write panel/label if its panel is off.'
  throw new Error(`no widget is named ${quote(name)}.${advice}`)
}

/** Clicks a widget, or gives it a value, and runs its panel at once. Returns the widget's full name. */
export function clickByName(runner: PanelRunner, panels: readonly Panel[], name: string, typed?: string): string {
  const found = find(runner, panels, name)
  const { panel, widget } = found
  widget.inputs.unshift({ typed })
  runner.read(panel, true)
  const error = widget.error || panel.memory.clickError
  widget.error = ''
  if (error) throw new Error(error)
  return found.name
}
