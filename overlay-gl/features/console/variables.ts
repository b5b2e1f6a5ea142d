import type { DeclaredVariable } from '../../../console/variable.ts'
import type { Variables } from '../../../console/variables.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'

function widgetFor(ui: PanelUi, { name, value, definition }: DeclaredVariable): unknown {
  const { type, values, min, max, step = type === 'integer' ? 1 : undefined } = definition
  if (type === 'boolean') return ui.toggle(name, value as boolean)
  if (type === 'enum') return ui.choice(name, value as string, values!)
  if (type === 'string') return ui.textField(name, value as string)
  if (type === 'color') return ui.color(name, value as number)
  if (type === 'vector') return ui.vector(name, value as Vec3, { step })
  const bounded = min !== undefined && max !== undefined && min < max && Number.isFinite(max - min)
  return bounded
    ? ui.slider(name, value as number, min, max, { step })
    : ui.number(name, value as number, { min, max, step })
}

export function variablesPanel(variables: Variables): (ui: PanelUi) => void {
  const isOurs = ({ name }: DeclaredVariable): boolean => name.startsWith('hud.')
  return (ui) => {
    const row = (variable: DeclaredVariable): void => {
      const value = widgetFor(ui, variable)
      if (value !== variable.value) variables.choose(variable, () => variable.set(value))
      if (variable.definition.help) ui.tooltip(variable.definition.help)
    }
    const own = variables.list.filter((variable) => !isOurs(variable))
    own.forEach(row)
    ui.section('overlay', () => variables.list.filter(isOurs).forEach(row), { open: own.length === 0 })
    const changed = variables.list.filter(({ isDefault }) => !isDefault)
    ui.status(changed.length > 0 ? `${changed.length} changed` : '')
    if (changed.length > 0 && ui.button('reset all'))
      for (const variable of changed) variables.choose(variable, () => variable.reset())
  }
}
