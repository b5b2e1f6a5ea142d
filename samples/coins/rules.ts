import { trait, type World } from 'koota'
import { draw } from 'wirehud'
import {
  ChaseTrait,
  HealthTrait,
  Hero,
  registerTrait,
  type System,
  type Systems,
  Transform,
  Wallet,
} from 'wirehud/engine'
import { CLOCK_SPOTS, COINS } from './map.ts'

export const ROUND_SECONDS = 45
const CLOCK_EVERY_TICKS = 480

/** All that decides what is mounted is in this trait, so a rewind brings the components back too. */
export const Round = trait({
  number: 1,
  state: 'playing' as 'playing' | 'won' | 'caught' | 'late',
  secondsLeft: ROUND_SECONDS,
  /** How many bonus clocks have appeared, and where the last one is. */
  clocks: 0,
  clockSpot: 0,
})
registerTrait('round', Round)

export function nextRound(world: World): void {
  world
    .queryFirst(Round)
    ?.set(Round, ({ number }) => ({ number: number + 1, state: 'playing' as const, secondsLeft: ROUND_SECONDS }))
}

const referee: System = (world, { dt }) => {
  const hero = world.queryFirst(Hero)
  world.query(Round).updateEach(([round]) => {
    round.secondsLeft = Math.max(0, round.secondsLeft - dt)
    if ((hero?.get(Wallet)?.coins ?? 0) >= COINS.length) round.state = 'won'
    else if (hero?.get(HealthTrait)?.current === 0) round.state = 'caught'
    else if (round.secondsLeft === 0) round.state = 'late'
  })
}

const bonus: System = (world, { tick, random }) => {
  if (tick % CLOCK_EVERY_TICKS === 0)
    world
      .queryFirst(Round)
      ?.set(Round, ({ clocks }) => ({ clocks: clocks + 1, clockSpot: random.int(0, CLOCK_SPOTS.length - 1) }))
}

const senses = draw.pen({ channel: 'senses', opacity: 0.6, dash: 6 })

export const showSenses: System = (world) => {
  world
    .query(ChaseTrait, Transform)
    .readEach(([{ range }, at]) => senses.circle(at, { x: 0, y: 1, z: 0 }, range, 0xff6b6b))
}

export const systems: Systems = [{ name: 'referee', run: referee, traits: [Round] }, bonus, showSenses]
