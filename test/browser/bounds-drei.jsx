import font from '@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf?url'
import {
  Billboard,
  Detailed,
  Edges,
  Grid,
  Instance,
  Instances,
  Line,
  MeshWobbleMaterial,
  Point,
  PointMaterial,
  Points,
  RoundedBox,
  Segment,
  Segments,
  Sparkles,
  Stars,
  Text,
  Trail,
} from '@react-three/drei'
import { Canvas, useFrame } from '@react-three/fiber'
import { Suspense, useRef } from 'react'
import { createRoot } from 'react-dom/client'
import './bounds-page.js'

const white = <meshBasicMaterial side={THREE.DoubleSide} />
const PATH = [
  [-2, -1, 0],
  [0, 1, 0],
  [2, 0, 0],
]

function Comet() {
  const head = useRef()
  useFrame(({ clock }) => head.current.position.setX(Math.sin(clock.elapsedTime * 9)))
  return (
    <Trail width={3} color="white">
      <group ref={head} />
    </Trail>
  )
}

const KINDS = {
  Text: <Text font={font}>HIGH TIDE{'\n'}DEEP BLUE</Text>,
  OutlinedText: (
    <Text font={font} anchorX="left" outlineWidth="10%" outlineColor="red">
      Ag
    </Text>
  ),
  CurvedText: (
    <Text font={font} curveRadius={3} lineHeight={0.9}>
      |curved|
    </Text>
  ),
  TurnedText: (
    <Text font={font} orientation="+y-x">
      up
    </Text>
  ),
  Line: <Line points={PATH} lineWidth={6} color="white" />,
  Edges: (
    <mesh>
      <boxGeometry />
      <meshBasicMaterial visible={false} />
      <Edges color="white" lineWidth={3} />
    </mesh>
  ),
  Segments: (
    <Segments limit={9} lineWidth={4}>
      <Segment start={[1, 1, 0]} end={[2, 2, 0]} color="white" />
    </Segments>
  ),
  Billboard: (
    <Billboard>
      <mesh>
        <planeGeometry args={[3, 1]} />
        {white}
      </mesh>
    </Billboard>
  ),
  Instances: (
    <Instances range={2} frustumCulled={false}>
      <boxGeometry />
      {white}
      <Instance position={[-1, 0, 0]} />
      <Instance position={[1, 1, 0]} />
      <Instance position={[3, -2, 0]} />
    </Instances>
  ),
  Points: (
    <Points limit={9} frustumCulled={false}>
      <PointMaterial size={10} sizeAttenuation={false} />
      <Point position={[1, 1, 0]} />
      <Point position={[2, -1, 0]} />
    </Points>
  ),
  Detailed: (
    <Detailed distances={[0, 1]}>
      <RoundedBox args={[5, 5, 5]}>{white}</RoundedBox>
      <RoundedBox>{white}</RoundedBox>
    </Detailed>
  ),
  Grid: <Grid args={[3, 3]} position={[0, -2, 0]} cellSize={0.1} cellColor="white" side={THREE.DoubleSide} />,
  Sparkles: <Sparkles size={20} />,
  Stars: <Stars radius={3} depth={1} count={200} factor={1} />,
  Wobble: (
    <mesh>
      <boxGeometry />
      <MeshWobbleMaterial emissive="white" />
    </mesh>
  ),
  Trail: <Comet />,
}

window.measureDrei = async () => {
  const root = createRoot(document.getElementById('root'))
  const results = {}
  let state
  let hud
  for (const [name, kind] of Object.entries(KINDS)) {
    root.render(
      <Canvas frameloop="never" flat camera={{ position: [0, 0, 12], fov: 35 }} onCreated={(made) => (state = made)}>
        <color attach="background" args={['black']} />
        <Suspense>
          <group key={name} name={`the${name}`} rotation={[0.1, 0.2, 0.3]}>
            {kind}
          </group>
        </Suspense>
      </Canvas>,
    )
    const frame = async (work) => {
      const time = await nextFrame()
      work?.()
      state.advance(time / 1000)
      await Promise.resolve()
      return pictureOf(state.gl.domElement)
    }
    while (!state?.scene.getObjectByName(`the${name}`)) await nextFrame()
    hud ??= await attachLoaded(state.gl, { flags: '?overlays=-stats' })
    const group = state.scene.getObjectByName(`the${name}`)
    let pixels = { count: 0 }
    let plain
    for (let i = 0; i < 4 || pixels.count === 0; i++) {
      plain = await frame()
      pixels = plain.where((x, y) => plain.at(x, y) > 0)
    }
    const box = (await frame(() => draw.bounds(group, 0x0000ff))).diff(plain)
    // A trail's mesh is put into the scene itself.
    const trail = name === 'Trail' && state.scene.children.find((child) => child.isMesh)
    if (trail) trail.name = 'ribbon'
    const { screenRect, estimate } = await described(hud, (trail || group).name)
    results[name] = {
      pixels: pixels.count,
      estimate,
      sides: screenRect ? margins(screenRect, pixels) : [NaN],
      boxSides: margins(rectOf(box), pixels),
    }
  }
  return results
}
