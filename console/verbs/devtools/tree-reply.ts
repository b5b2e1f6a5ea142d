import { detach } from '../../../engine/base/detach.ts'
import { clip, countText, plural } from '../../../engine/base/text.ts'
import { forEachItem } from '../../../engine/devtools/hierarchy.ts'
import type { Hierarchy, Item, NodeHead } from '../../../engine/devtools/subject.ts'
import { matches, searchedFor, Survey } from '../../../engine/devtools/survey.ts'
import { labelOf } from '../../../engine/devtools/tree-rows.ts'
import { table } from '../../table.ts'

/** With these three, the text fits in one reply. */
const MAX_LINES = 200
const MAX_INDENTS = 12
const MAX_LABEL = 48
/** `JSON.stringify` and most other readers of nested data overflow the stack on a few thousand levels. */
const MAX_DATA_LEVELS = 100
const MAX_MATCHES = 20
const PATH_ENDS = 6

interface NodeData extends NodeHead {
  children: NodeData[]
  /** How many children it has that the data leaves out. */
  childrenLeftOut?: number
}

function dataOf({ id, name, kind, entityId, props, edits }: NodeHead): NodeData {
  return {
    id,
    name,
    kind,
    ...(entityId !== undefined && { entityId }),
    ...(props && { props: detach(props) }),
    ...(edits && { edits: detach(edits) }),
    children: [],
  }
}

function lineOf(tree: Hierarchy, item: Item, depth: number): string[] {
  const head = tree.headOf(item)
  const children = head.entityId === undefined ? [] : item.children.map((child) => tree.headOf(child))
  const leaves = children
    .filter(({ kind }) => kind === 'behaviour')
    .map(({ name, edits }) => (edits ? `${name}*` : name))
  const indent = '  '.repeat(Math.min(depth, MAX_INDENTS)) + (depth > MAX_INDENTS ? `[${depth}] ` : '')
  return [indent + labelOf({ ...head, label: clip(head.label ?? head.name, MAX_LABEL) }), head.id, leaves.join(', ')]
}

/** The reply of `tree`: the first rows as text, and the nodes as data. */
export function treeReply(tree: Hierarchy, roots: readonly Item[]): { text: string; data: NodeData[] } {
  const lines: string[][] = []
  const lists: NodeData[][] = [[]]
  let rows = 0
  let cut = false
  forEachItem(roots, (item, depth) => {
    const head = tree.headOf(item)
    if (head.kind !== 'behaviour' || depth === 0) {
      rows++
      if (rows <= MAX_LINES) lines.push(lineOf(tree, item, depth))
    }
    if (depth >= MAX_DATA_LEVELS) return
    const node = dataOf(head)
    lists[depth].push(node)
    lists[depth + 1] = node.children
    if (depth + 1 < MAX_DATA_LEVELS || item.children.length === 0) return
    node.childrenLeftOut = item.children.length
    cut = true
  })
  const parts = [table(lines) || 'the game has drawn no scene yet']
  if (rows > lines.length)
    parts.push(
      `${countText(rows - lines.length)} more. Give tree a row to see what is under it, or type: search <name>`,
    )
  if (cut) parts.push(`The data stops after ${MAX_DATA_LEVELS} levels`)
  return { text: parts.join('\n'), data: lists[0] }
}

/** The reply of `search`. Unless the tree panel shows the matches, it lists the first of them. */
export function searchReply(tree: Hierarchy, text: string, panelShown: boolean): string {
  const survey = new Survey(tree, text)
  survey.advance()
  const found = `found ${plural(survey.matchCount, 'row')}`
  if (panelShown || survey.matchCount === 0) return found
  const wanted = searchedFor(text)
  const first = survey.items.filter((item) => matches(tree, item, wanted)).slice(0, MAX_MATCHES)
  const advice = survey.matchCount > MAX_MATCHES ? '. To see them all, type: overlay tree' : ''
  return `${found}${advice}\n${table(first.map((item) => lineOf(tree, item, 0)))}`
}

/** The labels from the scene down to a row, without the middle of a very long path. */
export function pathText(path: readonly string[]): string {
  const middle = path.length - 2 * PATH_ENDS
  if (middle < 2 * PATH_ENDS) return path.join(' > ')
  return [...path.slice(0, PATH_ENDS), `(${countText(middle)} more)`, ...path.slice(-PATH_ENDS)].join(' > ')
}
