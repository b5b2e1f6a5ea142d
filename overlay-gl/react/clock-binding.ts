import type { RootState } from '@react-three/fiber'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { Lifetime } from '../../engine/draw/channel.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import type { Notices } from '../../engine/log/notices.ts'
import type { GameClock } from '../../engine/time/game-clock.ts'
import type { Discovery } from './discovery.ts'
import { runFrameCallbacks } from './fiber-tree.ts'

interface ClockNeeds {
  readonly clock: GameClock
  readonly shapes: DrawStore
  readonly notices: Notices
}

/** Puts R3F's clock under `pause`, `speed` and `step`, by way of the delta that it hands out. Returns the undo. */
export function bindClock(
  get: () => RootState,
  { clock, shapes, notices }: ClockNeeds,
  discovery: Discovery,
): () => void {
  const fiberClock = get().clock
  // Frames drawn before <Overlay> mounted must not show in a held picture.
  if (clock.paused && get().frameloop !== 'never') fiberClock.elapsedTime = 0

  clock.stepHost = (seconds) => {
    discovery.poll()
    fiberClock.elapsedTime += get().frameloop === 'never' ? 0 : seconds
    // These frames are never painted, so what they draw for one frame is thrown away.
    shapes.open(Lifetime.scratch)
    try {
      runFrameCallbacks(get(), seconds)
      for (const { context, props } of discovery.physics) {
        if ((props.updatePriority ?? 0) > 0 && !props.paused) context.step(seconds)
      }
    } finally {
      shapes.close()
    }
  }

  const unwrap = wrapMethod(fiberClock, 'getDelta', (getDelta) => () => {
    // A callback that asks the clock during a step must not be given real time.
    if (shapes.lifetime !== Lifetime.frame) return 0
    discovery.poll()
    // Under frameloop="never", R3F takes its delta from the game's own timestamps.
    const ownTime = get().frameloop === 'never'
    notices.keep(
      'wirehud.never',
      ownTime && clock.paused ? 'frameloop="never": pause cannot stop advance()' : '',
      'warning',
    )
    if (ownTime) return getDelta()
    const before = fiberClock.elapsedTime
    const real = getDelta()
    const delta = clock.paused ? 0 : real * clock.timeScale
    fiberClock.elapsedTime = before + delta
    clock.advance(real)
    return delta
  })

  return () => {
    unwrap()
    clock.stepHost = null
  }
}
