import { type Entity, Not, type World } from 'koota'
import type { Vec3 } from '../draw/placement.ts'
import type { Game } from './game.ts'
import { findRoute } from './navigation.ts'
import { GRAVITY } from './physics-state.ts'
import { ChaseTrait, HealthTrait, Hero, Route, Transform, Walker } from './traits.ts'

/** A chaser looks for a new route this many ticks apart. */
const REPLAN_TICKS = 20
/** How near a walker must come to a corner, and to the end of its route. */
const CORNER_REACH = 0.2
const END_REACH = 0.05

export function distance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z))
}

export function nearestHero(world: World, to: Vec3, range: number): Entity | undefined {
  let nearest: Entity | undefined
  for (const hero of world.query(Hero, Transform)) {
    const away = distance(hero.get(Transform)!, to)
    if (away <= range) {
      nearest = hero
      range = away
    }
  }
  return nearest
}

export function setRoute(entity: Entity, points: readonly number[] | null): void {
  entity.remove(Route)
  if (points) entity.add(Route({ points: [...points] }))
  else if (entity.has(Walker)) entity.set(Walker, { moveX: 0, moveZ: 0 })
}

/** Its player's keys steer each hero. A press of one takes over from a route. */
export function steerHeroes(game: Game): void {
  for (const hero of game.world.query(Hero, Walker)) {
    const input = game.inputOf(hero)
    const { move } = input
    const takesOver = (move.x !== 0 || move.z !== 0) && input.keys.some((code) => input.pressed(code))
    if (takesOver) hero.remove(Route)
    const { grounded, jump, rise } = hero.get(Walker)!
    const jumps = grounded && input.down('Space')
    hero.set(Walker, { moveX: move.x, moveZ: move.z, rise: jumps ? Math.sqrt(2 * GRAVITY * jump) : rise })
  }
}

export function chase({ world, terrain, tickCount }: Game): void {
  for (const chaser of world.query(ChaseTrait, Transform, Not(Hero))) {
    const { speed, range, reach, damage } = chaser.get(ChaseTrait)!
    const at = chaser.get(Transform)!
    const hero = nearestHero(world, at, range)
    chaser.add(Walker)
    chaser.set(Walker, { speed })
    if (hero === undefined) {
      setRoute(chaser, null)
      continue
    }
    const goal = hero.get(Transform)!
    if (tickCount % REPLAN_TICKS === 0)
      setRoute(chaser, terrain ? (findRoute(terrain, at, goal)?.points ?? null) : [goal.x, goal.y, goal.z])
    const health = hero.get(HealthTrait)
    if (health && health.shield <= 0 && damage > 0 && distance(at, goal) <= reach)
      hero.set(HealthTrait, { current: Math.max(0, health.current - damage), shield: health.grace })
  }
}

export function followRoutes({ world, tickDuration }: Game): void {
  for (const walker of world.query(Route, Walker, Transform)) {
    const { points } = walker.get(Route)!
    const { x, z } = walker.get(Transform)!
    const away = (): number => Math.sqrt((points[0] - x) * (points[0] - x) + (points[2] - z) * (points[2] - z))
    while (points.length >= 3 && away() <= (points.length > 3 ? CORNER_REACH : END_REACH)) points.splice(0, 3)
    if (points.length < 3) setRoute(walker, null)
    else {
      // The last stride is shortened, so as not to pass the corner.
      const stride = Math.max(away(), walker.get(Walker)!.speed * tickDuration)
      walker.set(Walker, { moveX: (points[0] - x) / stride, moveZ: (points[2] - z) / stride })
    }
  }
}
