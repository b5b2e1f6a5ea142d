import type { World } from 'koota'
import { errorText } from '../../../engine/base/text.ts'
import type { Game, GameOptions } from '../../../engine/simulation/game.ts'
import { createHeadlessGame } from '../../../engine/simulation/headless.ts'
import { loadPeers } from '../driver/peers.ts'

/** A function of the world, or a React component. */
export type RoomScene = ((world: World, game: Game) => unknown) | object

export interface MountedScene {
  readonly game: Game
  unmount(): Promise<void> | void
}

const isOfReact = (value: unknown): boolean => typeof value === 'object' && value !== null && '$$typeof' in value

/** By React's own rule, a component's name starts with a capital. */
export const isComponent = (scene: RoomScene): boolean =>
  isOfReact(scene) || (typeof scene === 'function' && /^[A-Z]/.test(scene.name))

export async function mountComponent(scene: RoomScene, options: GameOptions): Promise<MountedScene> {
  const components = await loadPeers('wirehud/game', () => import('../../../engine/components/headless-mount.tsx'))
  try {
    const game = await components.mountHeadlessScene(scene as never, options)
    return { game, unmount: () => game.unmount() }
  } catch (cause) {
    throw new Error(`the scene was mounted as a React component, and threw: ${errorText(cause)}`, { cause })
  }
}

export async function mountFunction(scene: RoomScene, options: GameOptions): Promise<MountedScene> {
  const fill = (world: World, game: Game): unknown => {
    const result: unknown = (scene as CallableFunction)(world, game)
    if (isOfReact(result)) throw new TypeError('the scene returns JSX. Give the component a name with a capital')
    return result
  }
  Object.defineProperty(fill, 'name', { value: (scene as CallableFunction).name })
  const game = await createHeadlessGame({ ...options, scene: fill })
  return { game, unmount: () => game.dispose() }
}
