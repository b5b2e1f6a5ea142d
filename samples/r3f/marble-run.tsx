import { CylinderCollider, type RapierRigidBody, RigidBody, useAfterPhysicsStep } from '@react-three/rapier'
import { type ReactNode, useRef } from 'react'
import { Vector3, type Vector3Tuple } from 'three'

const MARBLE_COLORS = ['#ff7a90', '#ffd166', '#6be3c4', '#7ab8ff', '#c9a0ff']
const PEGS = [-2.8, -1.6, -0.4].flatMap((x, row) => [-0.7, 0.5].map((z): Vector3Tuple => [x, 0.4, z + (row % 2) * 0.3]))
const startOf = (n: number): Vector3Tuple => [-4.2 + (n % 3) * 0.9, 4.6 + n * 0.25, -1.9 + ((n * 3) % 4) * 0.62]

function Slab({ size, color, ...pose }: { size: Vector3Tuple; color: string; position?: Vector3Tuple }): ReactNode {
  return (
    <mesh castShadow receiveShadow {...pose}>
      <boxGeometry args={size} />
      <meshLambertMaterial color={color} />
    </mesh>
  )
}

function Ramp(): ReactNode {
  return (
    <RigidBody type="fixed" position={[-1.2, 2.2, -1]} rotation={[0, 0, -0.36]}>
      <Slab size={[7, 0.25, 3]} color="#8f86c9" position={[-0.6, 0, 0]} />
      {PEGS.map((position, i) => (
        <Slab key={i} size={[0.18, 0.55, 0.18]} color="#f2ecff" position={position} />
      ))}
    </RigidBody>
  )
}

function Marble({ index }: { index: number }): ReactNode {
  const body = useRef<RapierRigidBody>(null)
  const color = MARBLE_COLORS[index % MARBLE_COLORS.length]
  // A marble that has rolled off the table starts again at the top.
  useAfterPhysicsStep(() => {
    if (!body.current || body.current.translation().y > -8) return
    body.current.setTranslation(new Vector3(...startOf(index)), true)
    body.current.setLinvel(new Vector3(), true)
  })
  return (
    <RigidBody ref={body} colliders="ball" position={startOf(index)} restitution={0.3}>
      <mesh castShadow>
        <sphereGeometry args={[0.3, 24, 16]} />
        <meshStandardMaterial
          color={color}
          emissive={color}
          emissiveIntensity={index % 3 === 0 ? 3 : 0.1}
          roughness={0.3}
        />
      </mesh>
    </RigidBody>
  )
}

export function MarbleRun(): ReactNode {
  return (
    <>
      <RigidBody type="fixed" colliders={false} position={[0, -0.2, 0]}>
        <CylinderCollider args={[0.2, 6]} />
        <mesh receiveShadow>
          <cylinderGeometry args={[6, 6, 0.4, 64]} />
          <meshLambertMaterial color="#575080" />
        </mesh>
      </RigidBody>
      <Ramp />
      <RigidBody type="kinematicVelocity" position={[2.9, 0.3, 1.4]} angularVelocity={[0, 1.2, 0]}>
        <Slab size={[3.6, 0.5, 0.25]} color="#58a6e8" />
      </RigidBody>
      {[-2.8, -1.4, 0].map((x, i) => (
        <RigidBody key={x} colliders="hull" position={[x, 0.7, 3 + i * 0.5]} rotation={[i, 0.4, 0.2]}>
          <mesh castShadow>
            <dodecahedronGeometry args={[0.5]} />
            <meshLambertMaterial color={MARBLE_COLORS[i + 1]} flatShading />
          </mesh>
        </RigidBody>
      ))}
      {Array.from({ length: 10 }, (_, i) => (
        <Marble key={i} index={i} />
      ))}
    </>
  )
}
