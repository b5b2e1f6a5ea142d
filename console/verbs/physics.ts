import { quote } from '../../engine/base/text.ts'
import { PHYSICS_PARTS, type PhysicsParts } from '../../engine/physics/parts.ts'
import { readValue } from '../argument-types.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import { onOff, SWITCH, switched } from './switch-argument.ts'

const DEPTHS = ['top', 'dim', 'hide'] as const

export interface PhysicsSettings {
  depth: (typeof DEPTHS)[number]
  /** In metres. Null for no limit. */
  within: number | null
  /** Whether only the selection's colliders are drawn. */
  solo: boolean
}

function metresFrom(text: string): number | null {
  if (text.toLowerCase() === 'off') return null
  if (!(Number(text) > 0)) throw new Error(`metres takes a number over 0, or off. Got ${quote(text)}`)
  return readValue('metres', { type: 'number' }, text) as number
}

export function addPhysicsVerbs(registry: Registry, parts: PhysicsParts, settings: PhysicsSettings): void {
  /** Lists one setting, or all. */
  const reply = (only?: string): unknown => {
    const { depth, within, solo } = settings
    const rows = [
      ...PHYSICS_PARTS.map((name) => [name, onOff(parts[name])]),
      ['depth', depth],
      ['within', within === null ? 'off' : `${within} m of the selection, or else of the camera`],
      ['solo', onOff(solo)],
    ]
    const unseen = registry.panels?.shows('physics') ? '' : '\nNone of it is drawn until you type: overlay physics'
    return { text: table(rows.filter(([name]) => !only || name === only)) + unseen, data: { ...parts, ...settings } }
  }
  registry.add({
    name: 'physics',
    help: 'Choose what the physics overlay draws, or list its parts',
    args: { part: { type: 'enum', values: PHYSICS_PARTS, optional: true }, state: SWITCH },
    run: ({ part, state }) => {
      if (part) parts[part] = switched(parts[part], state)
      return reply(part)
    },
  })
  registry.add({
    name: 'physics depth',
    help: 'Draw colliders over everything, or dim or hide them where the scene covers them',
    args: { mode: { type: 'enum', values: DEPTHS, optional: true } },
    run: ({ mode }) => {
      if (mode) settings.depth = mode
      return reply('depth')
    },
  })
  registry.add({
    name: 'physics within',
    help: 'Draw only the colliders near the selection, or else near the camera. off draws all',
    args: { metres: { type: 'string', optional: true, complete: () => ['off'] } },
    run: ({ metres }) => {
      if (metres !== undefined) settings.within = metresFrom(metres)
      return reply('within')
    },
  })
  registry.add({
    name: 'physics solo',
    help: "Draw only the selected object's colliders",
    args: { state: SWITCH },
    run: ({ state }) => {
      settings.solo = switched(settings.solo, state)
      return reply('solo')
    },
  })
}
