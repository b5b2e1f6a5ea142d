import { Hud, PerspectiveCamera, View } from '@react-three/drei'
import { advance, Canvas } from '@react-three/fiber'
import { createRoot } from 'react-dom/client'
import { Overlay } from 'wirehud/react'
import { MARKER } from './view-games.js'

const Plane = ({ color, size = 1.2, ...props }) => (
  <mesh {...props}>
    <planeGeometry args={[size, size]} />
    <meshBasicMaterial color={color} toneMapped={false} />
  </mesh>
)

const World = () => (
  <>
    <Plane color="red" position={MARKER} />
    <Plane color="gray" position={[-2, -2, 0]} />
  </>
)

const GAMES = {
  /** The HUD has a camera in perspective, and draws more than the world. */
  hud: () => (
    <>
      <World />
      <Hud>
        <PerspectiveCamera makeDefault position={[0, 0, 5]} />
        {[-2, -1, 0, 1, 2].map((x) => (
          <Plane key={x} color="white" size={0.3} position={[x, -2, 0]} />
        ))}
      </Hud>
    </>
  ),
  /** Two views of the default scene. */
  views: (halves) => (
    <>
      <World />
      {halves.map((current, i) => (
        <View key={i} index={i + 1} track={{ current }} />
      ))}
    </>
  ),
}

export async function mount(name) {
  const host = document.body.appendChild(document.createElement('div'))
  const box = (left, width) => `position: fixed; top: 0; left: ${left}px; width: ${width}px; height: 160px`
  host.style = box(0, 240)
  const halves = [box(0, 140), box(140, 100)].map((style) =>
    Object.assign(document.body.appendChild(document.createElement('div')), { style }),
  )
  const root = createRoot(host)
  root.render(
    <Canvas frameloop="never" camera={{ position: [1, 2, 10], fov: 50 }} gl={{ antialias: false, alpha: false }}>
      {GAMES[name](halves)}
      <Overlay overlays="-stats" />
    </Canvas>,
  )
  let seconds = 0
  const frame = async (work) => {
    await nextFrame()
    work?.()
    advance((seconds += 1 / 60))
    await Promise.resolve()
    return pictureOf(host.querySelector('canvas'))
  }
  while (!window.wirehud) await nextFrame()
  let ready = false
  await frame()
  void wirehud.run('views').then(() => (ready = true))
  while (!ready) await frame()
  const unmount = async () => {
    root.unmount()
    while (window.wirehud) await nextFrame()
  }
  return { frame, unmount }
}
