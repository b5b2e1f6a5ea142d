import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { countText } from '../../../../engine/base/text.ts'
import type { GameClock } from '../../../../engine/time/game-clock.ts'
import type { Act, Build } from './shared.ts'

const SPEEDS = ['0.25×', '1×', '2×']

export function timePanel(act: Act, clock: GameClock): Build {
  return (ui) => {
    const { editing, freeCamera } = devtools.getState()
    const { paused, timeScale, tickCount } = clock
    ui.status(`tick ${countText(tickCount)}`)
    const lit = [paused && 'pause', `${timeScale}×`, editing && 'edit', freeCamera && 'free camera'].filter(
      (label) => label !== false,
    )
    const clicked = ui.buttons(['pause', 'step', ...SPEEDS], { lit })
    const mode = ui.buttons(['free camera', 'edit'], { lit })
    if (clicked === 'step') act((store) => store.stepFrame())
    else if (clicked === 'pause') act((store) => (paused ? store.resume() : store.pause()))
    else if (clicked) act((store) => store.setSpeed(parseFloat(clicked)))
    if (mode) act((store) => (mode === 'edit' ? store.setEditing(!editing) : store.setFreeCamera(!freeCamera)))
  }
}
