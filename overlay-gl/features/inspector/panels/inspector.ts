import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { selectedOwner } from '../../../../engine/devtools/presets.ts'
import { editsOf } from '../../../../engine/devtools/props.ts'
import { findRow, labelOf } from '../../../../engine/devtools/tree-rows.ts'
import { subject } from '../../../../engine/devtools/current.ts'
import type { Card, Field, LinearColor, TreeNode } from '../../../../engine/devtools/subject.ts'
import { inspect } from '../../../../engine/base/inspect.ts'
import type { Vec3 } from '../../../../engine/draw/placement.ts'
import { copyText } from '../../../input/clipboard.ts'
import type { PanelUi } from '../../../ui/panels/panel-ui.ts'
import { numberText } from '../../../ui/row-cursor.ts'
import { theme } from '../../../ui/theme.ts'
import { reasonRow } from './reason-row.ts'
import type { Act, Build } from './shared.ts'

const MAX_FIELDS = 32

/** A swatch cannot show a channel outside 0 to 1, so such a colour is edited as its three numbers. */
function linearColorRow(ui: PanelUi, name: string, color: LinearColor): LinearColor {
  const shown = { x: color.r, y: color.g, z: color.b }
  const edited = ui.vector(`${name} (HDR)`, shown, { step: 0.05 })
  ui.tooltip('Linear red, green and blue. A channel lies outside 0 to 1')
  return edited === shown ? color : { r: edited.x, g: edited.y, b: edited.z }
}

/** Returns the field's new value, or the one it has. */
function widgetFor(ui: PanelUi, { name, type, value, min, max, step }: Field): unknown {
  if (type === 'number')
    return min! < max!
      ? ui.slider(name, value as number, min, max, { step })
      : ui.number(name, value as number, { min, max, step })
  if (type === 'boolean') return ui.toggle(name, value as boolean)
  if (type === 'string') return ui.textField(name, value as string)
  if (type === 'vector') return ui.vector(name, value as Vec3, { step })
  if (type === 'color' && typeof value === 'object') return linearColorRow(ui, name, value as LinearColor)
  if (type === 'color') return ui.color(name, value as number)
  ui.value(name, type === 'function' ? 'a function' : inspect(value, 28), { color: theme.dim })
  return value
}

function editRows(ui: PanelUi, act: Act, card: Card): void {
  for (const field of card.fields.slice(0, MAX_FIELDS)) {
    const value = widgetFor(ui, field)
    if (!Object.is(value, field.value)) act((store) => store.setProp({ id: card.id, name: field.name, value }))
  }
  if (card.fields.length > MAX_FIELDS) ui.text(`${card.fields.length - MAX_FIELDS} more fields: use set`, theme.dim)
  if (Object.keys(editsOf(card.id)).length === 0) return
  ui.text('Tried, not saved', theme.warning)
  const clicked = ui.buttons(['reset', 'copy as prop'])
  if (clicked) act((store) => (clicked === 'reset' ? store.resetProps(card.id) : copyText(store.copyAsProp(card.id))))
}

function replacedRows(ui: PanelUi, act: Act, nodeId: string): void {
  const marks = subject().marksOf(nodeId)
  if (!marks.some(({ replaced }) => replaced)) return
  ui.text('The game has replaced an edited part', theme.warning)
  if (ui.button('reset all')) act((store) => store.resetProps(nodeId))
}

function presetRows(ui: PanelUi, act: Act): void {
  const { presets, preset } = devtools.getState()
  const chosen = presets.length > 0 ? ui.choice('preset', preset ?? '-', presets) : preset
  if (chosen !== preset && presets.includes(chosen!)) act((store) => store.applyPreset(chosen!))
  const name = ui.textField('save preset as', '')
  if (name) act((store) => store.savePreset(name))
}

const brief = (value: unknown): string => (typeof value === 'number' ? numberText(value, -1) : inspect(value, 16))

function tieRows(ui: PanelUi, node: TreeNode): void {
  const { systems, relations } = subject().ties(node)
  const { targets, ...others } = relations
  const label = (id: string): string => (subject().has(id) ? labelOf(findRow(id).node) : id)
  const { parent } = findRow(node.id)
  if (systems.length > 0) ui.text(`systems: ${systems.join(', ')}`, theme.dim)
  if (parent) ui.value('parent', labelOf(parent.node))
  for (const [name, ids] of Object.entries({ ...others, ...targets }))
    ui.value(name, [ids as string | string[]].flat().map(label).join(', '))
}

export function inspectorPanel(act: Act): Build {
  return (ui) => {
    const node = selectedOwner()
    ui.status(node ? labelOf(node) : 'nothing selected')
    if (!node) return ui.text('Click something in the game, or in the tree.', theme.dim)
    ui.about(node.id)
    reasonRow(ui, node.id)
    const cards = devtools.getState().cards(node.id)
    for (const card of cards.filter(({ kind }) => kind !== 'trait')) {
      ui.section(card.name, () => {
        if (card.description) ui.text(card.description, theme.dim)
        if (card.source ?? card.wiki) ui.tooltip([card.source, card.wiki].filter(Boolean).join('\n'))
        editRows(ui, act, card)
      })
    }
    replacedRows(ui, act, node.id)
    if (cards.some(({ kind }) => kind !== 'trait')) presetRows(ui, act)
    for (const card of cards.filter(({ kind }) => kind === 'trait')) {
      if (card.fields.length === 0) ui.text(`  ${card.name}`)
      else if (!ui.tree(card.name, () => editRows(ui, act, card)))
        ui.value(
          `  ${card.fields
            .slice(0, 4)
            .map(({ name, value }) => `${name} ${brief(value)}`)
            .join('  ')}`,
          '',
        )
    }
    tieRows(ui, node)
    if (ui.button('actions')) act((store) => store.openMenu(node.id, 280, 40))
  }
}
