import type { Entity, Trait } from 'koota'
import type { Game } from './game.ts'
import type { ScheduledSystem } from './schedule.ts'
import * as traits from './traits.ts'
import { pickUp, recover, trigger } from './contact-systems.ts'
import { bob, move, spin } from './motion-systems.ts'
import { resolve } from './physics-system.ts'
import { chase, followRoutes, steerHeroes } from './steering-systems.ts'

/** The engine's part of a tick, in order. The game's own systems follow it. */
export function engineSystems(game: Game): ScheduledSystem[] {
  const { world, timers, tickDuration } = game
  const system = (name: string, run: (game: Game) => void, ...needs: Trait[]): ScheduledSystem => ({
    name,
    run: () => run(game),
    idle: () => world.queryFirst(...needs) === undefined,
    touches: (entity: Entity) => needs.every((trait) => entity.has(trait)),
  })
  const solid = [traits.Body, traits.Walker, traits.Ground]
  return [
    { name: 'timers', run: () => timers.advance(tickDuration), touches: () => false },
    system('input', steerHeroes, traits.Hero, traits.Walker),
    system('chase', chase, traits.ChaseTrait),
    system('route', followRoutes, traits.Route),
    system('spin', spin, traits.SpinTrait),
    system('bob', bob, traits.BobTrait),
    system('move', move, traits.Velocity),
    {
      name: 'resolve',
      run: () => resolve(game),
      idle: () => game.physics.state.bodies.size === 0 && solid.every((trait) => world.queryFirst(trait) === undefined),
      touches: (entity) => solid.some((trait) => entity.has(trait)),
    },
    system('pickup', pickUp, traits.PickupTrait),
    system('trigger', trigger, traits.TriggerTrait),
    system('health', recover, traits.HealthTrait),
  ]
}
