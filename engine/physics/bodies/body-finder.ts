import type { Object3D } from 'three'
import { bodiesHeldBy } from '../links.ts'
import type { PhysicsWorlds } from '../physics-worlds.ts'
import { openWorld } from '../readers/open-world.ts'
import type { BodyLink, WorldBody } from '../world-body.ts'
import type { OpenWorld } from '../world-view.ts'
import { BodyPositions } from './by-position.ts'

export interface FoundBody {
  readonly world: OpenWorld
  readonly body: WorldBody
}

/** The bodies of one object, which is the one that was asked about or a parent of it. */
export interface BodyMatch extends BodyLink {
  readonly bodies: readonly FoundBody[]
  readonly by: 'link' | 'position'
}

interface Listed extends FoundBody {
  /** From the body, or from whoever owns its world. */
  readonly link: BodyLink | undefined
}

function isInside(object: Object3D, root: Object3D): boolean {
  let up: Object3D | null = object
  while (up && up !== root) up = up.parent
  return up !== null
}

/** Finds the bodies of three.js objects. It lists the worlds as they are now, so it must not be kept. */
export class BodyFinder {
  readonly #worlds: OpenWorld[] = []
  readonly #listed: Listed[] = []
  #bySource: Map<object, Listed> | undefined

  constructor(worlds: Pick<PhysicsWorlds, 'list' | 'stepping'> | undefined) {
    for (const { world: given, linkOf } of !worlds || worlds.stepping ? [] : worlds.list) {
      const world = openWorld(given)
      if (!world || this.#worlds.includes(world)) continue
      this.#worlds.push(world)
      for (const body of world.bodies()) {
        const { object } = body
        this.#listed.push({ world, body, link: linkOf?.(body.source) ?? (object && { object }) })
      }
    }
  }

  /** The nearest answer wins: the instance's own, then the object's, then each parent's. */
  match(asked: BodyLink): BodyMatch | undefined {
    if (this.#listed.length === 0) return undefined
    const chain: BodyLink[] = asked.instance === undefined ? [asked] : [asked, { object: asked.object }]
    asked.object.traverseAncestors((object) => chain.push({ object }))
    const linked = chain.map((each) => this.#linkedTo(each))
    // The only body of an object is known to be its own. Of several, each may belong to some part of it.
    const sole = new Set(linked.filter((bodies) => bodies.length === 1).flat())
    const inChain = new Set(linked.flat())
    const isFree = (each: Listed): boolean =>
      !sole.has(each) && (!each.link || (inChain.has(each) && each.link.instance === undefined))
    let positions: BodyPositions<Listed> | undefined
    for (const [level, each] of chain.entries()) {
      const bodies = linked[level]
      const answers = level === 0 ? bodies.length > 0 : bodies.length === 1 && bodies[0].link?.instance === undefined
      if (answers) return { ...each, bodies, by: 'link' }
      positions ??= new BodyPositions(this.#listed.filter(isFree))
      const found = positions.match(each)
      if (found) return { ...each, bodies: [found], by: 'position' }
    }
    return undefined
  }

  /** The bodies that are linked to an object, or to anything inside it. */
  linkedInside(root: Object3D): FoundBody[] {
    const found = this.#listed.filter(({ link }) => link && isInside(link.object, root))
    if (this.#listed.length > 0) root.traverse((object) => found.push(...this.#heldBy(object)))
    return found
  }

  #linkedTo({ object, instance }: BodyLink): Listed[] {
    const found = this.#listed.filter(
      ({ link }) => link?.object === object && (instance === undefined || link.instance === instance),
    )
    return instance === undefined ? [...new Set([...found, ...this.#heldBy(object)])] : found
  }

  /** A body that names another object belongs to that one. */
  #heldBy(object: Object3D): Listed[] {
    return bodiesHeldBy(object).flatMap((held) => {
      this.#bySource ??= new Map(this.#listed.map((each) => [each.body.source, each]))
      const owner = this.#worlds.reduce((source, world) => world.ownerOf?.(source) ?? source, held)
      const found = this.#bySource.get(owner)
      return found && (!found.link || isInside(object, found.link.object)) ? found : []
    })
  }
}
