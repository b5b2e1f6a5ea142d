import type { Object3D } from 'three'
import type { Storage } from '../base/storage.ts'
import type { GameClock } from '../time/game-clock.ts'
import type { Capabilities } from './capabilities.ts'
import type { Stage } from './stage.ts'

export interface TreeNode {
  /** `12` for entity 12, `12/spin` for one of its behaviours, `o7` for a three.js object, `k0.3` for a game's own koota entity. */
  readonly id: string
  readonly name: string
  readonly kind: 'scene' | 'world' | 'player' | 'camera' | 'entity' | 'behaviour' | 'object'
  readonly entityId?: number
  /** What a behaviour's component was given. */
  readonly props?: Readonly<Record<string, unknown>>
  /** What has been written over them. */
  readonly edits?: Readonly<Record<string, unknown>>
  readonly children: readonly TreeNode[]
}

export type FieldType = 'number' | 'boolean' | 'string' | 'vector' | 'color' | 'function' | 'other'

export interface PropRange {
  readonly min?: number
  readonly max?: number
  readonly step?: number
}

export interface Field extends PropRange {
  readonly name: string
  readonly type: FieldType
  readonly value: unknown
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

/** The edited fields of each card, with the value that each had before. Replaced on each change. */
export type Marks = ReadonlyMap<string, Readonly<Record<string, { readonly value: unknown; readonly was: unknown }>>>

/** A change that the user makes to the game, as plain data. A revert and a preset are each a series of `set`. */
export type Edit =
  | { readonly kind: 'set'; readonly cardId: string; readonly field: string; readonly value: unknown }
  | { readonly kind: 'setVisible'; readonly nodeId: string; readonly visible: boolean }
  | { readonly kind: 'addBehaviour'; readonly nodeId: string; readonly name: string }
  | { readonly kind: 'delete'; readonly nodeId: string }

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
  /** The store writes these. The subject keeps them, so that a rewind can put them back. */
  marks: Marks
  /** The same array until it changes. */
  tree(): readonly TreeNode[]
  has(id: string): boolean
  cards(node: TreeNode): Card[]
  ties(node: TreeNode): Ties
  objectOf(id: string): Object3D | undefined
  nodeIdOf(object: Object3D): string | undefined
  /** What picks search, placed as it is drawn. */
  roots(): Object3D[]
  /** Null while nothing draws the game. */
  stage(): Stage | null
  /** The one way in for edits. The store has already checked a value's type and range. */
  submit(edit: Edit): void
  /** The next `tree` must be up to date, as for a verb. */
  refresh?(): void
  /** Panels are about to be painted. Until the next microtask, `tree` may be a little old if that saves time. */
  willPaint?(): void
}
