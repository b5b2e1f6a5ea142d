import type { Object3D, WebGLRenderer } from 'three'
import type { Flags } from '../../console/flags.ts'
import { Prompt } from '../../console/prompt.ts'
import { Variables } from '../../console/variables.ts'
import { unknownOverlay } from '../../console/verbs/overlays.ts'
import { stepClock } from '../../console/verbs/time.ts'
import { PanelSwitches } from '../../console/panel-switches.ts'
import { errorText, quote } from '../../engine/base/text.ts'
import { FrameHistory } from '../../engine/profiling/frame-history.ts'
import { Kind } from '../../engine/profiling/scope-ring.ts'
import { Notices } from '../../engine/log/notices.ts'
import { Lifetime } from '../../engine/draw/channel.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import { sharedStore } from '../../engine/draw/shared-draw.ts'
import { PhysicsWorlds } from '../../engine/physics/rapier/physics-worlds.ts'
import { GameClock } from '../../engine/time/game-clock.ts'
import { realNow } from '../../engine/time/real-time.ts'
import { Composition } from './composition.ts'
import { Host } from '../frame/frame-tracker.ts'
import type { AttachOptions } from '../hud.ts'
import { Controls } from '../input/controls.ts'
import type { Inspector } from '../features/inspector/index.ts'
import { Instruments } from './instruments.ts'
import { storageFor } from './options.ts'
import { PageTime } from '../page-time/page-time.ts'
import { Painter } from '../paint/painter.ts'
import { Parts } from './lazy-features.ts'
import { Readiness } from './readiness.ts'
import { PanelRegistry } from '../ui/panels/panel-registry.ts'

/** After this many frames with nothing to show, measuring stops. */
const DOZE_AFTER_FRAMES = 120

const STUCK =
  'wirehud cannot paint: the game has stopped drawing. Pass attach(renderer, { invalidate }) a function that draws a frame.'

const NO_DEPTH =
  "the scene's depth cannot be read, so pens with a depth mode draw on top. Give the scene's target a depth buffer. In Firefox, give the renderer { stencil: true }."

const ESCAPED =
  "the game draws on in this pause, so it may have kept the page's own timers. Load wirehud/auto before it, and add ?pagetime to the URL."

/** The parts of one overlay, joined to each other and to the game's frame. */
export class Overlay {
  readonly renderer: WebGLRenderer
  readonly store: DrawStore
  readonly history = new FrameHistory()
  readonly profiler = this.history.profiler
  // Reading storage may raise a notice before there is a painter.
  readonly notices = new Notices(() => (this.painter as Painter | undefined)?.request())
  readonly switches = new PanelSwitches(
    () => this.#switched(),
    (name, on) => this.panels.arrange(name, { on }),
  )
  readonly panels: PanelRegistry
  readonly variables: Variables
  readonly worlds = new PhysicsWorlds(this.profiler)
  readonly parts = new Parts({
    install: (work) => {
      this.prompt.verbs.asBuiltIn(work)
      this.changed()
    },
    loading: (done) => this.readiness.waitFor(done),
    failed: (text) => this.notices.set('wirehud.wait', text, 'error'),
  })
  readonly prompt: Prompt
  readonly clock: GameClock
  readonly host: Host
  readonly instruments: Instruments
  readonly composition: Composition
  readonly painter: Painter
  readonly controls: Controls
  readonly readiness: Readiness
  /** Asks the game for a frame, and returns false if it cannot. The React binding sets its own. */
  invalidate: () => boolean
  /** The React binding sets this too. */
  componentNames: (() => ReadonlyMap<Object3D, string> | null) | null = null
  inspector: Inspector | null = null
  clockChanged = (): void => {}
  /** The size of panels and text. */
  scale: number
  #ticking = false
  #tickToken = 0
  #pausedAt = -1
  #framesWithoutDepth = 0
  #emptyFrames = 0
  #agedMs = NaN
  #lastFault = ''

  constructor(renderer: WebGLRenderer, options: AttachOptions, flags: Flags, store: DrawStore) {
    const { scale = 1, tickRate = 60, invalidate } = options
    this.renderer = renderer
    this.store = store
    this.scale = scale
    this.invalidate = () => {
      // Later, since a game may draw at once, and may be in the middle of a frame now.
      if (invalidate) queueMicrotask(() => this.#guard(invalidate))
      return invalidate !== undefined
    }
    const storage = storageFor(options, flags, store, (text) => this.notices.keep('wirehud.storage', text, 'warning'))
    this.panels = new PanelRegistry(this.switches, storage)
    this.prompt = new Prompt(
      {
        busy: () => this.#ticking || this.host.rendering || this.worlds.stepping || this.composition.runner.running,
        ran: ({ text }) => {
          this.controls.keyboard.field.announce(text)
          if (this.switches.shows('watch')) this.prompt.watches.refresh()
          this.changed()
        },
        loadVerbs: () => this.parts.loadAll(),
        watched: () => this.painter.request(),
      },
      storage,
    )
    this.variables = new Variables(this.prompt.verbs, storage, {
      changed: () => this.painter.requestUnlessPainted(),
      notice: (name, text) => this.notices.keep(`wirehud.variable.${name}`, text, 'warning'),
    })
    this.clock = new GameClock(tickRate, {
      advanced: () => this.host.markStart(),
      tickStarted: (dt) => {
        this.#ticking = true
        this.#tickToken = this.profiler.open('tick', Kind.tick)
        store.time += dt
        this.composition.rewoundShapes = null
        store.open(Lifetime.tick)
      },
      tickEnded: () => {
        this.#ticking = false
        this.profiler.close(this.#tickToken)
        store.close()
      },
      changed: () => {
        this.clockChanged()
        if (this.history.asleep) this.stayAwake()
      },
      badElapsed: (elapsed) =>
        this.notices.set('wirehud.clock', `clock.advance takes seconds, got ${quote(elapsed)}`, 'error'),
    })
    this.composition = new Composition(
      this,
      { changed: () => this.painter.request(), typingMoved: () => this.controls.keyboard.follow() },
      flags.golden,
    )
    this.host = new Host(renderer, this.history, options, {
      frameEnded: (seconds) => this.#frameEnded(seconds),
      beat: () => this.#guard(() => this.painter.beat()) ?? false,
      firstGpuResult: () => this.painter.request(),
      contextLost: () => this.painter.release(),
      contextRestored: () => {
        // No frame has ended since the loss, so the shapes of all of them have piled up.
        store.beginFrame()
        store.endFrame()
      },
      unseenFrame: () => this.#ageUnseen(),
      fault: (error) => this.#fault(error),
    })
    this.host.depth.demand.held = () => store.depthWanted && this.switches.enabled
    store.frameBegun = () => {
      const { dozer } = this.host.heartbeat
      if (dozer && this.switches.enabled) this.stayAwake()
      else if (dozer) dozer.hasShapes = true
    }
    let shownScale = scale
    this.painter = new Painter(renderer, this.host, this.composition, {
      // A scale that changed during a drag would move the slider that sets it away from the pointer.
      scale: () => (this.composition.interaction.dragging ? shownScale : (shownScale = this.scale)),
      invalidate: () => !PageTime.current?.stopped && this.invalidate(),
      interactive: () =>
        PageTime.current?.stopped || this.controls.keyboard.typing || this.composition.interaction.wantsPointer,
      redraw: () => PageTime.current?.redraw() ?? false,
      stuck: () => {
        // A console that cannot be seen must not take the game's keys.
        this.composition.interaction.endEdit(false)
        if (this.prompt.open) this.controls.keyboard.setOpen(false)
        if (this.#lastFault !== STUCK) console.warn((this.#lastFault = STUCK))
      },
    })
    this.instruments = new Instruments(this.history, this.notices, options.log ?? true, {
      simulatedSeconds: store === sharedStore ? () => store.time : null,
      changed: (panel) => this.switches.shows(panel) && this.painter.requestUnlessPainted(),
    })
    this.controls = new Controls(renderer.domElement, options, {
      prompt: this.prompt,
      notices: this.notices,
      interaction: this.composition.interaction,
      view: this.composition.console,
      changed: () => {
        if (this.prompt.open) void this.parts.loadAll()
        this.painter.request()
      },
    })
    this.readiness = new Readiness({
      painted: () => this.painter.painted(),
      loaded: () => [this.inspector?.gameLoaded?.(), this.#runUrlSteps(flags.step)].includes(true),
      waitFailed: (error) => this.notices.set('wirehud.wait', `a load failed: ${errorText(error)}`, 'error'),
    })
    this.variables.link(flags.set)
    if (flags.hold) this.clock.pause()
    flags.problems.forEach((problem, i) => this.notices.set(`wirehud.flag.${i}`, problem, 'error'))
  }

  /** A command or a click may have changed anything. */
  changed(): void {
    this.#emptyFrames = 0
    this.#notePause()
    this.inspector?.changed?.()
    this.worlds.invalidate()
    this.composition.runner.refreshAll()
    this.painter.request()
  }

  /** Measuring goes on, or starts again, though nothing is shown. */
  stayAwake(): void {
    this.#emptyFrames = 0
    if (this.host.dozing) this.host.heartbeat.wake()
  }

  dispose(): void {
    this.parts.dispose()
    this.prompt.dispose()
    this.controls.dispose()
    this.instruments.dispose()
    this.host.dispose()
    this.readiness.dispose()
    this.store.deactivate()
  }

  #frameEnded(seconds: number): void {
    const { clock, store } = this
    // Where no loop drives the clock, timed shapes count the time between frames.
    if (!clock.driven && !clock.paused) store.time += seconds * clock.timeScale
    this.#notePause()
    this.instruments.frameEnded()
    store.beginFrame()
    try {
      this.inspector?.frameEnded?.()
      this.painter.paintFrame()
      this.#keepDepth()
    } finally {
      store.endFrame()
      this.readiness.gameDrew()
      PageTime.current?.drew()
    }
    this.notices.keep('wirehud.escaped', PageTime.current?.escaped ? ESCAPED : '', 'warning')
    const idle = this.composition.empty && !this.inspector?.busy && !this.instruments.budgets.any
    this.#emptyFrames = idle ? this.#emptyFrames + 1 : 0
    if (this.#emptyFrames > DOZE_AFTER_FRAMES && this.host.doze()) [this.#emptyFrames, this.#agedMs] = [0, NaN]
  }

  #notePause(): void {
    const { clock } = this
    const pausedAt = clock.paused && (clock.connected || clock.driven) ? clock.tickCount : -1
    if (pausedAt !== this.#pausedAt)
      this.notices.keep('wirehud.paused', pausedAt < 0 ? '' : `paused at tick ${pausedAt}`, 'warning')
    this.#pausedAt = pausedAt
  }

  /** Shapes age also while no frame is measured. Returns whether there are any. */
  #ageUnseen(): boolean {
    const { clock, store } = this
    const nowMs = realNow()
    if (!clock.driven && !clock.paused) store.time += ((nowMs - this.#agedMs || 0) / 1000) * clock.timeScale
    store.beginFrame()
    store.endFrame()
    this.#agedMs = store.empty ? NaN : nowMs
    return !store.empty
  }

  /** Shapes that are drawn after the scene find no copy of its depth in their first frame, and ask for another. */
  #keepDepth(): void {
    const { needsDepth, depth } = this.composition
    const { demand, wanted } = this.host.depth
    this.store.depthWanted = false
    if (needsDepth) demand.want()
    this.#framesWithoutDepth = needsDepth && !depth ? this.#framesWithoutDepth + 1 : 0
    if (this.#framesWithoutDepth === 1) this.painter.request()
    this.notices.keep('wirehud.depth', this.#framesWithoutDepth > 1 && wanted ? NO_DEPTH : '', 'warning')
  }

  #switched(): void {
    const waiting = this.switches.waiting.map((name) => unknownOverlay(this.switches, name))
    this.notices.keep('wirehud.waiting', waiting.length > 0 ? `?overlays: ${waiting.join(' ')}` : '', 'warning')
    this.worlds.invalidate()
    this.painter.request()
  }

  #runUrlSteps(count: number): boolean {
    if (count === 0) return false
    try {
      const done = stepClock(this.clock, count)
      if (typeof done !== 'number') this.readiness.waitFor(done)
    } catch (error) {
      this.notices.set('wirehud.step', `?step: ${errorText(error)}`, 'error')
    }
    this.worlds.invalidate()
    return true
  }

  #guard<T>(work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      this.#fault(error)
      return undefined
    }
  }

  /** A failure inside the overlay is logged once and shown, and never reaches the game. */
  #fault(error: unknown): void {
    const text = `wirehud failed: ${errorText(error)}`
    if (text === this.#lastFault) return
    this.#lastFault = text
    console.error(text, error)
    this.notices.set('wirehud.fault', text, 'error')
  }
}
