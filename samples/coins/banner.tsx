import { useFrame } from '@react-three/fiber'
import { type ReactNode, useEffect, useState } from 'react'
import type { PresentationClock } from 'wirehud/engine'
import { Screen, useWorld } from 'wirehud/game'
import { Round } from './rules.ts'

const SECONDS = 2

/** Names each round for a moment. That is no part of the game, so its timer is not on the ticks and not in a replay. */
export function Banner({ clock }: { clock: PresentationClock }): ReactNode {
  const round = useWorld((world) => world.queryFirst(Round)?.get(Round)?.number)
  const [over, setOver] = useState<number>()
  useFrame((_, seconds) => clock.advance(seconds))
  useEffect(() => {
    const timer = clock.scheduler.schedule(SECONDS, () => setOver(round))
    return () => timer.cancel()
  }, [clock, round])
  return <Screen>{round !== over && <p className="banner">Round {round}</p>}</Screen>
}
