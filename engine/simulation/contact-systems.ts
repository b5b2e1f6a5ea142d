import type { Entity } from 'koota'
import type { Vec3 } from '../draw/placement.ts'
import type { Game } from './game.ts'
import { HealthTrait, Hero, PickupTrait, Transform, TriggerTrait, Walker, Wallet } from './traits.ts'
import { distance } from './steering-systems.ts'

/** Returns a function that finds a hero with any part of its height within `radius` of a point. */
function heroFinder({ world }: Game): (point: Vec3, radius: number) => Entity | undefined {
  const heroes = world
    .query(Hero, Transform)
    .map((entity) => ({ entity, feet: entity.get(Transform)!, height: entity.get(Walker)?.height ?? 0 }))
  return (point, radius) =>
    heroes.find(
      ({ feet, height }) =>
        distance({ x: feet.x, y: Math.max(feet.y, Math.min(point.y, feet.y + height)), z: feet.z }, point) <= radius,
    )?.entity
}

export function pickUp(game: Game): void {
  const heroNear = heroFinder(game)
  for (const entity of game.world.query(PickupTrait, Transform)) {
    // An earlier callback may have destroyed it.
    const pickup = entity.isAlive() ? entity.get(PickupTrait) : undefined
    const hero = pickup && heroNear(entity.get(Transform)!, pickup.radius)
    if (!pickup || !hero?.isAlive()) continue
    hero.add(Wallet)
    hero.set(Wallet, ({ coins }) => ({ coins: coins + pickup.value }))
    try {
      game.nodes.call(entity, 'pickup', 'onCollect', hero)
    } finally {
      if (entity.isAlive()) entity.destroy()
    }
  }
}

export function trigger(game: Game): void {
  const heroNear = heroFinder(game)
  for (const entity of game.world.query(TriggerTrait, Transform)) {
    const state = entity.isAlive() ? entity.get(TriggerTrait) : undefined
    const hero = state && heroNear(entity.get(Transform)!, state.radius)
    if (!state || state.inside === (hero !== undefined)) continue
    entity.set(TriggerTrait, { inside: !state.inside })
    game.nodes.call(entity, 'trigger', state.inside ? 'onExit' : 'onEnter', hero)
  }
}

export function recover({ world, tickDuration }: Game): void {
  world.query(HealthTrait).updateEach(([health]) => {
    health.shield = Math.max(0, health.shield - tickDuration)
    health.current = Math.min(health.current, health.max)
  })
}
