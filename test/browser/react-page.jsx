import { Canvas, useFrame, useThree } from '@react-three/fiber'
import { Bloom, EffectComposer } from '@react-three/postprocessing'
import { BallCollider, InstancedRigidBodies, Physics, RigidBody, useAfterPhysicsStep } from '@react-three/rapier'
import { StrictMode, Suspense, use, useEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { draw } from 'wirehud'
import { Overlay, usePanel, useVariable, useVerb } from 'wirehud/react'
import { createNodeRenderer, loadNodeThree } from './node-pipelines.js'
import './page.js'

const seen = (window.seen = { steps: 0, seconds: 0, frames: 0 })
const root = createRoot(document.getElementById('root'))

function Probe() {
  const get = useThree((state) => state.get)
  useEffect(() => void (window.three = get), [get])
  useFrame((_, delta) => {
    seen.seconds += delta
    seen.frames++
    draw.point({ x: -3, y: -3, z: 0 }, 0x0000ff)
  })
  return null
}

function Crate({ loading }) {
  if (loading) use(loading)
  useAfterPhysicsStep(() => {
    seen.steps++
    draw.point({ x: 3, y: -3, z: 0 }, 0x00ff00)
  })
  return (
    <RigidBody position={[0, -3, 0]} gravityScale={0} canSleep={false}>
      <mesh name="crate">
        <boxGeometry />
      </mesh>
    </RigidBody>
  )
}

const ROCKS = [0, 1, 2].map((i) => ({ key: i, position: [2 * i - 2, 0, 0], angularVelocity: [0, 0, i] }))

function Rocks() {
  return (
    <>
      <InstancedRigidBodies instances={ROCKS} gravityScale={0}>
        <instancedMesh name="rocks" args={[undefined, undefined, 3]}>
          <boxGeometry />
        </instancedMesh>
      </InstancedRigidBodies>
      <BallCollider args={[0.3]} position={[0, 2, 0]} sensor>
        <mesh name="pad" />
      </BallCollider>
    </>
  )
}

function Tools({ name }) {
  const [count, setCount] = useState(0)
  const [size, setSize] = useVariable({ name: `${name}.size`, type: 'number', default: 1, min: 0, max: 9, url: true })
  useVerb({ name: `${name} add`, args: { n: 'integer' }, run: ({ n }) => setCount(count + n) })
  usePanel(
    name,
    (ui) => {
      setSize(ui.slider('size', size, 0, 9))
      ui.value('count', count)
    },
    { on: true },
  )
  useEffect(() => void (seen[name] = { size, count, setSize }))
  return null
}

const nodeRendererOn = (backend) => async (props) =>
  createNodeRenderer(await loadNodeThree(), backend, { ...props, antialias: false })

/** Renders an ordinary R3F game under StrictMode. Call it again with other options to change the tree. */
window.show = ({
  flags = '',
  frameloop,
  backend,
  timeStep,
  loading,
  overlay = 'last',
  physics = true,
  composer = false,
  tools = false,
  instanced = false,
} = {}) =>
  root.render(
    <StrictMode>
      {tools && <Tools name="outside" />}
      <Canvas frameloop={frameloop} gl={backend ? nodeRendererOn(backend) : { antialias: false }}>
        {overlay === 'first' && <Overlay flags={flags} />}
        <color attach="background" args={['#203040']} />
        <Probe />
        {tools && <Tools name="inside" />}
        <Suspense>
          {physics && (
            <Physics timeStep={timeStep}>
              <Crate loading={loading} />
              {instanced && <Rocks />}
            </Physics>
          )}
        </Suspense>
        {composer && (
          <EffectComposer multisampling={0}>
            <Bloom levels={2} luminanceThreshold={0} />
          </EffectComposer>
        )}
        {overlay === 'last' && <Overlay flags={flags} />}
      </Canvas>
    </StrictMode>,
  )

window.mounted = async () => {
  while (!window.wirehud) await nextFrame()
  await nextFrame()
  return window.wirehud
}
