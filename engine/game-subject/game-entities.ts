import type { Entity, World } from 'koota'
import type { Object3D, Raycaster } from 'three'
import { didYouMean } from '../base/suggest.ts'
import { quote } from '../base/text.ts'
import type { Entities } from '../devtools/capabilities.ts'
import { pick } from '../devtools/pick.ts'
import type { EntityDump } from '../devtools/reports.ts'
import type { TreeNode } from '../devtools/subject.ts'
import { behaviours, registrations, titleOf } from '../simulation/behaviours.ts'
import { dumpEntity } from '../simulation/dump.ts'
import type { Game } from '../simulation/game.ts'
import type { System } from '../simulation/schedule.ts'
import { WORLD_ID } from '../simulation/world-frame.ts'

/** The outermost objects of the living entities, placed as they are drawn. */
export function placedRoots(game: Game): Object3D[] {
  const { views, ids } = game
  game.placeObjects()
  const inside = ({ parent }: Object3D): boolean => parent !== null && (views.idOf.has(parent) || inside(parent))
  const roots = [...views.objects]
    .filter(([id, { object }]) => ids.get(id) !== undefined && !inside(object))
    .map(([, { object }]) => object)
  for (const root of roots) root.updateWorldMatrix(true, true)
  return roots
}

export class GameEntities implements Entities {
  readonly #game: Game

  constructor(game: Game) {
    this.#game = game
  }

  get behaviourNames(): string[] {
    return [...behaviours.keys()]
  }

  behaviourOptions(id: number): { name: string; summary: string }[] {
    const entity = this.#game.ids.get(id)!
    const lacking = [...behaviours].filter(([, { trait, addable = true }]) => addable && !entity.has(trait))
    return lacking.map(([name, { description = '' }]) => ({ name, summary: description }))
  }

  /** The trait's name for a behaviour written as `spin` or `Spin`. Throws unless the entity can take it. */
  addableTrait(id: number, name: string): string {
    const names = this.behaviourOptions(id).map((option) => option.name)
    const trait = names.find((other) => other === name || titleOf(other) === name)
    if (trait) return trait
    throw new Error(
      `#${id} cannot take ${quote(name)}.${didYouMean(String(name), names) || ` It can take: ${names.join(', ')}`}`,
    )
  }

  wasDestroyed(id: number): boolean {
    return id < this.#game.ids.next && this.#game.ids.get(id) === undefined
  }

  traitsOf(node: TreeNode): EntityDump {
    if (node.kind === 'camera') return {}
    return dumpEntity(this.#game.capture(), node.entityId ?? WORLD_ID) ?? {}
  }

  behaviourTraces(cardId: string): ReturnType<Entities['behaviourTraces']> {
    const [id, name] = cardId.split('/')
    const node = this.#game.nodes.byId.get(Number(id))
    const behaviour = behaviours.get(name)
    return {
      registration: behaviour && registrations.get(behaviour),
      element: node?.given.has(name) ? node.elements?.get(name) : undefined,
    }
  }

  systemNamed(name: string): System | undefined {
    const [system, other] = this.#game.schedule.systems.filter((each) => each.name === name)
    return system?.own && !other ? system.run : undefined
  }

  pick(world: World, raycaster: Raycaster): Entity | undefined {
    const { ids, views } = this.#game
    if (world !== this.#game.world) throw new Error('pickEntity takes the world of the attached game')
    return pick(placedRoots(this.#game), raycaster, (object) => ids.get(views.idOf.get(object)!))?.owner
  }
}
