// The plain data that a subject's capabilities answer with.
import type { Vec3 } from '../draw/placement.ts'

/** An entity's registered traits by name. A tag is `{}`, and a relation a list of `{ target }`. */
export type EntityDump = Record<string, Record<string, unknown>>

export interface Dump {
  /** Ticks that have run. */
  tick: number
  entities: Record<string, EntityDump>
  /** The traits of the world itself. In a three.js scene, also `exposed` and `physics`. */
  world: EntityDump
  /** Of `entities` and `world`. */
  hash: string
  /** How many more entities a large scene has. The hash covers those too. */
  omitted?: number
}

/** A field with its two values, or an entity or a trait that came or went. Id 0 is the world. */
export type Change = { id: number; field: string } & (
  { before: unknown; after: unknown } | { event: 'added' | 'removed' }
)

export interface Changes {
  /** The first 200, with additions and removals first. */
  list: Change[]
  count: number
}

export interface StepResult {
  /** Ticks that ran. */
  steps: number
  /** The title of the pausing modal that is open now. */
  modal?: string
  /** The break that ended it. */
  stopped?: string
}

export interface UntilResult extends StepResult {
  held: boolean
  /** What the condition last gave. */
  value: unknown
  /** Names what the condition asked for and never found, such as a misspelt object. */
  note?: string
}

export interface WalkResult extends StepResult {
  arrived: boolean
  at: Vec3
}

export interface PlayResult {
  /** Whether every tick matched the file. */
  ok: boolean
  /** The last tick of the file, or the first that differs. */
  tick: number
  hash: string
  /** What differs there, as `trait.field`. A trait's name alone means that other entities have it. */
  fields: string[]
  text: string
}
