import { Matrix4, type Mesh, type Object3D, Vector3 } from 'three'
import { errorText } from '../base/text.ts'
import { bodyCard } from '../devtools/body-card.ts'
import type { Bodies } from '../devtools/capabilities.ts'
import { pickOfSelection } from '../devtools/selection.ts'
import type { Card } from '../devtools/subject.ts'
import { labelOf, rowOfObject } from '../devtools/tree-rows.ts'
import { instanceCount } from '../bounds/instances.ts'
import type { Vec3 } from '../draw/placement.ts'
import { upcomingWorldMatrix } from '../bounds/world-matrix.ts'
import { BodyFinder, type FoundBody } from '../physics/bodies/body-finder.ts'
import { drawnPosition } from '../physics/bodies/by-position.ts'
import type { PhysicsWorlds } from '../physics/physics-worlds.ts'
import type { BodyLink } from '../physics/world-body.ts'

/** `instance` is NaN for the one that was picked, if any was. */
function linkTo(object: Object3D, instance = NaN): BodyLink {
  if (instanceCount(object as Mesh) < 0) return { object }
  if (!Number.isNaN(instance)) return { object, instance }
  const pick = pickOfSelection()
  return pick?.object === object && pick.instance !== null ? { object, instance: pick.instance } : { object }
}

/** The bodies of a scene's objects, in the worlds that `hud.physics` was given. */
export class SceneBodies implements Bodies {
  readonly #worlds: PhysicsWorlds | undefined
  readonly #objectOf: (nodeId: string) => Object3D | undefined

  constructor(worlds: PhysicsWorlds | undefined, objectOf: (nodeId: string) => Object3D | undefined) {
    this.#worlds = worlds
    this.#objectOf = objectOf
  }

  of(nodeId: string): FoundBody[] {
    const object = this.#objectOf(nodeId)
    if (!object) return []
    const asked = linkTo(object)
    const finder = new BodyFinder(this.#worlds)
    const inside = asked.instance === undefined ? finder.linkedInside(object) : []
    return [...new Set([...(finder.match(asked)?.bodies ?? []), ...inside])]
  }

  positionOf(nodeId: string): Vec3 | undefined {
    const object = this.#objectOf(nodeId)
    if (!object) return undefined
    const asked = linkTo(object)
    const ofInstance = asked.instance === undefined ? null : drawnPosition(asked, new Vector3())
    return ofInstance ?? new Vector3().setFromMatrixPosition(upcomingWorldMatrix(object, new Matrix4()))
  }

  /** One card, or none. A world that cannot be read must not take the object's other cards with it. */
  cards(nodeId: string, object: Object3D, instance: number): Card[] {
    try {
      const match = new BodyFinder(this.#worlds).match(linkTo(object, instance))
      if (!match) return []
      const parent = match.object === object ? undefined : rowOfObject(match.object)
      const first = {
        ...(parent && { of: `parent ${labelOf(parent.node)}` }),
        ...(match.instance !== undefined && { of: `instance ${match.instance}` }),
        ...(match.by === 'position' && { matched: 'by position' }),
      }
      const bodies = match.bodies.map(({ body }) => body)
      return [bodyCard(nodeId, bodies, first)]
    } catch (error) {
      const description = `The physics cannot be read: ${errorText(error)}`
      return [{ ...bodyCard(nodeId, []), description, fields: [] }]
    }
  }
}
