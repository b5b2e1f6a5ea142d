import { quote } from '../base/text.ts'
import { didYouMean } from '../base/suggest.ts'

export type Point = readonly [x: number, y: number, z: number]
export type GroundPoint = readonly [x: number, z: number]

export interface MapDefinition {
  /** The side of its square, which has the origin in its middle. Up to 256. */
  readonly size: number
  readonly color?: string | number
  /** Round hills, which add up. A negative height is a hollow. */
  readonly hills?: readonly { readonly at: GroundPoint; readonly radius: number; readonly height: number }[]
  /** Boxes and upright cylinders that stand on the ground. A cylinder's diameter is the first of `size`. */
  readonly obstacles?: readonly {
    readonly at: GroundPoint
    readonly size: Point
    readonly shape?: 'box' | 'cylinder'
    readonly color?: string | number
  }[]
  /** Named cameras. */
  readonly views?: Readonly<Record<string, { readonly eye: Point; readonly target: Point; readonly fov?: number }>>
  readonly regions?: Readonly<Record<string, { readonly at: GroundPoint; readonly radius: number }>>
  readonly paths?: Readonly<Record<string, readonly GroundPoint[]>>
}

const MAX_SIZE = 256

export const maps = /* @__PURE__ */ new Map<string, MapDefinition>()

function problemWith(map: MapDefinition): string {
  const numbers = (list: unknown, count: number): list is number[] =>
    Array.isArray(list) && list.length === count && list.every(Number.isFinite)
  if (!(map?.size >= 2 && map.size <= MAX_SIZE)) return `size takes 2 to ${MAX_SIZE} metres, got ${quote(map?.size)}`
  if (!(map.hills ?? []).every(({ at, radius, height }) => numbers(at, 2) && radius > 0 && Number.isFinite(height)))
    return 'a hill takes { at: [x, z], radius, height }, with a radius above 0'
  if (!(map.obstacles ?? []).every(({ at, size }) => numbers(at, 2) && numbers(size, 3) && Math.min(...size) > 0))
    return 'an obstacle takes { at: [x, z], size: [width, height, depth] }, with sizes above 0'
  if (!Object.values(map.views ?? {}).every(({ eye, target }) => numbers(eye, 3) && numbers(target, 3)))
    return 'a view takes { eye: [x, y, z], target: [x, y, z] }'
  if (!Object.values(map.regions ?? {}).every(({ at, radius }) => numbers(at, 2) && radius > 0))
    return 'a region takes { at: [x, z], radius }'
  const isPath = (path: readonly GroundPoint[]): boolean => path.length > 0 && path.every((at) => numbers(at, 2))
  return Object.values(map.paths ?? {}).every(isPath) ? '' : 'a path takes a list of [x, z]'
}

/** Names a map for `<World map>`, the `Ground` trait and `?map=`. Returns the undo. */
export function registerMap(name: string, map: MapDefinition): () => void {
  if (typeof name !== 'string' || !name) throw new Error(`${quote(name)} cannot name a map`)
  const problem = problemWith(map)
  if (problem) throw new Error(`map "${name}": ${problem}`)
  maps.set(name, map)
  return () => {
    if (maps.get(name) === map) maps.delete(name)
  }
}

export function mapNamed(name: string): MapDefinition {
  const map = maps.get(name)
  if (map) return map
  throw new Error(
    `no map is named ${quote(name)}.${didYouMean(String(name), [...maps.keys()]) || ' Call registerMap first.'}`,
  )
}
