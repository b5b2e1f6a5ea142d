import { Box3 } from 'three'
import { treeBounds } from '../draw/object-bounds.ts'
import { publish } from './publish.ts'
import { labelOf, ownerRow, type RowId } from './tree-rows.ts'
import { bound, gameSubject, get, set, stage, subject } from './state.ts'
import type { TreeNode } from './subject.ts'

export type Action = 'focusCamera' | 'hide' | 'show' | 'deleteEntity' | 'addBehaviour' | 'duplicate' | 'selectParent'

const NO_CAMERA = 'No camera is mounted'
const NOT_DRAWN = 'Nothing draws it'
const NO_ENGINE = "The game is not on wirehud's engine"

/** Why the free camera cannot be had, or ''. */
function cameraProblem(): string {
  return !bound.game ? NO_ENGINE : bound.game.hasCamera ? '' : NO_CAMERA
}

function reasonsFor(id: RowId): { node: TreeNode; reasons: Partial<Record<Action, string>> } {
  const { node, parent } = ownerRow(id)
  const object = stage() && subject().objectOf(node.id)
  const undrawn = object && !treeBounds(object, new Box3()).isEmpty() ? '' : NOT_DRAWN
  const hidden = get().hiddenIds.includes(node.id)
  const fixed = { scene: 'The scene', world: 'The world', camera: "The camera's rig" }[node.kind as string] ?? ''
  const all: Record<Action, string> = {
    focusCamera: cameraProblem() || undrawn,
    hide: undrawn || (hidden ? 'It is hidden' : ''),
    show: hidden ? '' : undrawn || 'It is not hidden',
    deleteEntity: fixed,
    addBehaviour: !bound.game
      ? NO_ENGINE
      : node.entityId === undefined
        ? 'It is no entity'
        : bound.game.behaviourOptions(node.entityId).length > 0
          ? ''
          : 'Has every registered behaviour',
    duplicate: fixed,
    selectParent: parent ? '' : 'It is at the top',
  }
  return { node, reasons: Object.fromEntries(Object.entries(all).filter(([, reason]) => reason)) }
}

/** The row, if the action is on for it. */
export function allowed(action: Action, id: RowId): TreeNode {
  const { node, reasons } = reasonsFor(id)
  if (reasons[action]) throw new Error(`${action} is off for ${labelOf(node)}: ${reasons[action]}`)
  return node
}

export function showAll(): void {
  for (const id of get().hiddenIds) Object.assign((bound.game ?? bound.scene)?.objectOf(id) ?? {}, { visible: true })
}

export const actions = {
  /** The reason for each action that is off for a row. */
  readDisabledActions(id: RowId): Partial<Record<Action, string>> {
    return reasonsFor(id).reasons
  },

  /** Flies the camera to a row, until edit mode ends. Null has it follow the hero again. */
  focusCamera(id: RowId | null): void {
    set(id === null ? { focusedId: null } : { focusedId: allowed('focusCamera', id).id, freeCamera: false })
  },

  /** The keys fly the camera, and the hero stands still. */
  setFreeCamera(on: boolean): void {
    if (on && cameraProblem()) throw new Error(`there is no free camera: ${cameraProblem()}`)
    if (bound.game) bound.game.game.input.muted = on
    set({ freeCamera: on, focusedId: null })
  },

  /** Hides what draws a row. Its physics and its behaviours run on. */
  hide(id: RowId): void {
    const node = allowed('hide', id)
    subject().objectOf(node.id)!.visible = false
    set({ hiddenIds: [...get().hiddenIds, node.id] })
  },

  show(id: RowId): void {
    const node = allowed('show', id)
    Object.assign(subject().objectOf(node.id) ?? {}, { visible: true })
    set({ hiddenIds: get().hiddenIds.filter((other) => other !== node.id) })
  },

  deleteEntity(id: RowId): void {
    subject().remove(allowed('deleteEntity', id))
    publish()
  },

  /** The registered behaviours that an entity lacks. */
  behaviourOptions(id: RowId): { name: string; summary: string }[] {
    const { entityId } = ownerRow(id).node
    return bound.game && entityId !== undefined ? bound.game.behaviourOptions(entityId) : []
  },

  addBehaviour(id: RowId, name: string): void {
    gameSubject().addBehaviour(allowed('addBehaviour', id).entityId!, name)
    publish()
  },
}
