import type { WebGLRenderer } from 'three'
import type { Flags } from '../console/flags.ts'
import { Prompt } from '../console/prompt.ts'
import { unknownOverlay } from '../console/verbs/overlays.ts'
import { stepClock } from '../console/verbs/time.ts'
import { OverlaySwitches } from '../engine/devtools/overlay-switches.ts'
import { errorText, quote } from '../engine/diagnostics/describe.ts'
import { FrameHistory } from '../engine/diagnostics/frame-history.ts'
import { Kind } from '../engine/diagnostics/scope-ring.ts'
import { Notices } from '../engine/diagnostics/notices.ts'
import { Lifetime } from '../engine/draw/channel.ts'
import type { DrawStore } from '../engine/draw/draw-store.ts'
import { PhysicsWorlds } from '../engine/physics/physics-worlds.ts'
import { GameClock } from '../engine/time/game-clock.ts'
import { Composition } from './composition.ts'
import { Host } from './host/host.ts'
import type { AttachOptions } from './hud.ts'
import { DEFAULT_TOGGLE_KEYS, Keyboard } from './input/keyboard.ts'
import { Instruments } from './instruments.ts'
import { Painter } from './painter.ts'
import { Readiness } from './readiness.ts'
import { PanelRegistry } from './ui/panel-registry.ts'
import { theme } from './ui/theme.ts'

const STUCK =
  'wirehud cannot paint: the game has stopped drawing. Pass attach(renderer, { invalidate }) a function that draws a frame.'

/** The parts of one overlay, joined to each other and to the game's frame. */
export class Overlay {
  readonly renderer: WebGLRenderer
  readonly store: DrawStore
  readonly history = new FrameHistory()
  readonly profiler = this.history.profiler
  readonly notices = new Notices(() => this.painter.request())
  readonly switches = new OverlaySwitches(() => this.#switched())
  readonly panels = new PanelRegistry(this.switches)
  readonly worlds = new PhysicsWorlds(theme.physics, this.profiler)
  readonly prompt: Prompt
  readonly clock: GameClock
  readonly host: Host
  readonly instruments: Instruments
  readonly composition: Composition
  readonly painter: Painter
  readonly keyboard: Keyboard
  readonly readiness: Readiness
  /** Asks the game for a frame, and returns false if it cannot. The React binding sets its own. */
  invalidate: () => boolean
  #ticking = false
  #tickToken = 0
  #pausedAt = -1
  #lastFault = ''

  constructor(renderer: WebGLRenderer, options: AttachOptions, flags: Flags, store: DrawStore) {
    const { toggleKey = DEFAULT_TOGGLE_KEYS, scale = 1, tickRate = 60, invalidate } = options
    this.renderer = renderer
    this.store = store
    this.invalidate = () => {
      // Later, since a game may draw at once, and may be in the middle of a frame now.
      if (invalidate) queueMicrotask(() => this.#guard(invalidate))
      return invalidate !== undefined
    }
    this.prompt = new Prompt({
      busy: () => this.#ticking || this.host.rendering || this.worlds.stepping || this.composition.layout.running,
      ran: () => {
        this.worlds.invalidate()
        this.composition.layout.refreshAll()
        this.painter.request()
      },
    })
    this.clock = new GameClock(tickRate, {
      advanced: () => this.host.markStart(),
      tickStarted: (dt) => {
        this.#ticking = true
        this.#tickToken = this.profiler.open('tick', Kind.tick)
        store.time += dt
        store.open(Lifetime.tick)
      },
      tickEnded: () => {
        this.#ticking = false
        this.profiler.close(this.#tickToken)
        store.close()
      },
      badElapsed: (elapsed) =>
        this.notices.set('wirehud.clock', `clock.advance takes seconds, got ${quote(elapsed)}`, 'error'),
    })
    this.composition = new Composition(this, flags.golden)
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
      fault: (error) => this.#fault(error),
    })
    this.painter = new Painter(renderer, this.host, this.composition, {
      scale: () => scale,
      invalidate: () => this.invalidate(),
      interactive: () => this.prompt.open,
      stuck: () => {
        // A console that cannot be seen must not take the game's keys.
        if (this.prompt.open) this.keyboard.setOpen(false)
        if (this.#lastFault !== STUCK) console.warn((this.#lastFault = STUCK))
      },
    })
    this.instruments = new Instruments(this.history, this.notices, options.log ?? true, {
      simulatedSeconds: () => store.time,
      changed: (panel) => this.switches.shows(panel) && this.painter.requestUnlessPainted(),
    })
    this.keyboard = new Keyboard(renderer.domElement, this.prompt, {
      toggleKeys: toggleKey === false ? [] : [toggleKey].flat(),
      pageRows: () => this.composition.console.pageRows,
      changed: this.painter.request,
    })
    this.readiness = new Readiness({
      painted: () => this.painter.painted(),
      loaded: () => this.#runUrlSteps(flags.step),
      waitFailed: (error) => this.notices.set('wirehud.wait', `a load failed: ${errorText(error)}`, 'error'),
    })
    if (flags.hold) this.clock.pause()
    flags.problems.forEach((problem, i) => this.notices.set(`wirehud.flag.${i}`, problem, 'error'))
  }

  dispose(): void {
    this.keyboard.dispose()
    this.instruments.dispose()
    this.host.dispose()
    this.readiness.dispose()
    this.store.deactivate()
  }

  #frameEnded(seconds: number): void {
    const { clock, store } = this
    // Where no loop drives the clock, timed shapes count the time between frames.
    if (!clock.driven && !clock.paused) store.time += seconds * clock.timeScale
    const pausedAt = clock.paused && (clock.connected || clock.driven) ? clock.tickCount : -1
    if (pausedAt !== this.#pausedAt)
      this.notices.keep('wirehud.paused', pausedAt < 0 ? '' : `paused at tick ${pausedAt}`, 'warning')
    this.#pausedAt = pausedAt
    this.instruments.frameEnded()
    store.beginFrame()
    try {
      this.painter.paintFrame()
    } finally {
      store.endFrame()
      this.readiness.gameDrew()
    }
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
      stepClock(this.clock, count)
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
