import type { Object3D } from 'three'
import type { MadeDraw } from '../../backends/draw-probe.ts'

/** One draw call of a frame. */
export interface Draw {
  /** Its place in the frame, from 1. */
  readonly n: number
  readonly pass: string
  readonly call: MadeDraw
}

export interface FrameDraws {
  readonly draws: readonly Draw[]
  /** How many frames the game had drawn. */
  readonly frame: number
}

/** For each call, how many before it drew the same object at the same place. This finds it again in another drawing. */
export function turnsOf<Item>(
  items: readonly Item[],
  objectOf: (item: Item) => Object3D,
  placeOf: (item: Item) => unknown,
): number[] {
  const seen = new Map<unknown, Map<Object3D, number>>()
  return items.map((item) => {
    const counts = seen.get(placeOf(item)) ?? new Map<Object3D, number>()
    const turn = counts.get(objectOf(item)) ?? 0
    seen.set(placeOf(item), counts.set(objectOf(item), turn + 1))
    return turn
  })
}

export const drawsSame = (a: Pick<MadeDraw, 'object' | 'target'>, b: Pick<MadeDraw, 'object' | 'target'>): boolean =>
  a.object === b.object && a.target === b.target
