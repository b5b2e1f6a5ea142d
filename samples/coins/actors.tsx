import type { ReactNode } from 'react'
import { Body, gizmoUserData, HealthTrait, Hero as HeroTag, Route, Velocity, Walker } from 'wirehud/engine'
import { Bob, Chase, Entity, Health, Pickup, Player, Spin, Trigger, useGame, useWorld } from 'wirehud/game'
import { Round } from './rules.ts'

type At = { at: readonly [number, number] }

export function Eyes({ y, z }: { y: number; z: number }): ReactNode {
  return [-0.16, 0.16].map((x) => (
    <mesh key={x} position={[x, y, z]}>
      <sphereGeometry args={[0.08, 8, 6]} />
      <meshBasicMaterial color="#ffffff" />
    </mesh>
  ))
}

export function Hero(): ReactNode {
  const hurt = useWorld((world) => (world.queryFirst(HeroTag)?.get(HealthTrait)?.shield ?? 0) > 0)
  return (
    <Player position={[0, 0]} movement={{ speed: 6.5 }}>
      <Health max={3} grace={1.5} />
      <mesh position-y={0.7} castShadow>
        <capsuleGeometry args={[0.4, 0.6, 4, 12]} />
        <meshLambertMaterial color={hurt ? '#ff9d9d' : '#3f8cff'} />
      </mesh>
      <Eyes y={1.05} z={0.34} />
    </Player>
  )
}

export function Coin({ at, lift = 0.9 }: At & { lift?: number }): ReactNode {
  return (
    <Entity position={at} lift={lift}>
      <Spin speed={3} />
      <Bob height={0.15} />
      <Pickup />
      <mesh rotation-x={Math.PI / 2} castShadow>
        <cylinderGeometry args={[0.45, 0.45, 0.12, 16]} />
        <meshLambertMaterial color="#ffc93c" emissive="#7a4d00" />
      </mesh>
    </Entity>
  )
}

export function BonusClock({ at }: At): ReactNode {
  const { world } = useGame()
  const addTime = (): void =>
    world.queryFirst(Round)?.set(Round, ({ secondsLeft }) => ({ secondsLeft: secondsLeft + 5 }))
  return (
    <Entity position={at} lift={1}>
      <Spin speed={-2} />
      <Pickup value={0} onCollect={addTime} />
      <mesh castShadow>
        <octahedronGeometry args={[0.45]} />
        <meshLambertMaterial color="#5ce1e6" emissive="#0a5b60" flatShading />
      </mesh>
    </Entity>
  )
}

export function Chaser({ at, speed }: At & { speed: number }): ReactNode {
  return (
    <Entity position={at} lift={0.05}>
      <Chase speed={speed} range={14} />
      <mesh position-y={0.7} castShadow>
        <icosahedronGeometry args={[0.65]} />
        <meshLambertMaterial color="#e5484d" flatShading />
      </mesh>
      <Eyes y={0.85} z={0.52} />
    </Entity>
  )
}

export function Crate({ at }: At): ReactNode {
  return (
    <Entity position={at} lift={0.55} traits={[Body, Velocity]}>
      <mesh castShadow receiveShadow>
        <boxGeometry />
        <meshLambertMaterial color="#c98f52" />
      </mesh>
    </Entity>
  )
}

export function Spring({ at }: At): ReactNode {
  return (
    <Entity position={at}>
      <Trigger radius={0.9} onEnter={(_, hero) => hero?.set(Walker, { rise: 12, grounded: false })} />
      <mesh receiveShadow>
        <cylinderGeometry args={[0.8, 0.9, 0.24, 16]} />
        <meshLambertMaterial color="#c792ea" />
      </mesh>
    </Entity>
  )
}

/** Where the hero has been sent. It is for the player alone, so captures leave it out. */
export function Marker(): ReactNode {
  const end = useWorld((world) => world.queryFirst(HeroTag, Route)?.get(Route)?.points.slice(-3))
  if (!end) return null
  return (
    <mesh position={[end[0], end[1] + 0.1, end[2]]} rotation-x={-Math.PI / 2} userData={gizmoUserData}>
      <ringGeometry args={[0.4, 0.6, 20]} />
      <meshBasicMaterial color="#ffffff" />
    </mesh>
  )
}
