import { type Entity, trait, type World } from 'koota'
import {
  HealthTrait,
  Hero,
  PickupTrait,
  registerTrait,
  Route,
  Seat,
  type System,
  type Systems,
  Transform,
  Wallet,
} from 'wirehud/engine'
import { ROUND_SECONDS, showSenses } from './rules.ts'

/** The heroes, in the order in which they are spawned and taken. */
export const SIDES = [
  { name: 'Blue', color: '#5aa2ff', home: [-1.5, 0] },
  { name: 'Pink', color: '#ff8ad4', home: [1.5, 0] },
] as const

/** Which of `SIDES` a hero is. */
export const Side = trait({ index: 0 })
registerTrait('side', Side)

/** `layout` goes up whenever the coins are laid out again, which is also when a player is left alone. */
export const Match = trait({
  state: 'waiting' as 'waiting' | 'playing' | 'over',
  layout: 0,
  secondsLeft: ROUND_SECONDS,
})
registerTrait('match', Match)

function sendHome(hero: Entity): void {
  const [x, z] = SIDES[hero.get(Side)!.index].home
  hero.remove(Route)
  hero.set(Transform, { x, y: 0.05, z })
  hero.set(HealthTrait, ({ max }) => ({ current: max }))
}

/** Starts a round if both heroes have a player. Otherwise whoever is there can practise, with no clock and no chaser. */
export function startOver(world: World): void {
  const state = world.query(Hero, Seat).length >= SIDES.length ? 'playing' : 'waiting'
  world
    .queryFirst(Match)
    ?.set(Match, ({ layout }) => ({ state, layout: layout + 1, secondsLeft: ROUND_SECONDS }) as const)
  for (const hero of world.query(Hero, Side)) {
    sendHome(hero)
    hero.set(Wallet, { coins: 0 })
  }
}

const referee: System = (world, { dt }) => {
  const match = world.queryFirst(Match)
  if (match === undefined) return
  const { state, secondsLeft } = match.get(Match)!
  const full = world.query(Hero, Seat).length >= SIDES.length
  const collected = world.queryFirst(PickupTrait) === undefined
  if (state === 'waiting' ? full || collected : !full) startOver(world)
  else if (state === 'playing' && (collected || secondsLeft === 0)) match.set(Match, { state: 'over' })
  else if (state === 'playing') match.set(Match, { secondsLeft: Math.max(0, secondsLeft - dt) })
}

/** A hero that is caught loses time, and keeps its coins. */
const respawn: System = (world) => {
  for (const hero of world.query(Hero, Side, HealthTrait)) if (hero.get(HealthTrait)!.current === 0) sendHome(hero)
}

export const systems: Systems = [{ name: 'referee', run: referee, traits: [Match] }, respawn, showSenses]
