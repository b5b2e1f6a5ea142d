import type { Object3D, Texture } from 'three'
import type { Storage } from '../base/storage.ts'
import type { GameClock } from '../time/game-clock.ts'
import type { Capabilities } from './capabilities.ts'
import type { Stage } from './stage.ts'

export interface TreeNode {
  /** `12` for entity 12, `12/spin` for one of its behaviours, `o7` for a three.js object, `k0.3` for a game's own koota entity. */
  readonly id: string
  readonly name: string
  /** Shown in place of a name that says little, as `Mesh (Box, red)` is for `Mesh`. */
  readonly label?: string | undefined
  readonly kind: 'scene' | 'world' | 'player' | 'camera' | 'entity' | 'behaviour' | 'object'
  readonly entityId?: number
  /** What a behaviour's component was given. */
  readonly props?: Readonly<Record<string, unknown>>
  /** What has been written over them. */
  readonly edits?: Readonly<Record<string, unknown>>
  readonly children: readonly TreeNode[]
}

export type NodeHead = Omit<TreeNode, 'children'>

/** What a subject keeps for a node, such as a three.js object. */
export interface Item {
  readonly children: readonly Item[]
}

/** A subject's tree, read in place, so that one row costs the same in a scene of any size. */
export interface Hierarchy {
  readonly roots: readonly Item[]
  /** The items that are unfolded at first. */
  readonly open: readonly Item[]
  /** Changes when the tree is known to have changed. */
  readonly stamp: unknown
  /** Whether the tree can also change while `stamp` stays the same. */
  readonly live: boolean
  find(id: string): Item | undefined
  parentOf(item: Item): Item | null
  /** For a pass over many items. Only the id from `nodeOf` can be given to the subject's methods. */
  headOf(item: Item): NodeHead
  nodeOf(item: Item): TreeNode
  /** Drops whatever is kept to save time, as a verb needs. */
  expire?(): void
}

/** `numbers` is a fixed set of them, such as a Vector2 or a matrix. `layers` is a list of layer numbers. */
export type FieldType =
  'number' | 'boolean' | 'string' | 'vector' | 'color' | 'numbers' | 'layers' | 'function' | 'other'

export interface PropRange {
  readonly min?: number
  readonly max?: number
  readonly step?: number
}

export type LinearColor = Readonly<Record<'r' | 'g' | 'b', number>>

export interface Field extends PropRange {
  readonly name: string
  readonly type: FieldType
  /** A colour is 0xRRGGBB, or a `LinearColor` where a channel lies outside 0 to 1. */
  readonly value: unknown
  /** The names of three's constants that a string can be, such as `DoubleSide`. */
  readonly options?: readonly string[]
  /** Whether a number is rounded to a whole one. */
  readonly whole?: boolean
  /** Why it cannot be set. */
  readonly readOnly?: string | undefined
  /** The heading that the panel folds it under. */
  readonly group?: string | undefined
  /** Its name as a JSX prop, where that differs. */
  readonly prop?: string
}

/** A group of fields that belong together: a behaviour, a trait, or a part of a three.js object. */
export interface Card {
  /** Its node's id, a slash, and its key. */
  readonly id: string
  readonly name: string
  readonly kind: 'behaviour' | 'trait' | 'object'
  readonly description?: string | undefined
  readonly wiki?: string | undefined
  readonly source?: string | undefined
  /** The one prop in which its component takes all of its fields. */
  readonly prop?: string | undefined
  /** No JSX prop reaches its fields, so its edits are copied as a comment. */
  readonly noProps?: boolean
  /** A field's bare name means this card's only if no main card has such a field. */
  readonly secondary?: boolean
  /** Whether the panel shows only its heading at first. */
  readonly folded?: boolean
  /** It holds the state of one object, such as its place, which presets leave out. */
  readonly ownState?: boolean
  /** Shown as a thumbnail. */
  readonly texture?: Texture
  readonly fields: readonly Field[]
}

export interface Relations {
  parent: string | null
  children: string[]
  follows?: string
  followedBy?: string
  chases?: string
  /** The targets of each registered koota relation. */
  targets?: Record<string, string[]>
}

/** An edited field. */
export interface Mark {
  readonly cardId: string
  readonly field: string
  readonly value: unknown
  /** The card no longer shows what was edited, as after the game has given a mesh another material. */
  readonly replaced?: boolean
}

/** A change that the user makes to the game, as plain data. A preset is a series of `set`. */
export type Edit =
  | { readonly kind: 'set'; readonly cardId: string; readonly field: string; readonly value: unknown }
  | { readonly kind: 'revert'; readonly cardId: string }
  | { readonly kind: 'setVisible'; readonly nodeId: string; readonly visible: boolean }
  | { readonly kind: 'addBehaviour'; readonly nodeId: string; readonly name: string }
  | { readonly kind: 'delete'; readonly nodeId: string }

/** How to take a change back. */
export interface Reversal {
  /** What was changed. Of a drag's changes to one target, only the first one's reversal is kept. */
  readonly target?: readonly unknown[]
  /** What the user should know of the change, where it was not exact. */
  readonly note?: string
  /** On a replica, the room's answer to the change. If that rejects, the change was not made. */
  readonly answer?: Promise<unknown> | undefined
  /** Why it can no longer be taken back, or ''. */
  problem(): string
  /** Takes it back, and returns how to take that back in turn. */
  apply(): Reversal
}

/** The systems that act on a node, and its relations beyond the tree's own. */
export interface Ties {
  systems: string[]
  relations: Partial<Relations>
}

/** What the store inspects: a game on the engine, or any three.js scene. */
export interface Subject extends Capabilities {
  /** Presets are kept under it. */
  readonly name: string
  /** Where presets are kept. */
  readonly storage: Storage
  /** What pause, step and speed act on. */
  readonly clock: GameClock
  /** Null for a game that does not count its own ticks. */
  readonly tick: number | null
  /** Changes whenever `tree` may have. Cheap. */
  readonly version: unknown
  /** Changes whenever `marksOf` may have. */
  readonly marksVersion: unknown
  /** The same array until it changes. */
  tree(): readonly TreeNode[]
  /** For a subject whose `tree` is costly. The store then reads this in its place. */
  hierarchy?(): Hierarchy
  /** Whether a node that was found before is still there. */
  has(id: string): boolean
  /** The edits of a node's cards. The subject keeps what each field held before, since only it knows the real state. */
  marksOf(nodeId: string): Mark[]
  /** Some cards are too many to list, such as one for each instance. `wanted` is the key of one to include. */
  cards(node: TreeNode, wanted?: string): Card[]
  ties(node: TreeNode): Ties
  objectOf(id: string): Object3D | undefined
  nodeIdOf(object: Object3D): string | undefined
  /** What picks search, placed as it is drawn. */
  roots(): Object3D[]
  /** Null while nothing draws the game. */
  stage(): Stage | null
  /** The one way in for edits. The store has already checked a value's type and range, and reverses `setVisible` itself. */
  submit(edit: Edit): Reversal | undefined
  /** The next `tree` must be up to date, as for a verb. */
  refresh?(): void
  /** Panels are about to be painted. Until the next microtask, `tree` may be a little old if that saves time. */
  willPaint?(): void
}
