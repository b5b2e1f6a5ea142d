// Picks and `why` draw a frame's views again into sheets, which stand in for the canvas and the game's targets. This is what
// they need of a renderer for that.
import type { Material, Object3D, RenderTarget, Vector2, Vector4 } from 'three'
import type { Spot } from '../backend.ts'
import type { InstanceCount } from '../instance-count.ts'
import type { Holder } from '../scene-values.ts'
import type { Unproject } from './unproject.ts'

/** A colour that a draw call is all but sure to change, whether it replaces, adds or multiplies. Small floats hold it exactly. */
export const MARK_COLOR: readonly number[] = [0.375, 0.59375, 0.234375, 0.421875]
const MARK = MARK_COLOR.map((share) => Math.round(255 * share))

/** Alpha is left out, since adding black changes it and shows nothing. */
export const isMark = (bytes: Uint8Array, slot = 0): boolean =>
  bytes[4 * slot] === MARK[0] && bytes[4 * slot + 1] === MARK[1] && bytes[4 * slot + 2] === MARK[2]

/** The pixel that is looked at, from the bottom left. Of a sheet that is drawn whole, it is the last. */
export interface Sheet {
  readonly x: number
  readonly y: number
}

/** The sheet that is being drawn to, and what it stands for. */
export interface Place<Own extends Sheet = Sheet> {
  readonly sheet: Own
  /** Null is the canvas. */
  readonly of: RenderTarget | null
  /** The spot, in that target's pixels. */
  readonly at: Vector2
  /** Where a target's picture lies in it. Null for the canvas. */
  readonly picture: Vector4 | null
  /** Whether its colours have still to be converted to sRGB. */
  readonly linear: boolean
}

export interface SheetDraw {
  readonly object: Object3D
  readonly material: Material
  /** Makes the draw call. `values` replace the material's, and `count` draws only the first instances. */
  make(values?: Holder, count?: number): void
  /** Null if it draws its geometry once. */
  instances(): Pick<InstanceCount, 'count' | 'idAt'> | null
  /** For the depth that it writes at the spot. */
  unprojector(): Unproject
}

export interface Visitor {
  draw(draw: SheetDraw, place: Place): void
  /** Is given each clear. `make` clears its depth and stencil, and `color` says whether the game cleared that too. */
  clear(make: () => void, color: boolean, place: Place): void
  /** A call has ended, with its sheet still bound. */
  ended(place: Place): void
  /** An effect has put the picture of the main view's target on the canvas. */
  shown(): void
}

/** What one replay has on the GPU. Pixels are four bytes each, with the bottom row first. */
export interface Buffers {
  /** This and the next two act on the sheet that is bound. */
  mark(color?: readonly number[]): void
  clearDepth(): void
  copyToSlot(sheet: Sheet, slot: number): void
  /** All of a sheet or only its pixel, whether it is bound or not. */
  readSheet(sheet: Sheet, whole: boolean): Uint8Array
  /** At least the first `count` slots. */
  readSlots(count: number): Uint8Array
  /** Never blocks. The buffers may be disposed of at once. */
  readSlotsLater(count: number): Promise<Uint8Array>
  /** From 0 to 1. It may spoil the slots. */
  readDepth(sheet: Sheet): number
  dispose(): void
}

export interface Replay {
  readonly buffers: Buffers
  /** Call it once. With `whole`, it draws every pixel and not only the spot. */
  readonly play: (spot: Spot, visitor: Visitor, whole: boolean) => void
}

export const holds = (box: Vector4, { x, y }: Vector2): boolean =>
  x >= box.x && y >= box.y && x < box.x + box.z && y < box.y + box.w

/** Moves a point of one box to the same share of another. */
export const carry = (point: Vector2, from: Vector4, to: Vector4): Vector2 =>
  point.set(to.x + ((point.x - from.x) / from.z) * to.z, to.y + ((point.y - from.y) / from.w) * to.w)
