import type { Object3D } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import type { PhysicsCollider, PhysicsSource } from '../physics-source.ts'
import type { BodyFacts, WorldBody } from '../world-body.ts'
import { collidersOf } from './check-source.ts'
import type { LibraryBody } from './library-source.ts'

const listOf = (value: number | undefined): number[] => (value === undefined ? [] : [value])

/** Its colliders are known by their places in the source's list, since a source may make new objects for each list. */
class SourceBody implements WorldBody {
  readonly indices: number[] = []
  readonly #all: readonly PhysicsCollider[]
  readonly #body: LibraryBody | undefined

  constructor(all: readonly PhysicsCollider[], body: LibraryBody | undefined) {
    this.#all = all
    this.#body = body
  }

  get source(): object {
    return this.#body?.source ?? this.#body ?? this.#all[this.indices[0]]
  }

  get object(): Object3D | undefined {
    return this.#body?.object
  }

  get position(): Vec3 | undefined {
    return this.#body?.position ?? (this.indices.length === 1 ? this.#all[this.indices[0]].position : undefined)
  }

  colliders(): number[] {
    return this.indices
  }

  read(): BodyFacts {
    const { mass, linearVelocity, angularVelocity, sleeping, layer, groups, mask } = this.#body ?? {}
    const states = this.indices.map((index) => this.#all[index].state ?? 'static')
    return {
      states,
      mass,
      linearVelocity,
      angularVelocity,
      sleeping,
      layer,
      groups: listOf(groups),
      masks: listOf(mask),
    }
  }
}

export function listBodies(source: PhysicsSource): WorldBody[] {
  const colliders = collidersOf(source)
  const bodies = new Map<object, SourceBody>()
  for (const [index, collider] of colliders.entries()) {
    const key = collider.body ?? collider
    if (!bodies.has(key)) bodies.set(key, new SourceBody(colliders, collider.body))
    bodies.get(key)!.indices.push(index)
  }
  return [...bodies.values()]
}
