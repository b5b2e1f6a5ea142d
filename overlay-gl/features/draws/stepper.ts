import { countText, plural } from '../../../engine/base/text.ts'
import type { TargetCopy } from '../../backends/draw-probe.ts'
import type { DrawNames } from './draw-names.ts'
import { type DrawWatcher, PATIENCE_PAINTS, type Rider } from './draw-watcher.ts'
import { type Draw, drawsSame } from './frame-draws.ts'
import type { DrawsNeeds } from './needs.ts'

const NOTICE = 'wirehud.draws'

/** Shows each frame as it stood after one of its draw calls. */
export class Stepper {
  /** How many draw calls are shown, or null for the whole frame. */
  upto: number | null = null
  readonly #needs: DrawsNeeds
  readonly #watcher: DrawWatcher
  readonly #names: DrawNames
  readonly #replayCopy: TargetCopy
  /** From the game's own frame, for a call that a replay leaves out, as it does one into a target with a history. */
  readonly #gameCopy: TargetCopy
  #gameCopyOf: { readonly upto: number; readonly frame: number } | null = null
  #removeLens: (() => void) | null = null
  /** What the latest replay was asked to show, and whether it could. */
  #tried: { readonly draw: Draw | undefined; readonly skip: number; readonly shown: boolean } | null = null

  constructor(needs: DrawsNeeds, watcher: DrawWatcher, names: DrawNames) {
    this.#needs = needs
    this.#watcher = watcher
    this.#names = names
    this.#replayCopy = needs.probe.newTargetCopy()
    this.#gameCopy = needs.probe.newTargetCopy()
  }

  /** What the canvas shows, in words. */
  get caption(): string {
    const count = this.#watcher.list?.draws.length ?? 0
    const draw = this.#tried?.draw
    if (!draw) return 'the frame has no draw calls, so it is shown whole'
    const what = `${this.#names.of(draw.call).name} in ${draw.pass}`
    const { problem } = this.#replayCopy
    if (!this.#tried?.shown && problem) return `draw ${countText(draw.n)} (${what}) cannot be shown: ${problem}`
    if (!this.#tried?.shown)
      return `draw ${countText(draw.n)} (${what}) was left out when the frame was drawn again, so the whole frame is shown`
    const place = this.#names.target(draw.call.target)
    return `showing ${place} ${this.upto === 0 ? 'before' : 'after'} draw ${countText(draw.n)} of ${countText(count)}: ${what}`
  }

  /** Resolves once it is painted. If the frame cannot be drawn again, it throws and changes nothing. */
  async show(upto: number): Promise<void> {
    const { draws } = await this.#watcher.next()
    if (upto > draws.length) throw new Error(`the frame has only ${plural(draws.length, 'draw call')}`)
    const before = this.upto
    this.set(upto)
    for (let i = 0; i < PATIENCE_PAINTS && !this.#tried && this.upto !== null; i++) await this.#needs.redraw()
    if (this.#tried || this.upto === null) return
    const why = this.#watcher.whyNotDrawn()
    this.set(before)
    throw new Error(why)
  }

  set(upto: number | null): void {
    this.upto = upto
    this.#tried = null
    this.#watcher.steadyRider = upto === null ? null : this.#copyFromGame(upto)
    if (upto !== null) {
      this.#removeLens ??= this.#needs.frames.held.addLens({ outermost: true, around: (play) => this.#around(play) })
      return
    }
    this.#removeLens?.()
    this.#removeLens = null
    this.release()
    this.#needs.notices.keep(NOTICE, '', 'warning')
  }

  /** Frees what it has on the GPU. */
  release(): void {
    this.#replayCopy.release()
    this.#gameCopy.release()
    this.#gameCopyOf = null
  }

  /** Call once the list is that of the picture. After an edit, the draw call of that number may be another. */
  redrawn(): void {
    const tried = this.#tried
    if (!tried) return
    const { draw, skip } = this.#current()
    const same = draw && tried.draw ? drawsSame(draw.call, tried.draw.call) && skip === tried.skip : draw === tried.draw
    if (!same) queueMicrotask(() => this.#needs.waitFor(this.#needs.redraw()))
    this.#needs.notices.keep(NOTICE, `${this.caption}. To see it all, type: draws all`, 'warning')
  }

  #current(): { draw: Draw | undefined; skip: number } {
    const draws = this.#watcher.list?.draws ?? []
    const index = Math.max(0, Math.min(this.upto!, draws.length) - 1)
    const draw = draws.at(index)
    let skip = 0
    for (let i = 0; i < index; i++) if (drawsSame(draws[i].call, draw!.call)) skip++
    return { draw, skip }
  }

  #copyFromGame(upto: number): Rider {
    return (indexOfNext) => {
      const stop = this.#gameCopy.take({ matches: () => indexOfNext() === Math.max(0, upto - 1), skip: 0 })
      return () => {
        this.#gameCopyOf = stop() ? { upto, frame: this.#needs.history.count } : null
      }
    }
  }

  /** Other lenses leave draw calls out and add some, so the call is found by what it draws and not by its number. */
  #around(play: () => void): void {
    const { history, panelShown } = this.#needs
    const { draw, skip } = this.#current()
    const stop = this.#replayCopy.take({ matches: (other) => draw !== undefined && drawsSame(other, draw.call), skip })
    let copy: TargetCopy | null = null
    try {
      play()
    } finally {
      if (stop()) copy = this.#replayCopy
    }
    if (this.#gameCopyOf?.upto === this.upto && this.#gameCopyOf.frame === history.count) copy ??= this.#gameCopy
    copy?.show(this.upto === 0 ? 'before' : 'after', panelShown())
    this.#tried = { draw, skip, shown: copy !== null }
  }
}
