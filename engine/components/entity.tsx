import type { ConfigurableTrait } from 'koota'
import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { BUILT_IN } from '../simulation/built-ins.ts'
import type { Game } from '../simulation/game.ts'
import type { GroundPoint, Point } from '../simulation/maps.ts'
import { portableMath } from '../simulation/portable-math.ts'
import { Hero, Transform, Wallet } from '../simulation/traits.ts'
import { useBehaviour } from './behaviours.ts'
import { useEntity, useGame } from './context.ts'
import { nameless } from './fiber-place.ts'
import { Slot } from './slot.tsx'

export interface EntityProps {
  /** `[x, y, z]` in the world, or `[x, z]` on the ground. */
  position?: Point | GroundPoint
  /** Added to its height. */
  lift?: number
  /** Radians about the upright axis. */
  yaw?: number
  /** More koota traits to spawn it with. Read once. */
  traits?: readonly ConfigurableTrait[]
  /** Its behaviours, and what draws it. */
  children?: ReactNode
}

function poseOf(
  game: Game,
  { position = [0, 0, 0], lift = 0, yaw = 0 }: EntityProps,
): Record<'x' | 'y' | 'z' | 'qx' | 'qy' | 'qz' | 'qw', number> {
  const x = position[0]
  const z = position.at(-1)!
  const y = lift + (position.length === 2 ? game.groundAt(x, z) : position[1])
  return { x, y, z, qx: 0, qy: yaw && portableMath.sin(yaw / 2), qz: 0, qw: yaw ? portableMath.cos(yaw / 2) : 1 }
}

/** Moves the entity when the props that place it change. */
function Placement(props: EntityProps): null {
  const game = useGame()
  const entity = useEntity()
  const key = [props.position, props.lift, props.yaw].join()
  const placed = useRef(key)
  useLayoutEffect(() => {
    if (placed.current !== key && !game.nodes.awaited) entity()?.set(Transform, poseOf(game, props))
    placed.current = key
  })
  return null
}

function Placed({ kind, children, ...props }: EntityProps & { kind: 'entity' | 'player' }): ReactNode {
  const game = useGame()
  const spawn = () => game.world.spawn(Transform(poseOf(game, props)), ...(props.traits ?? []))
  return (
    <Slot
      kind={kind}
      spawn={spawn}
      traits={props.traits}
      body={
        <>
          <Placement {...props} />
          {children}
        </>
      }
    />
  )
}

/**
 * An entity with a Transform, which its children follow. They are unmounted when it is destroyed.
 * @example <Entity position={[3, 4]} lift={1}><Spin /><mesh>…</mesh></Entity>
 */
export function Entity(props: EntityProps): ReactNode {
  return <Placed kind="entity" {...props} />
}

export interface PlayerProps extends EntityProps {
  /** Metres a second, the height of a jump, and the size of its capsule. */
  movement?: { speed?: number; jump?: number; radius?: number; height?: number } | undefined
}

function Movement({ movement = {} }: PlayerProps): null {
  useBehaviour(BUILT_IN.walker, movement)
  return null
}

/** The hero: WASD and the arrows walk it, and Space jumps. Its position is at its feet. */
export function Player({ movement, traits = [], children, lift = 0.05, ...props }: PlayerProps): ReactNode {
  return (
    <Placed kind="player" lift={lift} traits={[Hero, Wallet, ...traits]} {...props}>
      <Movement movement={movement} />
      {children}
    </Placed>
  )
}

for (const component of [Placed, Entity, Player]) nameless.add(component)
