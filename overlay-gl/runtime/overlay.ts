import type { Object3D } from 'three'
import type { Flags } from '../../console/flags.ts'
import { errorText } from '../../engine/base/text.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import { Pen } from '../../engine/draw/pen.ts'
import { draw, sharedStore } from '../../engine/draw/shared-draw.ts'
import { Stroke } from '../../engine/draw/stroke.ts'
import { Notices } from '../../engine/log/notices.ts'
import type { RendererBackend } from '../backends/backend.ts'
import type { SourceLinks } from '../features/source-links/source-links.ts'
import { Ticks } from '../features/time/ticks.ts'
import { type FrameEvents, FrameTracker } from '../frame/frame-tracker.ts'
import { type CommandEvents, type Commands, createCommands } from './commands.ts'
import { Faults } from './faults.ts'
import { Features } from './features.ts'
import { type AttachOptions, storageFor } from './options.ts'
import { Readiness } from './readiness.ts'
import { Screen } from './screen.ts'
import { ShapeAges } from './shape-ages.ts'
import { createWatched, type Watched } from './watched.ts'

/** After this many frames with nothing to show, measuring stops. */
const SLEEP_AFTER_FRAMES = 120

/** A library that runs the game's loop, such as react-three-fiber. */
export interface Framework {
  /** Asks for a frame, and returns false if it cannot. */
  invalidate(): boolean
  /** The component that made each object. */
  componentNames(): ReadonlyMap<Object3D, string> | null
}

/**
 * Builds the parts of one overlay, and runs them in order around the game's frame. Only the files that wire an overlay
 * see this object. A feature is handed the few parts that it needs.
 */
export class Overlay {
  readonly backend: RendererBackend
  readonly draw: Pen
  // Reading storage may raise a notice before there is a screen.
  readonly notices = new Notices(() => (this.screen as Screen | undefined)?.painter.request())
  readonly watched: Watched
  readonly commands: Commands
  readonly ticks: Ticks
  readonly frames: FrameTracker
  readonly screen: Screen
  readonly readiness: Readiness
  readonly features: Features
  /** The first overlay has these with the Vite plugin, once they have loaded. */
  declare links?: SourceLinks | undefined
  /** Why the overlay has stopped for good, or ''. */
  failure = ''
  onFailure = (): void => {}

  readonly faults = new Faults(this.notices)
  readonly #shapeAges: ShapeAges
  readonly #invalidateOption: (() => void) | undefined
  #framework: Framework | null = null
  #emptyFrames = 0

  constructor(backend: RendererBackend, options: AttachOptions, flags: Flags, shapes: DrawStore) {
    const { notices } = this
    this.backend = backend
    this.draw = shapes === sharedStore ? draw : new Pen(new Stroke(shapes, {}))
    this.#invalidateOption = options.invalidate
    this.watched = createWatched(shapes, options.log ?? true, () => this.panelChanged('streaming'))
    const { history, worlds } = this.watched

    const storage = storageFor(options, flags, shapes, (text) => notices.keep('wirehud.storage', text, 'warning'))
    this.commands = createCommands(storage, flags, notices, this.#commandEvents())
    this.frames = new FrameTracker(backend, history, options, this.#frameEvents())
    this.ticks = new Ticks(options.tickRate ?? 60, {
      shapes,
      notices,
      profiler: history.profiler,
      advanced: () => this.frames.markStart(),
    })
    this.#shapeAges = new ShapeAges(shapes, this.ticks.clock)
    this.screen = new Screen(
      {
        backend,
        history,
        shapes,
        notices,
        frames: this.frames,
        commands: this.commands,
        faults: this.faults,
        golden: flags.golden,
        invalidate: () => this.#invalidate(),
        drawShapes: () => this.features.tell('drawShapes'),
        changed: () => this.changed(),
        interrupt: () => this.features.interrupt(),
        consoleOpened: () => void this.features.loadAll(),
      },
      options,
    )
    this.readiness = new Readiness({
      painted: this.screen.painter.painted,
      loaded: () => {
        worlds.invalidate()
        return this.features.gameLoaded()
      },
      waitFailed: (error) => notices.set('wirehud.wait', `a load failed: ${errorText(error)}`, 'error'),
    })
    this.features = new Features({
      install: (work) => {
        this.commands.prompt.verbs.asBuiltIn(work)
        this.#refresh()
      },
      loading: this.readiness.waitFor,
      failed: (text) => notices.set('wirehud.wait', text, 'error'),
    })
    // It comes with the verbs that edit, so that it can check a replay before the first edit.
    this.features.addLazy('replays', () => this.frames.held.load().then(() => () => []))

    this.ticks.tickStarted.listen(() => this.screen.composition.showRewoundShapes(null))
    this.ticks.clockChanged.listen(() => {
      if (history.asleep) this.stayAwake()
    })
    flags.problems.forEach((problem, i) => notices.set(`wirehud.flag.${i}`, problem, 'error'))
    shapes.viewpoint = () => {
      if (!this.frames.views.main) return null
      const { viewMatrix, projection, layers, viewport } = this.frames.views.main
      const { canvas, pixelRatio, sizesPoints } = backend
      return {
        viewMatrix,
        projection,
        layers,
        height: viewport.w / pixelRatio,
        canvasHeight: canvas.height / pixelRatio,
        sizesPoints,
      }
    }
    shapes.activate()
  }

  get framework(): Framework | null {
    return this.#framework
  }

  /** Returns the undo. */
  useFramework(framework: Framework): () => void {
    this.#framework = framework
    return () => {
      this.#framework = null
    }
  }

  /** A command or a click may have changed anything. */
  changed(): void {
    this.frames.held.changed()
    this.#refresh()
  }

  #refresh(): void {
    this.#emptyFrames = 0
    this.features.tell('changed')
    this.watched.worlds.invalidate()
    this.screen.composition.runner.refreshAll()
    this.screen.painter.request()
  }

  /** What one panel shows has changed, perhaps between frames. */
  panelChanged(lowerCaseName: string): void {
    if (this.commands.switches.shows(lowerCaseName)) this.screen.painter.requestUnlessPainted()
  }

  /** Measuring goes on, or starts again, though nothing is shown. */
  stayAwake(): void {
    this.#emptyFrames = 0
    if (this.frames.heartbeat.asleep) this.frames.heartbeat.wake()
  }

  dispose(): void {
    this.features.dispose()
    this.commands.prompt.dispose()
    this.frames.dispose()
    this.screen.dispose()
    this.readiness.dispose()
    this.watched.shapes.deactivate()
  }

  #commandEvents(): CommandEvents {
    const { worlds } = this.watched
    return {
      busy: () =>
        this.ticks.ticking || this.frames.rendering || worlds.stepping || this.screen.composition.runner.running,
      ran: ({ text }) => {
        this.screen.controls.keyboard.field.announce(text)
        if (this.commands.switches.shows('watch')) this.commands.prompt.watches?.refresh()
        this.changed()
      },
      loadVerbs: () => this.features.loadAll(),
      switched: () => {
        worlds.invalidate()
        this.screen.painter.request()
      },
      variableChanged: () => {
        this.frames.held.changed()
        this.screen.painter.requestUnlessPainted()
      },
    }
  }

  #frameEvents(): FrameEvents {
    const { shapes } = this.watched
    const beat = (): boolean => this.screen.painter.beat()
    return {
      frameStarted: () => this.features.tell('frameStarted'),
      frameEnded: (seconds) => this.#frameEnded(seconds),
      unmeasuredRender: () => {
        if (shapes.empty) return
        if (this.commands.switches.enabled && this.backend.status === 'ready') this.stayAwake()
        else this.#shapeAges.skipPaint()
      },
      beat: () => this.faults.guard(beat) ?? false,
      firstGpuResult: () => this.screen.painter.request(),
      contextLost: () => {
        this.features.tell('contextLost')
        this.screen.painter.giveUp()
      },
      // No frame has ended since the loss, so the shapes of all of them have piled up.
      contextRestored: () => this.#shapeAges.skipPaint(),
      drawnAgain: () => {
        this.features.tell('redrawn')
        this.screen.paintRedrawn()
      },
      drawnOver: () => this.screen.painter.putPictureBack(),
      pictureLost: () => this.screen.painter.canvasEmptied(),
      shortfall: (text) => this.notices.keep('wirehud.held', text, 'warning'),
      failed: (error) => this.#fail(error),
      fault: (error) => this.faults.report(error),
    }
  }

  #fail(error: unknown): void {
    this.failure = `wirehud is not drawn: ${errorText(error)}`
    this.faults.warn(this.failure)
    this.notices.keep('wirehud.failed', this.failure, 'error')
    this.onFailure()
  }

  #frameEnded(seconds: number): void {
    this.#shapeAges.beforePaint(seconds)
    try {
      this.features.tell('frameEnded')
      if (!this.frames.held.drawThroughLenses()) this.screen.paintFrame()
    } finally {
      this.watched.shapes.endFrame()
      this.readiness.gameDrew()
    }
    const idle = this.screen.composition.empty && !this.features.busy
    this.#emptyFrames = idle ? this.#emptyFrames + 1 : 0
    if (this.#emptyFrames > SLEEP_AFTER_FRAMES && this.frames.sleep()) this.#emptyFrames = 0
  }

  #invalidate(): boolean {
    if (this.#framework) return this.#framework.invalidate()
    const invalidate = this.#invalidateOption
    // Later, since a game may draw at once, and may be in the middle of a frame now.
    if (invalidate) queueMicrotask(() => this.faults.guard(invalidate))
    return invalidate !== undefined
  }
}
