// The coin game for two. A room runs this file in Node, and each page mounts it as that room's replica.
import type { World as KootaWorld } from 'koota'
import { Fragment, type ReactNode } from 'react'
import { HealthTrait, Seat, Wallet } from 'wirehud/engine'
import {
  Camera,
  Entity,
  Health,
  Modal,
  Player,
  Scene,
  Screen,
  useEntity,
  useGame,
  useHero,
  useWorld,
  World,
} from 'wirehud/game'
import { Chaser, Coin, Crate, Eyes, Spring } from './actors.tsx'
import { Match, Side, SIDES, startOver, systems } from './duel-rules.ts'
import { COINS } from './map.ts'
import { Scenery } from './scenery.tsx'

const coinsOf = (world: KootaWorld): number[] => world.query(Side, Wallet).map((hero) => hero.get(Wallet)!.coins)

function NameTag({ side }: { side: number }): ReactNode {
  const entity = useEntity()
  const hero = useHero()
  const { name, color } = SIDES[side]
  const text = useWorld(() => {
    if (!entity()?.has(Seat)) return `${name} (free)`
    const hearts = '♥'.repeat(Math.min(entity()!.get(HealthTrait)?.current ?? 0, 10))
    return `${name}${entity() === hero() ? ' (you)' : ''} ${hearts}`
  })
  return (
    <div className="name-tag" style={{ color }}>
      {text}
    </div>
  )
}

function Rival({ side }: { side: number }): ReactNode {
  const { home, color } = SIDES[side]
  return (
    <Player position={home} movement={{ speed: 6.5 }} traits={[Side({ index: side })]}>
      <Health max={3} grace={1.5} />
      <mesh position-y={0.7} castShadow>
        <capsuleGeometry args={[0.4, 0.6, 4, 12]} />
        <meshLambertMaterial color={color} />
      </mesh>
      <Eyes y={1.05} z={0.34} />
      <Screen anchor={[0, 1.8, 0]} within={30}>
        <NameTag side={side} />
      </Screen>
    </Player>
  )
}

function Referee(): ReactNode {
  return <Entity traits={[Match]} />
}

function Scoreboard(): ReactNode {
  const hero = useHero()
  const coins = useWorld(coinsOf)
  const [waiting, seconds, watching] = useWorld((world) => {
    const { state, secondsLeft } = world.queryFirst(Match)?.get(Match) ?? Match.schema
    return [state === 'waiting', Math.ceil(secondsLeft), hero() === undefined] as const
  })
  const help = watching ? 'You are watching' : 'WASD walks, Space jumps, backtick opens the console'
  return (
    <p className="score">
      {SIDES.map(({ name }, i) => (
        <span key={name}>
          {name} {coins[i]}
        </span>
      ))}
      <span>{waiting ? 'Waiting for a second player' : `${seconds} s`}</span>
      <small>{waiting ? 'Open this page in another window. Until then, practise' : help}</small>
    </p>
  )
}

function Ending(): ReactNode {
  const { world } = useGame()
  const [first, second] = useWorld(coinsOf)
  const title = first === second ? 'A draw' : `${SIDES[first > second ? 0 : 1].name} wins`
  return (
    <Modal title={title} className="ending" action="Next round" onClose={() => startOver(world)}>
      <p>
        {first} to {second}. Either player starts the next round.
      </p>
    </Modal>
  )
}

export function Duel(): ReactNode {
  const [state, layout] = useWorld((world) => {
    const match = world.queryFirst(Match)?.get(Match) ?? Match.schema
    return [match.state, match.layout] as const
  })
  return (
    <Scene name="Duel" systems={systems}>
      <World map="meadow" />
      <Referee />
      <Rival side={0} />
      <Rival side={1} />
      <Fragment key={layout}>
        {COINS.map((at, i) => (
          <Coin key={i} at={at} />
        ))}
        <Crate at={[3, -1.5]} />
        <Crate at={[-2.5, 2]} />
        <Spring at={[6, 7]} />
        {state !== 'waiting' && <Chaser at={[12, 12]} speed={3} />}
      </Fragment>
      <Camera />
      <Scenery />
      <Screen>
        <Scoreboard />
      </Screen>
      {state === 'over' && <Ending />}
    </Scene>
  )
}
