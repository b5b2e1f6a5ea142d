import { Fragment, type ReactNode } from 'react'
import { HealthTrait, Hero as HeroTag, Wallet } from 'wirehud/engine'
import { Camera, Entity, Modal, Scene, Screen, useGame, useWorld, World } from 'wirehud/game'
import { BonusClock, Chaser, Coin, Crate, Hero, Marker, Spring } from './actors.tsx'
import { CLOCK_SPOTS, COINS } from './map.ts'
import { nextRound, Round, systems } from './rules.ts'
import { Scenery } from './scenery.tsx'

const ENDINGS = { won: 'You won', caught: 'Caught', late: 'Time is up' }

function Referee(): ReactNode {
  return <Entity traits={[Round]} />
}

function Scoreboard(): ReactNode {
  const [coins, hearts, seconds] = useWorld((world) => {
    const hero = world.queryFirst(HeroTag)
    return [
      hero?.get(Wallet)?.coins,
      hero?.get(HealthTrait)?.current,
      Math.ceil(world.queryFirst(Round)?.get(Round)?.secondsLeft ?? 0),
    ]
  })
  return (
    <p className="score">
      {coins} of {COINS.length} coins · {'♥'.repeat(Math.min(hearts ?? 0, 10))} · {seconds} s
      <small>WASD walks, Space jumps, backtick opens the console</small>
    </p>
  )
}

/** `bug` plants a coin under the ground, to be found with the devtools. */
export function Meadow({ bug = false }: { bug?: boolean }): ReactNode {
  const { world } = useGame()
  const { number, state, clocks, clockSpot } = useWorld(() => ({
    ...Round.schema,
    ...world.queryFirst(Round)?.get(Round),
    secondsLeft: 0,
  }))
  return (
    <Scene name="Meadow" systems={systems}>
      <World map="meadow" />
      <Referee />
      <Fragment key={number}>
        <Hero />
        {COINS.map((at, i) => (
          <Coin key={i} at={at} lift={bug && i === 2 ? -1.2 : 0.9} />
        ))}
        <Chaser at={[12, 12]} speed={2.5 + number / 2} />
        <Crate at={[3, -1.5]} />
        <Crate at={[-2.5, 2]} />
        <Spring at={[6, 7]} />
      </Fragment>
      {clocks > 0 && <BonusClock key={`clock ${clocks}`} at={CLOCK_SPOTS[clockSpot]} />}
      <Camera />
      <Marker />
      <Scenery />
      <Screen>
        <Scoreboard />
      </Screen>
      {state !== 'playing' && (
        <Modal title={ENDINGS[state]} className="ending" action="Next round" onClose={() => nextRound(world)}>
          <p>The chaser gets faster each round.</p>
        </Modal>
      )}
    </Scene>
  )
}
