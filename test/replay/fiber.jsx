// A game whose objects come and go through React's state, which commits in tasks of the scheduler's own.
import fontUrl from '@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf?url'
import { Text } from '@react-three/drei'
import { Canvas, useFrame } from '@react-three/fiber'
import { Suspense, useEffect, useRef, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { Overlay } from 'wirehud/react'

const diary = (window.diary = [])

function Spark({ id, onDone }) {
  const mesh = useRef()
  useEffect(() => void diary.push(`spark ${id} ${performance.now()} ${Math.random()}`), [id])
  useFrame((_, delta) => {
    mesh.current.position.y += delta * 3 * Math.random()
    if (mesh.current.position.y > 1) onDone()
  })
  return (
    <mesh ref={mesh} name={`spark ${id}`} position-x={(id % 9) / 2 - 2}>
      <boxGeometry args={[0.3, 0.3, 0.3]} />
      <meshNormalMaterial />
    </mesh>
  )
}

function Sparks() {
  const [ids, setIds] = useState([])
  const next = useRef(0)
  const add = () => {
    const id = next.current++
    setIds((before) => [...before, id])
  }
  useFrame(({ clock }) => {
    diary.push(`frame ${clock.elapsedTime} ${ids.length}`)
    if (Math.random() < 0.3) add()
  })
  useEffect(() => {
    for (const type of ['keydown', 'pointermove']) addEventListener(type, add)
  }, [])
  return ids.map((id) => <Spark key={id} id={id} onDone={() => setIds((all) => all.filter((other) => other !== id))} />)
}

/** Its worker decides when it is shown. */
function Sign() {
  const [shown, setShown] = useState(false)
  useEffect(() => addEventListener('keyup', ({ key }) => key === 't' && setShown(true)), [])
  const text = (
    <Text font={fontUrl} name="sign" onSync={() => diary.push(`sign ${performance.now()}`)}>
      Go
    </Text>
  )
  return <Suspense>{shown && text}</Suspense>
}

createRoot(document.getElementById('root')).render(
  <Canvas gl={{ antialias: false }}>
    <color attach="background" args={['#223']} />
    <Sparks />
    <Sign />
    <Overlay />
  </Canvas>,
)
