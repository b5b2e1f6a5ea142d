import { findRow, hierarchy, labelOf } from '../../../engine/devtools/tree-rows.ts'
import { pickAt, preparePick } from '../../../engine/devtools/canvas-pick.ts'
import { selectPicked } from '../../../engine/devtools/selection.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import type { Registry } from '../../registry.ts'
import { table } from '../../table.ts'
import { addCameraVerbs } from './camera.ts'
import { describeReply } from './describe-reply.ts'
import { labelAt, orSelected, ROW, ROW_OR_SELECTED, store, whenAnswered } from './row-argument.ts'
import { searchReply, treeReply } from './tree-reply.ts'

function pickReply(x: number, y: number): unknown {
  const picked = pickAt(x, y)
  selectPicked(picked)
  if (!picked) return 'nothing is there'
  const { row, instance } = picked
  const point = picked.point()
  const at = Object.values(point).map((value) => value.toFixed(2))
  return {
    text: `${labelOf(row)}${instance === null ? '' : `, instance ${instance},`} at ${at.join(' ')}`,
    data: { id: row.id, point, ...(instance !== null && { instance }) },
  }
}

export function addRowVerbs(registry: Registry): void {
  registry.add({
    name: 'tree',
    help: 'List the entities or the scene graph, or what is under one row',
    args: { row: { ...ROW, optional: true } },
    run: ({ row }) => {
      store()
      const tree = hierarchy()
      return treeReply(tree, row === undefined ? tree.roots : [findRow(row).item])
    },
  })
  registry.add({
    name: 'search',
    help: 'List the rows whose label holds this, and filter the tree panel. Left out, all',
    args: { text: { type: 'rest', default: '' } },
    run: ({ text }) => {
      store().setSearch(text)
      if (text.trim() === '') return 'the tree panel is not filtered'
      return searchReply(hierarchy(), text, registry.panels?.shows('tree') ?? false)
    },
  })
  for (const name of ['select', 'hover'] as const) {
    registry.add({
      name,
      help: name === 'select' ? 'Select a row. Left out, none' : 'Outline a row, as the pointer does. Left out, none',
      args: { row: { ...ROW, optional: true } },
      run: ({ row }) => {
        const state = store()
        const node = row === undefined ? null : findRow(row).node
        state[name](node?.id ?? null)
        return node ? labelOf(node) : 'none'
      },
    })
  }
  const ACROSS = { type: 'number', min: -1, max: 1 } as const
  registry.add({
    name: 'pick',
    help: 'Select what is at a point of the canvas, from -1 to 1 across and up',
    args: { x: ACROSS, y: ACROSS },
    run: ({ x, y }) => {
      const prepared = preparePick()
      return prepared ? prepared.then(() => pickReply(x, y)) : pickReply(x, y)
    },
  })
  registry.add({
    name: 'describe',
    help: "A row's props, traits, systems and relations. Its data has a screenshot",
    args: { row: ROW_OR_SELECTED },
    run: ({ row }) => describeReply(store().describe(orSelected(row))),
  })
  registry.add({
    name: 'actions',
    help: 'The actions that are off for a row, and why',
    args: { row: ROW_OR_SELECTED },
    run: ({ row }) => {
      const data = store().readDisabledActions(orSelected(row))
      return { text: table(Object.entries(data)) || 'no action is off', data }
    },
  })
  for (const [name, action, done, help] of [
    ['hide', 'hide', 'hid', 'Hide what draws a row'],
    ['show', 'show', 'showing', 'Show a hidden row again'],
    ['delete', 'deleteEntity', 'deleted', 'Destroy an entity, or take an object out of the scene'],
    [
      'duplicate',
      'duplicate',
      'drafted a bundle that asks for another',
      'Start a bundle that asks the agent for a copy of a row',
    ],
  ] as const) {
    registry.add({
      name,
      help,
      args: { row: ROW_OR_SELECTED },
      run: ({ row }) => {
        const state = store()
        const { node } = findRow(orSelected(row))
        const label = labelOf(node)
        const reply = (): string =>
          action === 'show' && subjectIfAny()?.objectOf(node.id)?.visible === false
            ? `${label} is no longer hidden, but its own visible is off`
            : `${done} ${label}`
        return whenAnswered(() => state[action](node.id), reply)
      },
    })
  }
  registry.add({
    name: 'add',
    help: 'Give an entity a registered behaviour. Left out, list those that it can take',
    args: {
      row: ROW,
      behaviour: { type: 'string', optional: true, complete: () => subjectIfAny()?.entities?.behaviourNames ?? [] },
    },
    run: ({ row, behaviour }) => {
      const data = store().behaviourOptions(row)
      if (behaviour === undefined)
        return { text: table(data.map(({ name, summary }) => [name, summary])) || 'none', data }
      return whenAnswered(
        () => store().addBehaviour(row, behaviour),
        () => `${labelAt(row)} has ${behaviour}`,
      )
    },
  })
  addCameraVerbs(registry)
}
