import type { Trait } from 'koota'
import { type Behaviour, registerBehaviour } from './behaviours.ts'
import { registerTrait, traitNames } from '../base/trait-names.ts'
import * as traits from './traits.ts'

const described = <T extends Trait>(behaviour: Behaviour<T>): Behaviour<T> => ({
  wiki: 'docs/engine.md#behaviours',
  ...behaviour,
})
const RADIUS = { min: 0, max: 20, step: 0.1 }
const SPEED = { min: 0, max: 20, step: 0.5 }

export const BUILT_IN = {
  spin: described({
    trait: traits.SpinTrait,
    description: 'Turns about the upright axis, in radians a second.',
    ranges: { speed: { min: -20, max: 20, step: 0.5 } },
  }),
  bob: described({
    trait: traits.BobTrait,
    description: 'Floats up and down.',
    ranges: { height: { min: 0, max: 5, step: 0.05 }, period: { min: 0.1, max: 20, step: 0.1 } },
    state: ['phase', 'lift'],
  }),
  pickup: described({
    trait: traits.PickupTrait,
    description: "Goes when a hero comes near, and adds its value to the hero's wallet.",
    ranges: { radius: RADIUS, value: { min: 0, step: 1 } },
  }),
  health: described({
    trait: traits.HealthTrait,
    description: 'Hit points, and the seconds of grace after a hit.',
    ranges: { max: { min: 1, step: 1 }, current: { min: 0, step: 1 }, grace: { min: 0, max: 10, step: 0.1 } },
    state: ['shield'],
  }),
  trigger: described({
    trait: traits.TriggerTrait,
    description: 'Calls back when a hero comes within its radius, and when the last one leaves.',
    ranges: { radius: RADIUS },
    state: ['inside'],
    addable: false,
  }),
  chase: described({
    trait: traits.ChaseTrait,
    description: 'Follows the nearest hero in range over the navmesh, and hurts one in reach.',
    ranges: { speed: SPEED, range: { min: 0, step: 1 }, reach: RADIUS, damage: { min: 0, step: 1 } },
    addable: false,
  }),
  walker: described({
    trait: traits.Walker,
    description: 'Walks and jumps on a character controller.',
    ranges: { speed: SPEED, jump: { min: 0, max: 10, step: 0.1 } },
    state: ['radius', 'height', 'moveX', 'moveZ', 'rise', 'grounded'],
    addable: false,
  }),
}

const PLAIN_TRAITS = {
  transform: traits.Transform,
  velocity: traits.Velocity,
  body: traits.Body,
  route: traits.Route,
  hero: traits.Hero,
  seat: traits.Seat,
  roomPlayers: traits.Players,
  wallet: traits.Wallet,
  ground: traits.Ground,
}

/** Names the engine's own traits, where a game has not named them itself. */
export function registerBuiltIns(): void {
  for (const [name, trait] of Object.entries(PLAIN_TRAITS)) if (!traitNames.has(trait)) registerTrait(name, trait)
  for (const [name, behaviour] of Object.entries<Behaviour>(BUILT_IN))
    if (!traitNames.has(behaviour.trait)) registerBehaviour(name, behaviour)
}
