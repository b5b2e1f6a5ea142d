import type { Registry } from '../../../console/registry.ts'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'
import type { WatchedRoom } from './watched-room.ts'

/**
 * On a replica these verbs go to the room first, and reply once it has answered. `stepClock` does the same for `step`.
 * They are wrapped from here, since the verbs themselves are in the first load of every game.
 */
export function sendTimeVerbsToRoom(registry: Registry, watched: WatchedRoom): void {
  for (const command of ['pause', 'resume', 'speed'] as const) {
    const verb = registry.get(command)
    if (!verb || registry.originOf(verb) !== 'built-in') continue
    wrapMethod(verb, 'run', (run) => (values) => {
      const answered = watched.room?.remote(command, values.x as number | undefined)
      return answered ? answered.then(() => run(values)) : run(values)
    })
  }
}
