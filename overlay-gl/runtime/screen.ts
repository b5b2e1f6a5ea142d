import type { DrawStore } from '../../engine/draw/draw-store.ts'
import type { Notices } from '../../engine/log/notices.ts'
import type { FrameHistory } from '../../engine/profiling/frame-history.ts'
import type { RendererBackend } from '../backends/backend.ts'
import type { FrameTracker } from '../frame/frame-tracker.ts'
import { Controls } from '../input/controls.ts'
import { PageTime } from '../page-time/page-time.ts'
import { type PaintedGame, Painter } from '../paint/painter.ts'
import type { Commands } from './commands.ts'
import { Composition } from './composition.ts'
import type { Faults } from './faults.ts'
import type { AttachOptions } from './options.ts'

const STUCK =
  'wirehud cannot paint: the game has stopped drawing. Pass attach(renderer, { invalidate }) a function that draws a frame.'

const NO_DEPTH =
  "the scene's depth cannot be read, so pens with a depth mode draw on top. Give the scene's target a depth buffer. In Firefox, give the renderer { stencil: true }."

export interface ScreenNeeds {
  readonly backend: RendererBackend
  readonly frames: FrameTracker
  readonly history: FrameHistory
  readonly shapes: DrawStore
  readonly commands: Commands
  readonly notices: Notices
  readonly faults: Faults
  readonly golden: boolean
  /** Asks the game for a frame, and returns false if there is no way to. */
  readonly invalidate: () => boolean
  /** Draws the shapes that belong to no panel. */
  readonly drawShapes: () => void
  /** A widget was used, and may have changed anything. */
  readonly changed: () => void
  readonly consoleOpened: () => void
  /** Escape was pressed. Returns whether that stopped something. */
  readonly interrupt: () => boolean
}

/** What a person sees and touches: the composition, the painter that draws it, and the controls that work it. */
export class Screen {
  readonly composition: Composition
  readonly painter: Painter
  readonly controls: Controls
  readonly #needs: ScreenNeeds
  #framesWithoutDepth = 0

  constructor(needs: ScreenNeeds, options: AttachOptions) {
    const { backend, frames, shapes, commands, notices } = needs
    const { prompt, switches, panels } = commands
    this.#needs = needs
    this.composition = new Composition(
      { shapes, switches, panels, prompt, notices, drawShapes: needs.drawShapes, changed: needs.changed },
      { changed: () => this.painter.request(), typingMoved: () => this.controls.keyboard.follow() },
      needs.golden,
    )
    this.painter = new Painter(backend, this.#paintedGame(), this.composition)
    this.controls = new Controls(backend.canvas, options, {
      prompt,
      notices,
      interaction: this.composition.interaction,
      room: this.composition.consoleRoom,
      interrupt: needs.interrupt,
      plates: this.composition.surface.plates,
      variables: commands.variables,
      changed: () => {
        if (prompt.open) needs.consoleOpened()
        this.painter.request()
      },
    })
    frames.depth.demand.hold(() => shapes.depthWanted && switches.enabled)
    frames.held.recordInCase(!options.invalidate)
    this.#addScale(options.scale ?? 1)
  }

  /** Paints over the frame that the game has just finished. */
  paintFrame(): void {
    this.painter.paintFrame()
    this.#keepDepth()
  }

  /** Paints over the held frame, which has just been drawn again. */
  paintRedrawn(): void {
    this.painter.paintRedrawn()
    this.#keepDepth()
  }

  /** Has the held frame drawn again and painted in the next animation frame, for a scene that has changed by itself. */
  redraw(): void {
    this.#needs.frames.held.outdate()
    this.painter.requestAtOnce()
  }

  /** A PNG of the canvas without the console. */
  async screenshot(): Promise<Blob> {
    this.composition.hideConsole = true
    try {
      return await this.painter.capture()
    } finally {
      this.composition.hideConsole = false
    }
  }

  dispose(): void {
    this.controls.dispose()
    this.painter.giveUp()
  }

  #paintedGame(): PaintedGame {
    const { frames, history, invalidate } = this.#needs
    const { views, depth, heartbeat } = frames
    return {
      frames,
      history,
      heartbeat,
      view: () => views.main,
      hasDepth: () => depth.matches(views.main),
      // A frame that the overlay asked for would be missing from a replay.
      invalidate: () => !PageTime.current?.stopped && !PageTime.current?.runner && invalidate(),
      interactive: () => this.controls.keyboard.typing || this.composition.interaction.wantsPointer,
      stuck: () => this.#stuck(),
    }
  }

  /** A console that cannot be seen must not take the game's keys. */
  #stuck(): void {
    this.composition.interaction.focus.release(false)
    if (this.#needs.commands.prompt.open) this.controls.keyboard.setOpen(false)
    this.#needs.faults.warn(STUCK)
  }

  #addScale(scale: number): void {
    this.composition.scale = scale
    this.#needs.commands.variables.add({
      name: 'hud.scale',
      type: 'number',
      default: scale,
      min: 0.5,
      max: 4,
      step: 0.25,
      help: 'The size of panels and text',
      url: true,
      persist: true,
      onChange: (value) => {
        this.composition.scale = value as number
      },
    })
  }

  /** Shapes that are drawn after the scene find no copy of its depth in their first frame, and ask for another. */
  #keepDepth(): void {
    const { frames, shapes, notices } = this.#needs
    const { needsDepth, hasDepth } = this.composition
    shapes.depthWanted = false
    if (needsDepth) frames.depth.demand.want()
    this.#framesWithoutDepth = needsDepth && !hasDepth ? this.#framesWithoutDepth + 1 : 0
    if (this.#framesWithoutDepth === 1) {
      frames.held.changed()
      this.painter.request()
    }
    notices.keep('wirehud.depth', this.#framesWithoutDepth > 1 && frames.depth.wanted ? NO_DEPTH : '', 'warning')
  }
}
