import { createRoot, extend } from '@react-three/fiber'
import { Component, type ComponentType, type ReactNode, useEffect } from 'react'
import * as THREE from 'three'
import { quote } from '../base/text.ts'
import { Game, type GameOptions } from '../simulation/game.ts'
import { loadRapier } from '../simulation/rapier.ts'
import { nameless } from './fiber-place.ts'
import { checkPeers, flushSync } from './peers.ts'
import { joinWithComponents, sceneProblem } from './room-scene.ts'
import { Mounted } from './scene.tsx'

export type MountedGame = Game & {
  /** Unmounts the scene, and disposes of the game. */
  unmount(): Promise<void>
}

class Boundary extends Component<{ onError(error: unknown): void; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  override componentDidCatch(error: unknown): void {
    this.props.onError(error)
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children
  }
}

function Ready({ onReady }: { onReady: () => void }): null {
  useEffect(onReady, [onReady])
  return null
}

/**
 * Mounts a scene on a root that draws nothing, and resolves once nothing in it is suspended. With `room` it is
 * that room's replica, and rejects if the room has another scene.
 * @example const game = await mountHeadlessScene(Meadow, { seed: 7 })
 */
export async function mountHeadlessScene(
  Scene: ComponentType,
  options: GameOptions & { readonly room?: string | undefined } = {},
): Promise<MountedGame> {
  if (typeof Scene !== 'function' && !(Scene && '$$typeof' in Scene && !('props' in Scene)))
    throw new TypeError(`mountHeadlessScene takes a component, as in mountHeadlessScene(Meadow). Got ${quote(Scene)}`)
  checkPeers()
  const game = new Game(await loadRapier(), options)
  // A replica takes the name from its room, and the component's own may be minified.
  if (options.room === undefined) game.sceneName = Scene.displayName || Scene.name || game.sceneName
  nameless.add(Scene)
  extend(THREE as never)
  const root = createRoot({} as HTMLCanvasElement)
  const unmount = async (): Promise<void> => {
    flushSync(() => root.unmount())
    game.dispose()
  }
  try {
    const link = options.room === undefined ? undefined : await joinWithComponents(game, options.room)
    const gl = { render() {}, setSize() {}, setPixelRatio() {}, domElement: {} }
    await root.configure({ gl, frameloop: 'never', dpr: 1, size: { width: 1280, height: 720, top: 0, left: 0 } })
    await new Promise<void>((resolve, reject) =>
      root.render(
        <Boundary onError={reject}>
          <Mounted game={game}>
            <Scene />
            <Ready onReady={resolve} />
          </Mounted>
        </Boundary>,
      ),
    )
    const problem = link && sceneProblem(game)
    if (problem) throw new Error(problem)
  } catch (error) {
    await unmount()
    throw error
  }
  game.commit(() => {})
  const mounted = game as MountedGame
  mounted.unmount = unmount
  return mounted
}
