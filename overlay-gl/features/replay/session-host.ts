import type { Camera, Object3D } from 'three'
import { parse } from '../../../console/parser.ts'
import type { Prompt } from '../../../console/prompt.ts'
import { countText, quote } from '../../../engine/base/text.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import { realNow } from '../../../engine/time/real-time.ts'
import type { RendererBackend } from '../../backends/backend.ts'
import type { FrameTracker } from '../../frame/frame-tracker.ts'
import type { Host } from '../../recording/host.ts'
import { FastForward } from './fast-forward.ts'

const PROGRESS_MS = 200

export interface HostNeeds {
  readonly backend: RendererBackend
  readonly frames: Pick<FrameTracker, 'views' | 'held'>
  readonly clock: GameClock
  readonly prompt: Prompt
  readonly notices: Notices
  /** Has the held frame drawn again. */
  readonly redraw: () => void
}

/** The overlay, as the page's recording sees it. */
export class SessionHost implements Host {
  readonly clock: GameClock
  readonly #needs: HostNeeds
  readonly #report: () => void
  readonly #forward: FastForward
  #progressMs = -Infinity

  constructor(needs: HostNeeds, report: () => void) {
    this.clock = needs.clock
    this.#needs = needs
    this.#report = report
    this.#forward = new FastForward(needs.backend)
  }

  scenes(): readonly Object3D[] {
    return [...new Set(this.#needs.frames.views.all.map(({ scene }) => scene))]
  }

  camera(): Camera | undefined {
    return this.#needs.frames.views.main?.camera
  }

  /** A file is outside input, so it reaches none of the overlay's own verbs. */
  async run(line: string): Promise<string> {
    const { prompt } = this.#needs
    const { statements } = parse(line)
    const verb = statements.length === 1 ? prompt.verbs.match(statements[0])?.verb : undefined
    if (!verb || prompt.verbs.originOf(verb) !== 'game') return `the game has no verb for ${quote(line)}`
    // It may wait for frames.
    void prompt.run(line)
    return ''
  }

  holds(expression: string): boolean {
    return Boolean(devtools.getState().evaluate(expression))
  }

  beforeFrame(drawn: boolean, frame: number, frames: number): Promise<void> {
    // Any frame may turn out to be the last.
    this.#needs.frames.held.recordNextFrame()
    if (realNow() - this.#progressMs > PROGRESS_MS) {
      this.#progressMs = realNow()
      this.#showProgress(`replaying: ${countText(frame)} of ${countText(frames)} frames. Escape stops it`)
    }
    return this.#forward.beforeFrame(drawn)
  }

  played(): void {
    const undrawn = this.#forward.skipping
    this.dispose()
    this.clock.pause()
    if (undrawn) {
      this.#needs.frames.held.outdate()
      this.#needs.redraw()
    }
    this.#report()
  }

  dispose(): void {
    this.#forward.stop()
    this.#showProgress('')
  }

  #showProgress(text: string): void {
    this.#needs.notices.keep('wirehud.replaying', text, 'info')
  }
}
