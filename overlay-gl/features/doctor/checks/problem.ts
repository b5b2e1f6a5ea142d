import type { Material, Mesh, Object3D } from 'three'
import { nodeSlotsOf } from '../../../../engine/base/node-slots.ts'
import { clip, oneLine } from '../../../../engine/base/text.ts'
import type { FindingCode, NotChecked, Savings } from '../../../../engine/profiling/findings.ts'
import type { Workload } from '../../../backends/workload.ts'
import type { FrameDraws } from '../evidence/frame-draws.ts'
import type { Inventory } from '../evidence/inventory.ts'
import type { Slices } from '../evidence/slices.ts'

/** A fix that saves less than these is not worth a finding. */
export const MIN_CALLS = 20
export const MIN_BYTES = 500_000

/** A finding that still has its objects. */
export interface Problem {
  readonly code: FindingCode
  /** A few words for a list. */
  readonly title: string
  readonly text: string
  readonly objects: readonly Object3D[]
  readonly saves: Savings
}

/** What the checks of one frame go by. */
export interface Exam extends Inventory, Pick<FrameDraws, 'views' | 'sampled'> {
  readonly workload: Workload
  readonly slices: Slices
  /** A check adds to this what it had to leave out. */
  readonly notChecked: NotChecked[]
  /** The names of some objects, for a sentence. */
  readonly namesOf: (objects: readonly Object3D[]) => string
}

const LISTED_NAMES = 2

export function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0)
}

/** In the order in which the game made them, which is the same in each run. */
export function inOrder<Item extends Object3D>(objects: Iterable<Item>): Item[] {
  return [...new Set(objects)].sort((a, b) => a.id - b.id)
}

/** The first few of some names. Those that differ only in their numbers are one, such as `rock #`. */
export function nameList(names: readonly string[]): string {
  const families = new Map<string, string>()
  for (const name of names) {
    const family = name.replace(/((?<![a-z\d])-)?\d+/gi, '#')
    const first = families.get(family) ?? name
    // Names that are nothing but numbers say more by an example.
    const shared = /\p{L}/u.test(family) ? family : `${first.replace(/, …$/, '')}, …`
    families.set(family, first === name ? name : shared)
  }
  const listed = [...families.values()].slice(0, LISTED_NAMES).map((name) => oneLine(clip(name, 40)))
  return `${listed.join(', ')}${families.size > LISTED_NAMES ? ', …' : ''}`
}

/** Whether the game has replaced a callback that three leaves empty. `base` is a method of three's own class. */
export function overrides(object: object, callback: string, base: string): boolean {
  let original: unknown
  for (let up = Object.getPrototypeOf(object); up; up = Object.getPrototypeOf(up))
    if (Object.hasOwn(up, base)) original = up[callback]
  return (object as Record<string, unknown>)[callback] !== original
}

/** A class of the game's has no type of its own, and builds its graph in methods such as `setupPosition`. */
export function hasOwnNodes(material: Material): boolean {
  if (nodeSlotsOf(material).length > 0) return true
  return (
    'isNodeMaterial' in material && (material.type === 'NodeMaterial' || !Object.hasOwn(material.constructor, 'type'))
  )
}

/** Whether a material runs shader code of the game's, which may move vertices or look textures up in its own way. */
export const hasOwnShader = (material: Material): boolean =>
  'isShaderMaterial' in material || overrides(material, 'onBeforeCompile', 'setValues') || hasOwnNodes(material)

export const hasMorphs = (mesh: Mesh): boolean => Boolean(mesh.morphTargetInfluences?.length)
