// The read-only card of a physics body.
import type { Vec3 } from '../draw/placement.ts'
import type { WorldBody } from '../physics/world-body.ts'
import { typeOf } from './fields.ts'
import type { Card, Field } from './subject.ts'

const READ_ONLY = 'the physics library owns it'

const vector = (value: Vec3 | undefined): Vec3 | undefined => value && { x: value.x, y: value.y, z: value.z }

/** Values that differ between a body's colliders are all listed. */
const distinct = (values: readonly string[]): string | undefined => [...new Set(values)].join(', ') || undefined

const hex = (bits: number): string => `0x${(bits >>> 0).toString(16).padStart(4, '0')}`

function valuesOf(body: WorldBody): Record<string, unknown> {
  const { states, mass, linearVelocity, angularVelocity, sleeping, layer, groups, masks } = body.read()
  return {
    state: distinct(states),
    mass,
    velocity: vector(linearVelocity),
    angularVelocity: vector(angularVelocity),
    sleeping,
    layer,
    groups: distinct(groups.map(hex)),
    mask: distinct(masks.map(hex)),
    colliders: states.length,
  }
}

/** `first` are the fields that say whose body it is. What the library does not tell is left out. */
export function bodyCard(nodeId: string, bodies: readonly WorldBody[], first: Record<string, string> = {}): Card {
  const values = { ...first, ...(bodies.length === 1 ? valuesOf(bodies[0]) : { bodies: bodies.length }) }
  const fields = Object.entries(values).flatMap(([name, value]): Field[] =>
    value === undefined ? [] : [{ name, value, type: typeOf(value), readOnly: READ_ONLY }],
  )
  return { id: `${nodeId}/physicsBody`, name: 'Physics body', kind: 'object', secondary: true, ownState: true, fields }
}
