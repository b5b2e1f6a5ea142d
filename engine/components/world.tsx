import { type ReactNode, useEffect, useMemo } from 'react'
import { BufferAttribute, BufferGeometry, Color } from 'three'
import { type Terrain, terrainOf } from '../simulation/terrain.ts'
import { Ground } from '../simulation/traits.ts'
import { useGame, useHeadless } from './context.ts'
import { nameless } from './fiber-place.ts'
import { Slot } from './slot.tsx'

/** Flat triangles in a faint check, paler as they rise, so that slopes and motion can be read without a texture. */
function groundGeometry(terrain: Terrain): BufferGeometry {
  const { positions, indices } = terrain.groundTriangles()
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3))
    .setIndex(indices)
    .toNonIndexed()
  const colors = new BufferAttribute(new Float32Array(indices.length * 3), 3)
  const color = new Color()
  indices.forEach((index, i) => {
    const cell = Math.floor(i / 6)
    const check = ((Math.floor(cell / terrain.cells) >> 1) + ((cell % terrain.cells) >> 1)) % 2
    color
      .set(terrain.map.color ?? 0x5d9c4a)
      .offsetHSL(-0.012 * positions[3 * index + 1], 0, 0.025 * positions[3 * index + 1] + 0.015 * check)
    colors.setXYZ(i, color.r, color.g, color.b)
  })
  geometry.computeVertexNormals()
  return geometry.setAttribute('color', colors)
}

function TerrainView({ terrain }: { terrain: Terrain }): ReactNode {
  const geometry = useMemo(() => groundGeometry(terrain), [terrain])
  useEffect(() => () => geometry.dispose(), [geometry])
  return (
    <>
      <mesh name="ground" geometry={geometry} receiveShadow>
        <meshLambertMaterial vertexColors />
      </mesh>
      {terrain.solids.map(({ shape, center, size: [width, height, depth], color = 0x8a8f98 }, i) => (
        <mesh key={i} name="obstacle" position={center} castShadow receiveShadow>
          {shape === 'box' ? (
            <boxGeometry args={[width, height, depth]} />
          ) : (
            <cylinderGeometry args={[width / 2, width / 2, height, 12]} />
          )}
          <meshLambertMaterial color={color} flatShading />
        </mesh>
      ))}
    </>
  )
}

/** A registered map: its ground and obstacles, their colliders and its navmesh. Write it around, or before, what stands on it. */
export function World({ map, children }: { map: string; children?: ReactNode }): ReactNode {
  const game = useGame()
  const headless = useHeadless()
  const terrain = terrainOf(map)
  return (
    <Slot
      key={map}
      kind="world"
      spawn={() => game.world.spawn(Ground({ map }))}
      body={!headless && <TerrainView terrain={terrain} />}
    >
      {children}
    </Slot>
  )
}
nameless.add(World)
