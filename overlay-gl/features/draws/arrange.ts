// Searches, groups and sorts a frame's draw calls.
import type { Object3D } from 'three'
import type { Arrangement } from '../../../console/verbs/draws.ts'
import { geometryName, materialLabel, materialName } from './draw-names.ts'
import type { Draw } from './frame-draws.ts'

export interface Group {
  /** The same from frame to frame. */
  readonly key: string
  readonly name: string
  draws: Draw[]
  triangles: number
  instances: number
  /** The sum over those that were timed, or null if none was. */
  gpuMs: number | null
}

interface Lookups {
  readonly nameOf: (draw: Draw) => string
  readonly msOf: (draw: Draw) => number | null
  readonly componentOf: (object: Object3D) => string
}

function keyOf({ pass, call }: Draw, by: Arrangement['group'], lookups: Lookups): string {
  if (by === 'pass') return pass
  if (by === 'component') return lookups.componentOf(call.object) || 'no component'
  return call[by].uuid
}

function newGroup(key: string, { call }: Draw, by: Arrangement['group']): Group {
  let name = key
  if (by === 'material') name = materialLabel(call.material)
  if (by === 'geometry') name = geometryName(call.geometry)
  return { key, name, draws: [], triangles: 0, instances: 0, gpuMs: null }
}

function found(draws: readonly Draw[], search: string, { nameOf }: Lookups): readonly Draw[] {
  const wanted = search.trim().toLowerCase()
  if (wanted === '') return draws
  return draws.filter((draw) => {
    const { pass, call } = draw
    const texts = [pass, nameOf(draw), materialName(call.material), geometryName(call.geometry)]
    return texts.some((text) => text.toLowerCase().includes(wanted))
  })
}

/** Names rise and figures fall. Ties stay in the order of the frame. */
function sorted<Item>(items: readonly Item[], valueOf: (item: Item) => number | string): Item[] {
  const pairs = items.map((item) => ({ item, value: valueOf(item) }))
  pairs.sort(({ value: a }, { value: b }) => (typeof a === 'string' ? Number(a > b) - Number(a < b) : Number(b) - a))
  return pairs.map(({ item }) => item)
}

export function arrange(draws: readonly Draw[], { search, group: by, sort }: Arrangement, lookups: Lookups): Group[] {
  const byKey = new Map<string, Group>()
  for (const draw of found(draws, search, lookups)) {
    const key = keyOf(draw, by, lookups)
    const group = byKey.get(key) ?? newGroup(key, draw, by)
    const ms = lookups.msOf(draw)
    byKey.set(key, group)
    group.draws.push(draw)
    group.triangles += draw.call.triangles
    group.instances += draw.call.instances
    if (ms !== null) group.gpuMs = (group.gpuMs ?? 0) + ms
  }
  const groups = [...byKey.values()]
  if (sort === 'order') return groups
  if (sort === 'calls') return sorted(groups, (group) => group.draws.length)
  const ofDraw = (draw: Draw): number | string => {
    if (sort === 'name') return lookups.nameOf(draw).toLowerCase()
    return sort === 'gpu' ? (lookups.msOf(draw) ?? -1) : draw.call[sort]
  }
  for (const group of groups) group.draws = sorted(group.draws, ofDraw)
  return sorted(groups, (group) => {
    if (sort === 'name') return group.name.toLowerCase()
    return sort === 'gpu' ? (group.gpuMs ?? -1) : group[sort]
  })
}
