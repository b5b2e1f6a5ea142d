import type { ReactNode } from 'react'
import { useGame, useHeadless, useWorld } from 'wirehud/game'
import { TREES } from './map.ts'

export function Scenery(): ReactNode {
  const game = useGame()
  const headless = useHeadless()
  const heights = useWorld(() => TREES.map(([x, z]) => game.groundAt(x, z)))
  if (headless) return null
  return (
    <>
      <hemisphereLight args={['#dff1ff', '#4a6b3a', 1.5]} />
      <directionalLight
        position={[14, 24, 10]}
        intensity={1.9}
        color="#fff2d8"
        castShadow
        shadow-mapSize={1024}
        shadow-normalBias={0.08}
      >
        <orthographicCamera attach="shadow-camera" args={[-27, 27, 27, -27, 2, 60]} />
      </directionalLight>
      {TREES.map(([x, z], i) => (
        <mesh key={i} position={[x, heights[i] + 3.2, z]} castShadow>
          <coneGeometry args={[1.5, 3.2, 7]} />
          <meshLambertMaterial color="#2f7a45" flatShading />
        </mesh>
      ))}
    </>
  )
}
