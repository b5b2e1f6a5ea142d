import { useThree } from '@react-three/fiber'
import { type ReactNode, useContext, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { frameDrawn } from '../devtools/frame.ts'
import { overlayLink } from '../devtools/current.ts'
import { type RoomLink, roomOf } from '../room/room-link.ts'
import { Game as RunningGame, type GameOptions } from '../simulation/game.ts'
import { mapNamed } from '../simulation/maps.ts'
import { loadRapier } from '../simulation/rapier.ts'
import { attachDevtools } from '../game-subject/attach-devtools.ts'
import { AnchorContext, AnchorLayer } from './anchor-layer.tsx'
import { FreeCamera } from './cameras.tsx'
import { GameContext, useDevtools } from './context.ts'
import { listenToKeys } from './keys.ts'
import { useLiveFrame } from './live-frame.ts'
import { checkPeers, use } from './peers.ts'
import { Alert, RoomAlert } from './room-alert.tsx'
import { joinWithComponents } from './room-scene.ts'
import { Mounted, Scene } from './scene.tsx'
import { World } from './world.tsx'

/** Before the cameras. */
const LOOP_PRIORITY = -2

export interface GameProps extends GameOptions {
  /** The address of a room that runs the same scene. The game is then its replica, with the room's seed and tick rate. */
  room?: string | undefined
  children?: ReactNode
}

function MapPreview({ map }: { map: string }): ReactNode {
  const get = useThree((state) => state.get)
  useLayoutEffect(() => {
    const { size } = mapNamed(map)
    get().camera.position.set(0, size * 0.8, size * 0.95)
    get().camera.lookAt(0, 0, 0)
  }, [get, map])
  return (
    <Scene name="map-preview">
      <hemisphereLight args={[0xffffff, 0x445544, 1.2]} />
      <directionalLight position={[2, 3, 1]} intensity={1.2} />
      <World map={map} />
      <FreeCamera />
    </Scene>
  )
}

function Loop({ game, children }: { game: RunningGame; children: ReactNode }): ReactNode {
  const map = useDevtools((state) => state.previewedMap)
  const get = useThree((state) => state.get)
  const [anchors] = useState(() => new AnchorLayer(get))
  useEffect(() => listenToKeys(game.input), [game])
  // Another player can edit or step a paused room, and a canvas that draws on demand must show that.
  useEffect(() => roomOf(game)?.updated.listen(() => get().invalidate()), [game, get])
  useLiveFrame(({ frameloop, invalidate }, seconds) => {
    const { clock } = game
    // <Overlay> advances its own clock from R3F's.
    if (!clock.stepHost || frameloop === 'never') clock.advance(seconds)
    game.placeObjects()
    if (!clock.paused && !game.hold) invalidate()
  }, LOOP_PRIORITY)
  useLiveFrame(() => {
    // An overlay makes this call itself.
    if (!overlayLink()) frameDrawn()
    // That is after the render, whatever moves the camera until then, and before the browser shows the picture.
    queueMicrotask(anchors.place)
  })
  return (
    <AnchorContext value={anchors}>
      <Mounted game={game}>{map ? <MapPreview map={map} /> : children}</Mounted>
    </AnchorContext>
  )
}

interface Made {
  readonly game: RunningGame
  readonly link?: RoomLink
  /** Why its room could not be joined. */
  readonly failure?: string
}

function CanvasGame({ children, name, seed, tickRate, systems, room }: GameProps): ReactNode {
  const rapier = use(loadRapier())
  const get = useThree((state) => state.get)
  const [made, setMade] = useState<Made & { count: number }>()
  const firstSystems = useRef(systems)
  // The game is made in an effect, since a render that React throws away could not free it.
  useEffect(() => {
    const game = new RunningGame(rapier, { name, seed, tickRate, systems: firstSystems.current })
    game.stage = () => ({ renderer: get().gl, scene: get().scene, camera: get().camera })
    game.loading = true
    const show = (outcome: Omit<Made, 'game'>): void => {
      if (game.disposed) return
      if (!outcome.failure) attachDevtools(game)
      setMade((last) => ({ game, ...outcome, count: (last?.count ?? 0) + 1 }))
    }
    if (room === undefined) show({})
    else {
      // The last game's components must not stay on its disposed world while the room answers.
      // oxlint-disable-next-line react/set-state-in-effect
      setMade(undefined)
      const joined = joinWithComponents(game, room).then(
        (link) => show({ link }),
        (error: Error) => show({ failure: error.message }),
      )
      overlayLink()?.waitFor(joined)
    }
    return () => {
      game.dispose()
    }
  }, [rapier, get, name, seed, tickRate, room])
  if (!made) return null
  if (made.failure) return <Alert game={made.game} text={made.failure} />
  return (
    <>
      <Loop key={made.count} game={made.game}>
        {children}
      </Loop>
      {made.link && <RoomAlert game={made.game} link={made.link} />}
    </>
  )
}

/**
 * Runs a game inside a `<Canvas>`, and attaches it to the devtools. `systems` is read once.
 * @example <Canvas><Game seed={7}><Meadow /></Game><Overlay /></Canvas>
 */
export function Game(props: GameProps): ReactNode {
  checkPeers()
  // Under mountHeadlessScene there is a game already.
  return useContext(GameContext) ? <Scene systems={props.systems}>{props.children}</Scene> : <CanvasGame {...props} />
}
