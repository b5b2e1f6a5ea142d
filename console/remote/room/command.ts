import { withSceneFile } from '../scene/scene-loader.ts'
import type { RoomOptions, ServedRoom } from './serve-room.ts'

export interface RoomCommandOptions extends Pick<
  RoomOptions,
  'port' | 'host' | 'seed' | 'allowEdits' | 'publicAddress' | 'redis'
> {
  scene: string
  origin?: string[]
}

/** Serves a scene's file until the process is asked to end. */
export function room(options: RoomCommandOptions, onReady: (served: ServedRoom) => void): Promise<void> {
  return withSceneFile(options.scene, options, async ({ scene, isComponent, settings, entry }) => {
    const { serveRoom } = await entry<typeof import('./index.ts')>('room')
    const served = await serveRoom({ ...options, ...settings, scene, isComponent, origins: options.origin })
    await new Promise((resolve) => {
      process.once('SIGINT', resolve)
      process.once('SIGTERM', resolve)
      onReady(served)
    })
    await served.close()
  })
}
