// What a subject may offer beyond its tree. A member that is optional is one that not every kind of game can have.
import type { Entity, World } from 'koota'
import type { Box3, Raycaster } from 'three'
import type { Vec3 } from '../draw/placement.ts'
import type { LogLine } from '../log/log-ring.ts'
import type { FoundBody } from '../physics/bodies/body-finder.ts'
import type { ClockCommand } from '../time/game-clock.ts'
import type { Continuation } from './long-run.ts'
import type { TickShapes } from './overlay-link.ts'
import type { Changes, Dump, EntityDump, PlayResult, StepResult, UntilResult, WalkResult } from './reports.ts'
import type { Point } from './stage.ts'
import type { TreeNode } from './subject.ts'

/** An expression such as `round.score >= 3 && count(pickup) == 0`, or a function of the dump. */
export type Condition = string | ((dump: Dump) => unknown)

/** A point, as `{ x, z }`, `[x, z]` or `[x, y, z]`; a region or a path of the map; or a node of the tree. */
export type Destination =
  { readonly x: number; readonly y?: number; readonly z: number } | readonly number[] | string | number

/** What the tick that led to a frame drew and logged. */
export interface TickOutput {
  readonly shapes: TickShapes | null
  readonly lines: readonly LogLine[]
}

/** A recording of the last frames. Frame 0 is the oldest, and the newest is the present. */
export interface Timeline {
  /** How many frames there are, or 0 while it is not recording. */
  readonly count: number
  /** The frame that is shown. */
  readonly shown: number
  readonly shownTick: number
  readonly shownOutput: TickOutput
  /** Whether a past frame is shown in place of the present. */
  readonly scrubbing: boolean
  /** The places of entities that the shown frame has, and that have been destroyed since. */
  readonly ghosts: readonly (Vec3 & { id: number })[]
  /** Switching it off drops the frames. */
  setRecording(on: boolean): void
  /** Pauses and shows a frame, without changing the game. Null shows the present. */
  scrub(frame: number | null): void
  seek(frame: number): Dump
  /** What changed from the frame before to this one. */
  changes(frame: number): Changes
  /** An expression's value in each frame. NaN where it is not a number. */
  series(expression: string): number[]
  /** Pauses, puts the game itself back to a frame, and drops the later ones. */
  rewind?(frame: number): void
}

/** A row whose transform holds NaN or an infinity. `text` names it and the field. */
export interface NonFinite {
  readonly row: string
  readonly text: string
}

/** Pauses the game when something happens. It writes its breaks and `stopped` to the store. */
export interface Breaks {
  /** What the last `stepSystem` changed. */
  readonly changes: Changes | null
  add(expression: string): void
  setOnErrors(on: boolean): void
  /** Gives the first transform that is not finite already. Those do not stop the game. */
  setOnNonFinite(on: boolean): NonFinite | null
  /** Clears one break by its index, or all of them. */
  clear(index?: number): void
  /** Pauses, and runs the next system of a tick. */
  stepSystem?(): { system: string; changes: Changes }
  dispose(): void
}

/** A camera that follows the store's `freeCamera` and `focusedId`. An overlay on the game's canvas flies one of its own. */
export interface CameraControl {
  /** Why the camera cannot be moved now, or ''. */
  readonly problem: string
  /** Whether the subject can move its own camera. It then focuses that, and flies it where the overlay cannot. */
  readonly movesOwn?: boolean
  /** In units a second. By default it suits the size of the scene. */
  readonly speed?: number
  /** Keys that a verb or a script holds, which fly the camera as the keyboard does. */
  readonly heldKeys?: readonly string[]
  /** While the camera is free, the keys fly it and do not reach the game. */
  setFree?(on: boolean): void
}

/** Replay files, as text. */
export interface Replays {
  save(): string
  play(file: string): PlayResult
  /** The file with only the input that it takes to make `failure` true. */
  minimize(file: string, failure: Condition): string
}

/** Holds keys in a person's place. */
export interface KeyHolder {
  hold(keys: readonly string[]): void
}

/** Plays the game in a person's place. */
export interface Player {
  /** The title of the topmost modal that pauses the game. */
  readonly modal?: string | undefined
  step(seconds: number): StepResult
  stepUntil(options: { until: Condition; steps?: number }): UntilResult | Promise<UntilResult>
  /** Throws for a bad condition. The clock must be paused before the run goes on. */
  beginUntil(condition: Condition): Continuation<UntilResult>
  walkTo?(options: { destination: Destination; steps?: number }): WalkResult | Promise<WalkResult>
  /** Sends the hero on its way, and returns a function that runs up to that many more ticks of the walk. */
  beginWalk?(destination: Destination): Continuation<WalkResult>
  closeModal?(): void
  restart?(seed?: number): void
}

/** A condition, ready to be read again and again. */
export interface Probe {
  /** Its present value, as plain data. */
  read(): unknown
  /** Names what it has asked for and never found, such as a misspelt object, or is ''. */
  readonly note: string
  /** Why a break on it may never be hit, or ''. */
  readonly breakNote?: string
}

/** Reads the game's present state as plain data. */
export interface StateReader {
  /** The names that the game has given to values and traits. */
  readonly words: readonly string[]
  dump(): Dump
  evaluate(expression: string): unknown
  /** Throws on a mistake that can be seen without reading the game. */
  probe(condition: Condition): Probe
  /** Copies the present, also in the middle of a tick, and changes nothing. */
  keep?(): KeptState
}

/** A game's state at one statement. */
export type KeptState = Pick<StateReader, 'dump' | 'probe'>

/** Numbered entities that have traits, and can be given behaviours. */
export interface Entities {
  /** Every registered behaviour. */
  readonly behaviourNames: string[]
  /** The registered behaviours that an entity lacks. */
  behaviourOptions(entityId: number): { name: string; summary: string }[]
  /** Whether an entity once had this id, and has been destroyed. */
  wasDestroyed(entityId: number): boolean
  traitsOf(node: TreeNode): EntityDump
  /** With the Vite plugin, the stack traces of a behaviour's registration, and of the element that gave it to the entity. */
  behaviourTraces(cardId: string): { registration: object | undefined; element: object | undefined }
  /** The function of one of the game's own systems, unless several have this name. */
  systemNamed(name: string): ((...args: never[]) => void) | undefined
  /** The entity that a ray meets first. Throws unless `world` is the game's. */
  pick(world: World, raycaster: Raycaster): Entity | undefined
}

/** The edges of a navmesh's polygons, as pairs of points. */
export interface NavEdges {
  readonly polygons: number
  readonly outer: Float32Array
  readonly inner: Float32Array
}

/** The registered maps, and the one that is mounted. */
export interface Maps {
  readonly names: string[]
  /** `map`, and the mounted map's views, regions and paths. Empty with no map. */
  readonly viewNames: string[]
  /** Null with no map. */
  readonly navEdges: NavEdges | null
  /** The route that each walker has ahead of it, from where it stands, as x, y, z of each corner. */
  readonly routes: readonly { hero: boolean; points: number[] }[]
  /** One of the mounted map's named cameras. */
  view(name: string): { eye: Point; target: Point; fov?: number } | undefined
  /** The box around a region, a path, or for `map` all of it. */
  boundsOf(name: string): Box3 | undefined
  /** Shows a map in place of the game's scene. Null goes back. */
  preview(name: string | null): void
}

/** The room that runs a replica. What is asked of it is answered later, and a refusal is logged and shown. */
export interface Room {
  /** Why it takes no edit now, or ''. */
  readonly editProblem: string
  /** For each capability that a replica lacks, why, and what works. */
  readonly lacks: Readonly<Partial<Record<keyof Capabilities, string>>>
  /** Throws if the room is known to refuse. */
  moveClock(command: ClockCommand, amount?: number): void
  /** Runs `work`, and gives the answers to what that has asked. Their refusals are the caller's to show. */
  asking<T>(work: () => T): Promise<[result: T, answers: unknown[]]>
  /** Resolves once all that is on its way has been answered. Rejects if any of it is refused. */
  answered(): Promise<unknown>
}

/** Ties the tree's nodes to the physics that the overlay shows. */
export interface Bodies {
  /** A node's own, and those that are linked to anything inside it. */
  of(nodeId: string): FoundBody[]
  /** Undefined for a node that has no place. */
  positionOf(nodeId: string): Vec3 | undefined
}

/** The store, verbs and panels ask for one of these by name, and never for a kind of subject. */
export interface Capabilities {
  readonly timeline?: Timeline
  readonly breaks?: Breaks
  readonly camera?: CameraControl
  readonly player?: Player
  readonly keys?: KeyHolder
  readonly replays?: Replays
  readonly state?: StateReader
  readonly entities?: Entities
  readonly maps?: Maps
  readonly room?: Room
  readonly bodies?: Bodies
}
