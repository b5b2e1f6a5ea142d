import { get, set } from '../devtools/state.ts'
import type { Game } from '../simulation/game.ts'

/** The store forgets nodes while a restart has emptied the world. Returns a function that gives them back. */
export function saveSelection(): () => void {
  const { selectedId, hoveredId, focusedId, menu, draft } = get()
  return () => set({ selectedId, hoveredId, focusedId, menu, draft })
}

/** Restarts the game. If that is refused, the selection stays too. */
export function restartGame(game: Game, seed?: number): void {
  const restoreSelection = saveSelection()
  try {
    game.restart(seed)
    game.clock.goesOn()
  } catch (error) {
    restoreSelection()
    throw error
  }
}
