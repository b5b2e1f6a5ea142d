import { type ReactNode, Suspense, useEffect, useLayoutEffect, useReducer } from 'react'
import type { Game } from '../simulation/game.ts'
import { scheduled, type Systems } from '../simulation/schedule.ts'
import { GameContext, NodeContext, useGame } from './context.ts'
import { flushSync } from './peers.ts'

export interface SceneProps {
  /** It names the top of the tree, and a replay is played only in a scene of its own name. */
  name?: string | undefined
  /** They run after the game's, for as long as the scene is mounted. */
  systems?: Systems | undefined
  children?: ReactNode
}

export function Scene({ name, systems, children }: SceneProps): ReactNode {
  const game = useGame()
  useLayoutEffect(() => {
    if (name !== undefined) game.sceneName = name
  }, [game, name])
  useLayoutEffect(() => {
    const { schedule } = game
    const added = scheduled(systems ?? [])
    schedule.systems = [...schedule.systems, ...added]
    return () => {
      schedule.systems = schedule.systems.filter((system) => !added.includes(system))
    }
  }, [game, systems])
  return <NodeContext value={null}>{children}</NodeContext>
}

/** How long a scene takes to load differs from run to run, so no tick runs meanwhile. */
function Loading(): null {
  const game = useGame()
  useLayoutEffect(() => {
    game.loading = true
  }, [game])
  useEffect(() => {
    return () => {
      game.loading = false
      game.loadedAt = game.tickCount
    }
  }, [game])
  return null
}

/** StrictMode mounts a scene again after its passive effects, which can be some frames late. No tick may come between. */
function Loaded(): null {
  const game = useGame()
  useEffect(() => {
    game.loading = false
  }, [game])
  return null
}

/** Ties React to a game: components render within the tick that changed them, and mount anew on a restart. */
export function Mounted({ game, children }: { game: Game; children: ReactNode }): ReactNode {
  const [generation, remount] = useReducer((count: number) => count + 1, 0)
  useLayoutEffect(() => {
    game.hasComponents = true
    game.flush = flushSync
    game.populate = () => flushSync(remount)
  }, [game])
  return (
    <GameContext value={game}>
      <Suspense key={generation} fallback={<Loading />}>
        <Scene>{children}</Scene>
        <Loaded />
      </Suspense>
    </GameContext>
  )
}
