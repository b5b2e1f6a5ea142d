import type { Entity, World } from 'koota'
import { createContext, useCallback, useContext, useRef, useSyncExternalStore } from 'react'
import { useStore } from 'zustand/react'
import { shallow } from 'zustand/vanilla/shallow'
import type { DevtoolsState } from '../devtools/devtools.ts'
import { roomOf } from '../room/room-link.ts'
import { devtools } from '../scene-subject/default-store.ts'
import type { Game } from '../simulation/game.ts'
import type { ComponentNode } from '../simulation/component-nodes.ts'
import { Hero, Seat } from '../simulation/traits.ts'

export const GameContext = createContext<Game | null>(null)
/** The node that a component is written inside. Null is the scene. */
export const NodeContext = createContext<ComponentNode | null>(null)

export function useGame(): Game {
  const game = useContext(GameContext)
  if (!game) throw new Error("wirehud's game components go inside <Game>, or in a scene given to mountHeadlessScene")
  return game
}

/** True under `mountHeadlessScene`, where a component must load no file and leave the page alone. */
export function useHeadless(): boolean {
  return useContext(GameContext)?.stage === null
}

export function entityOf({ nodes, ids }: Game, node: ComponentNode | null): Entity | undefined {
  return node && node.id !== null && nodes.byId.get(node.id) === node ? ids.get(node.id) : undefined
}

/** Returns a function that gives the entity around the component. A rewind can replace it, so ask each time. */
export function useEntity(): () => Entity | undefined {
  const game = useGame()
  const node = useContext(NodeContext)
  return useCallback(() => entityOf(game, node), [game, node])
}

export function heroOf(game: Game): Entity | undefined {
  if (game.disposed) return undefined
  const player = roomOf(game)?.welcome.player
  if (player === undefined) return game.world.queryFirst(Hero)
  return game.world.query(Hero, Seat).find((hero) => hero.get(Seat)!.player === player)
}

/**
 * Returns a function that gives the hero that this page steers. In a room, a player who only watches has none.
 * @example const hero = useHero(); const coins = useWorld(() => hero()?.get(Wallet)?.coins)
 */
export function useHero(): () => Entity | undefined {
  const game = useGame()
  return useCallback(() => heroOf(game), [game])
}

/**
 * A value of the world. It is read after each tick and edit, and the component renders at once if it has changed.
 * @example const coins = useWorld((world) => world.queryFirst(Wallet)?.get(Wallet)?.coins ?? 0)
 */
export function useWorld<T>(read: (world: World) => T): T {
  const game = useGame()
  const last = useRef<{ value: T }>(null)
  const subscribe = useCallback(
    (changed: () => void) => {
      game.watchers.add(changed)
      return () => {
        game.watchers.delete(changed)
      }
    },
    [game],
  )
  return useSyncExternalStore(subscribe, () => {
    if (game.disposed && last.current) return last.current.value
    const value = read(game.world)
    if (!last.current || !shallow(last.current.value, value)) last.current = { value }
    return last.current.value
  })
}

/** @example const selected = useDevtools((state) => state.selectedId) */
export function useDevtools<T = DevtoolsState>(select: (state: DevtoolsState) => T = (state) => state as T): T {
  return useStore(devtools, select)
}
useDevtools.getState = (): DevtoolsState => devtools.getState()
