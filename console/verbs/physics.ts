import { PHYSICS_PARTS, type PhysicsParts } from '../../engine/physics/parts.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import { onOff, SWITCH, switched } from './switch-argument.ts'

export function addPhysicsVerbs(registry: Registry, parts: PhysicsParts): void {
  registry.add({
    name: 'physics',
    help: 'Choose what the physics overlay draws, or list its parts',
    args: { part: { type: 'enum', values: PHYSICS_PARTS, optional: true }, state: SWITCH },
    run: ({ part, state }) => {
      if (part) parts[part] = switched(parts[part], state)
      const rows = (part ? [part] : PHYSICS_PARTS).map((name) => [name, onOff(parts[name])])
      const unseen = registry.panels?.shows('physics') ? '' : '\nNone of it is drawn until you type: overlay physics'
      return { text: table(rows) + unseen, data: { ...parts } }
    },
  })
}
