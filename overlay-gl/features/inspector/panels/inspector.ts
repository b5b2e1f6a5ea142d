import type { Texture } from 'three'
import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { selectedOwner } from '../../../../engine/devtools/presets.ts'
import { asGesture } from '../../../../engine/devtools/history.ts'
import { keyOf } from '../../../../engine/devtools/props.ts'
import { pickOfSelection } from '../../../../engine/devtools/selection.ts'
import { findRow, labelOf } from '../../../../engine/devtools/tree-rows.ts'
import { subject } from '../../../../engine/devtools/current.ts'
import type { Card, Field, Mark, TreeNode } from '../../../../engine/devtools/subject.ts'
import { inspect } from '../../../../engine/base/inspect.ts'
import { sizeOf } from '../../../../engine/profiling/texture-sizes.ts'
import { copyText } from '../../../input/clipboard.ts'
import type { PanelUi } from '../../../ui/panels/panel-ui.ts'
import { numberText } from '../../../ui/row-cursor.ts'
import { theme } from '../../../ui/theme.ts'
import { behaviourRows, systemRow } from '../../source-links/entity-rows.ts'
import type { LinksIfAny, SourceLinks } from '../../source-links/source-links.ts'
import { fieldRows } from './field-rows.ts'
import { reasonRow } from './reason-row.ts'
import type { Act, Build } from './shared.ts'

/** Writes a field. The writes of one drag are one step to undo. */
type Write = (card: Card, field: Field, value: unknown) => void

function cardRows(ui: PanelUi, act: Act, card: Card, marks: readonly Mark[], write: Write): void {
  if (card.texture) textureRow(ui, card.texture)
  const refusal = subject().room?.editProblem
  if (refusal && card.fields.some(({ readOnly }) => readOnly === refusal)) ui.text(refusal, theme.dim)
  fieldRows(ui, card.fields, (field, value) => write(card, field, value))
  if (!marks.some(({ cardId, replaced }) => cardId === card.id && !replaced)) return
  ui.text('Tried, not saved', theme.warning)
  const clicked = ui.buttons(['reset', 'copy as prop'])
  if (clicked) act((store) => (clicked === 'reset' ? store.resetProps(card.id) : copyText(store.copyAsProp(card.id))))
}

function textureRow(ui: PanelUi, texture: Texture): void {
  if (sizeOf(texture).width > 0) ui.image(texture)
}

function historyRow(ui: PanelUi, act: Act): void {
  const { undoSteps, redoSteps } = devtools.getState()
  const clicked = ui.buttons(['undo', 'redo'])
  ui.tooltip(`Ctrl+Z: ${undoSteps[0] ?? 'nothing to undo'}\nCtrl+Shift+Z: ${redoSteps[0] ?? 'nothing to redo'}`)
  if (clicked) act((store) => store[clicked]())
}

/** The instance whose card is shown: the picked one, until another number is typed. */
class ShownInstance {
  number = 0
  #for: unknown

  follow(nodeId: string): void {
    const pick = pickOfSelection()
    if (this.#for !== (pick ?? nodeId)) this.number = pick?.instance ?? 0
    this.#for = pick ?? nodeId
  }

  row(ui: PanelUi, { fields }: Card): void {
    const capacity = fields.find(({ name }) => name === 'capacity')!.value as number
    this.number = Math.round(ui.number('instance', this.number, { min: 0, max: Math.max(capacity - 1, 0), step: 1 }))
  }
}

function replacedRows(ui: PanelUi, act: Act, nodeId: string, marks: readonly Mark[]): void {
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

/** The first fields of a folded card. */
function summaryOf({ fields }: Card): string {
  const first = fields.slice(0, 4)
  return first.map(({ name, value }) => `${name} ${brief(value)}`).join('  ')
}

function tieRows(ui: PanelUi, node: TreeNode, links: SourceLinks | undefined): void {
  const { systems, relations } = subject().ties(node)
  const { targets, ...others } = relations
  const label = (id: string): string => (subject().has(id) ? labelOf(findRow(id).node) : id)
  const { parent } = findRow(node.id)
  if (systems.length > 0) ui.text(`systems: ${systems.join(', ')}`, theme.dim)
  if (links) for (const name of systems) systemRow(ui, links, name)
  if (parent) ui.value('parent', labelOf(parent.node))
  for (const [name, ids] of Object.entries({ ...others, ...targets }))
    ui.value(name, [ids as string | string[]].flat().map(label).join(', '))
}

export function inspectorPanel(act: Act, pointer: { readonly dragging: boolean }, linksIfAny: LinksIfAny): Build {
  const instance = new ShownInstance()
  let drag: object | null = null
  return (ui) => {
    // A drag's last move can arrive with the run after its end.
    const gesture = pointer.dragging ? (drag ?? {}) : drag
    drag = pointer.dragging ? gesture : null
    const write: Write = (card, { name }, value) =>
      act((store) => asGesture(gesture, () => store.setProp({ id: card.id, name, value })))
    historyRow(ui, act)
    const node = selectedOwner()
    ui.status(node ? labelOf(node) : 'nothing selected')
    if (!node) return ui.text('Click something in the game, or in the tree.', theme.dim)
    ui.about(node.id)
    reasonRow(ui, node.id)
    instance.follow(node.id)
    const cards = subject().cards(node, `instance${instance.number}`)
    const links = linksIfAny()
    const marks = subject().marksOf(node.id)
    for (const card of cards.filter(({ kind }) => kind !== 'trait')) {
      const content = (): void => {
        if (card.description) ui.text(card.description, theme.dim)
        if (card.source ?? card.wiki) ui.tooltip([card.source, card.wiki].filter(Boolean).join('\n'))
        if (links && card.kind === 'behaviour') behaviourRows(ui, links, card.id)
        cardRows(ui, act, card, marks, write)
        if (card.kind === 'object' && keyOf(card) === 'instances') instance.row(ui, card)
      }
      ui.section(card.name, content, { open: !card.folded })
    }
    replacedRows(ui, act, node.id, marks)
    if (cards.some(({ kind }) => kind !== 'trait')) presetRows(ui, act)
    for (const card of cards.filter(({ kind }) => kind === 'trait')) {
      if (card.fields.length === 0) ui.text(`  ${card.name}`)
      else if (!ui.tree(card.name, () => cardRows(ui, act, card, marks, write))) ui.value(`  ${summaryOf(card)}`, '')
    }
    tieRows(ui, node, links)
    if (ui.button('actions')) act((store) => store.openMenu(node.id, 280, 40))
  }
}
