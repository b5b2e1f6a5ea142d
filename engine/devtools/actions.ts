import { Box3 } from 'three'
import { treeBounds } from '../bounds/object-bounds.ts'
import { overlayLink, stage, subject, subjectIfAny, unsupported } from './current.ts'
import { recordStep } from './history.ts'
import { labelOf, ownerRow, type NodeId } from './tree-rows.ts'
import { get, set } from './state.ts'
import type { Reversal, TreeNode } from './subject.ts'

export type Action = 'focusCamera' | 'hide' | 'show' | 'deleteEntity' | 'addBehaviour' | 'duplicate' | 'selectParent'

const NOT_DRAWN = 'Nothing draws it'
const NO_ENGINE = "The game is not on wirehud's engine"

/** Why the camera cannot be moved, or ''. */
function cameraProblem(): string {
  return subjectIfAny()?.camera?.problem ?? NO_ENGINE
}

function addBehaviourProblem({ entityId }: TreeNode): string {
  const { entities, room } = subject()
  if (!entities) return NO_ENGINE
  if (room?.editProblem) return room.editProblem
  if (entityId === undefined) return 'It is no entity'
  return entities.behaviourOptions(entityId).length > 0 ? '' : 'Has every registered behaviour'
}

function reasonsFor(id: NodeId): { node: TreeNode; reasons: Partial<Record<Action, string>> } {
  const { node, parent } = ownerRow(id)
  const object = stage() && subject().objectOf(node.id)
  const undrawn = object && !treeBounds(object, new Box3()).isEmpty() ? '' : NOT_DRAWN
  const hidden = get().hiddenIds.includes(node.id)
  const fixed = { scene: 'The scene', world: 'The world', camera: "The camera's rig" }[node.kind as string] ?? ''
  const all: Record<Action, string> = {
    focusCamera: cameraProblem() || undrawn,
    hide: undrawn || (hidden ? 'It is hidden' : ''),
    show: hidden ? '' : undrawn || 'It is not hidden',
    deleteEntity: fixed || (subject().room?.editProblem ?? ''),
    addBehaviour: addBehaviourProblem(node),
    duplicate: fixed,
    selectParent: parent ? '' : 'It is at the top',
  }
  return { node, reasons: Object.fromEntries(Object.entries(all).filter(([, reason]) => reason)) }
}

/** Returns the node. Throws the reason if the action is off for it. */
export function allowed(action: Action, id: NodeId): TreeNode {
  const { node, reasons } = reasonsFor(id)
  if (reasons[action]) throw new Error(`${action} is off for ${labelOf(node)}: ${reasons[action]}`)
  return node
}

export function showAll(): void {
  for (const nodeId of get().hiddenIds) subjectIfAny()?.submit({ kind: 'setVisible', nodeId, visible: true })
}

function setRowHidden(nodeId: string, hidden: boolean): Reversal {
  const others = get().hiddenIds.filter((other) => other !== nodeId)
  subject().submit({ kind: 'setVisible', nodeId, visible: !hidden })
  set({ hiddenIds: hidden ? [...others, nodeId] : others })
  return {
    problem: () => (subject().has(nodeId) || subject().objectOf(nodeId) ? '' : 'it is no longer in the game'),
    apply: () => setRowHidden(nodeId, !hidden),
  }
}

export const actions = {
  /** The reason for each action that is off for a node. */
  readDisabledActions(id: NodeId): Partial<Record<Action, string>> {
    return reasonsFor(id).reasons
  },

  /** Flies the camera to a node, until edit mode ends. Null gives the game its camera back. */
  focusCamera(id: NodeId | null): void {
    const focusedId = id === null ? null : allowed('focusCamera', id).id
    if (focusedId === null) return set({ focusedId })
    subject().camera?.setFree?.(false)
    void overlayLink()?.loadAll()
    set({ focusedId, freeCamera: false })
  },

  /** The keys fly the camera, and the game gets no input. */
  setFreeCamera(on: boolean): void {
    if (on && cameraProblem()) throw new Error(`there is no free camera: ${cameraProblem()}`)
    subjectIfAny()?.camera?.setFree?.(on)
    if (on) void overlayLink()?.loadAll()
    set({ freeCamera: on, focusedId: null })
  },

  /** Hides what draws a node. Its physics and its behaviours run on. */
  hide(id: NodeId): void {
    const node = allowed('hide', id)
    recordStep(`hide ${labelOf(node)}`, (keep) => keep(setRowHidden(node.id, true)))
  },

  /** Undoes `hide`. An object that the game itself has made invisible stays so. */
  show(id: NodeId): void {
    const node = allowed('show', id)
    recordStep(`show ${labelOf(node)}`, (keep) => keep(setRowHidden(node.id, false)))
  },

  deleteEntity(id: NodeId): void {
    const node = allowed('deleteEntity', id)
    recordStep(`delete ${labelOf(node)}`, (keep) => keep(subject().submit({ kind: 'delete', nodeId: node.id })))
  },

  /** The registered behaviours that an entity lacks. */
  behaviourOptions(id: NodeId): { name: string; summary: string }[] {
    const { entityId } = ownerRow(id).node
    const { entities } = subject()
    return entities && entityId !== undefined ? entities.behaviourOptions(entityId) : []
  },

  addBehaviour(id: NodeId, name: string): void {
    if (!subjectIfAny()?.entities) throw unsupported()
    const node = allowed('addBehaviour', id)
    const edit = { kind: 'addBehaviour', nodeId: node.id, name } as const
    recordStep(`add ${labelOf(node)} ${name}`, (keep) => keep(subject().submit(edit)))
  },
}
