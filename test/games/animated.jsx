// An R3F game with <Overlay>, whose mixer is inside drei's useAnimations.
import { useAnimations } from '@react-three/drei/core/useAnimations.js'
import { Canvas } from '@react-three/fiber'
import { StrictMode, useEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { AnimationClip, NumberKeyframeTrack } from 'three'
import { Overlay } from 'wirehud/react'

const clips = [new AnimationClip('Rise', 2, [new NumberKeyframeTrack('.position[y]', [0, 2], [0, 1])])]

function Lift() {
  const { ref, actions } = useAnimations(clips)
  useEffect(() => {
    actions.Rise.play()
    window.box = ref.current
  }, [actions, ref])
  return (
    <mesh ref={ref}>
      <boxGeometry />
    </mesh>
  )
}

function Game() {
  const [shown, setShown] = useState(true)
  useEffect(() => void (window.setShown = setShown), [])
  return (
    <group>
      {shown && <Lift />}
      <group name="last" />
    </group>
  )
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <Canvas style={{ width: 320, height: 240 }}>
      <Game />
      <Overlay overlays="-stats" />
    </Canvas>
  </StrictMode>,
)
