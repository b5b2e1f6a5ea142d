import { READS_PREFIX } from '../console/injection.ts'
import { quoteWord } from '../console/parser.ts'
import type { Variable, VariableDefinition, VariableType, VariableValue } from '../console/variable.ts'
import type { ArgumentSpecs, Reply, VerbDefinition } from '../console/verb.ts'
import { quote } from '../engine/base/text.ts'
import type { Snapshots } from '../engine/devtools/game-state.ts'
import { Kind } from '../engine/profiling/scope-ring.ts'
import type { KootaWorld } from '../engine/scene-subject/koota-world.ts'
import type { Notice, NoticeLevel } from '../engine/log/notices.ts'
import type { LoadSource, Streamer } from '../engine/profiling/streaming.ts'
import type { Pen } from '../engine/draw/pen.ts'
import type { PhysicsWorld } from '../engine/physics/physics-worlds.ts'
import type { GameClock } from '../engine/time/game-clock.ts'
import { type CaptureOptions, checkCapture } from './paint/captures.ts'
import type { AudioSource } from './features/audio/audio-watcher.ts'
import { type Composer, watchComposer } from './frame/composer-watcher.ts'
import type { BuiltIns } from './runtime/built-ins.ts'
import type { AttachOptions } from './runtime/options.ts'
import type { Overlay } from './runtime/overlay.ts'
import type { PanelOptions } from './ui/panels/panel-registry.ts'
import type { PanelUi } from './ui/panels/panel-ui.ts'

export type { AttachOptions }

/** One overlay on one renderer. Every registration returns its undo. */
export interface Hud {
  /** This overlay's pen. For the first overlay on a page it is the shared `draw`. */
  readonly draw: Pen
  readonly clock: GameClock
  /**
   * Resolves when the game has drawn, every wait has settled, and the URL's steps are run and painted. It also resolves if
   * the overlay cannot work, and `notices` then says why.
   */
  readonly ready: Promise<void>
  /** For a game that polls its input: whether the pointer is on a panel or the console, or drags something there. */
  readonly wantsPointer: boolean
  /** Whether the console is open, or a widget has the keyboard focus. */
  readonly wantsKeyboard: boolean
  /** The notices that stand now. The ids of the overlay's own begin with `wirehud.`. */
  readonly notices: readonly Notice[]

  /**
   * Shows a world's colliders, contacts and joints on the `physics` panel. Returns the undo. With Jolt, also pass the
   * module that `initJolt()` gave.
   */
  physics(world: PhysicsWorld, jolt?: object): () => void
  /** Puts a game's own koota world into the tree and the inspector. `traits` names its traits: `{ Position, Health }`. */
  world(world: KootaWorld, traits?: Readonly<Record<string, unknown>>): () => void
  /** Gives a value a name for expressions, `dump`, plots and the timeline: `hud.expose('hp', () => player.hp)`. */
  expose(name: string, read: () => unknown): () => void
  /** Hands over the game's own state, so that `back` and `rewind` move the game itself. */
  snapshots<State>(snapshots: Snapshots<State>): () => void
  /** Names a composer's passes. */
  composer(composer: Composer): () => void
  /** Counts a LoadingManager's loads on the `streaming` panel. three's default manager is counted without this. */
  loading(manager: LoadSource): () => void
  streamer(source: Streamer): () => void
  /** `output` is the game's master node, for a context whose graph was built before this call. */
  audio(source: AudioSource, output?: AudioNode): () => void
  panel(name: string, build: (ui: PanelUi) => void, options?: PanelOptions): () => void
  verb<const Specs extends ArgumentSpecs = Record<never, never>>(definition: VerbDefinition<Specs>): () => void
  /** Declares a setting, which gets a verb of its name and a widget on the `variables` panel. */
  variable<const Type extends VariableType, const Word extends string = never>(
    definition: VariableDefinition<Type, Word>,
  ): Variable<VariableValue<Type, Word>>
  /** Names some lines for `exec`. */
  script(name: string, text: string): () => void
  /** Draws these characters from a ttf, otf or woff file and not from the system's fonts. `ready` waits for it. */
  font(url: string, characters: string): Promise<() => void>
  /** A standing line above the panels, which only the master switch hides. It replaces any notice with this id. */
  notice(id: string, text: string, level?: NoticeLevel): () => void

  /** Begins a CPU scope for the flame chart. With a constant name, neither this nor `end` allocates. */
  begin(name: string): void
  end(): void
  /** Runs `work` inside a CPU scope, and returns its result. */
  scope<T>(name: string, work: () => T): T
  /** Runs `work` as one named render pass, and returns its result. */
  pass<T>(name: string, work: () => T): T

  /** Runs a command line. Never rejects, and resolves once the effect is painted. */
  run(line: string): Promise<Reply>
  /** Clicks a widget by `label` or `panel/label`, or gives it a value. Resolves once painted, and rejects on a mistake. */
  click(widget: string, value?: string | number | boolean): Promise<void>
  /** A panel's title and rows as text, whether it is on or off. */
  read(panel: string): string[]
  /** A PNG of the game and the overlay, taken once `ready`. */
  capture(options?: CaptureOptions): Promise<Blob>
  /** Holds back `ready`, and so `?step`, until the promise has settled. */
  waitFor(promise: PromiseLike<unknown>): void
  /** With `manual: true`, paints now. Call it after the frame's last render call. */
  render(): void
  /** Leaves the renderer and the page as they were. */
  dispose(): void
}

declare global {
  interface Window {
    /** The page's first overlay. */
    wirehud?: Hud
  }
}

const FRAME_PANELS = ['stats', 'gpu', 'split', 'flame', 'graph']
const ASLEEP = 'Frames are not measured while everything is hidden, so their figures are old. Read again after a frame.'

/** @internal The public face of an overlay. */
export function createHud(
  overlay: Overlay,
  { time, onDemand, inspector }: BuiltIns,
  manual: boolean,
  onDispose: () => void,
): Hud {
  const { frames, readiness, notices } = overlay
  const { history, worlds, streaming, audio, gameState } = overlay.watched
  const { prompt, panels, variables } = overlay.commands
  const { painter, composition, controls } = overlay.screen
  const { profiler } = history
  const undos = new Set<() => void>()
  let disposed = false

  /** Makes an undo that works once, runs at the latest on dispose, and has its effect painted. */
  const registered = (undo: () => void): (() => void) => {
    const once = (): void => {
      if (!undos.delete(once)) return
      undo()
      painter.request()
    }
    undos.add(once)
    if (disposed) once()
    painter.request()
    return once
  }

  const unanswered = new Set<(reply: Reply) => void>()
  const refusal = (): Reply => ({ ok: false, text: overlay.failure || 'this overlay was disposed', data: undefined })
  const runAndPaint = async (line: string): Promise<Reply> => {
    const reply = await prompt.run(line)
    await painter.painted()
    return reply
  }
  // With no console left, the user could never end a pause. A verb may be waiting for a frame that will never be measured.
  overlay.onFailure = () => {
    if (time.page.engaged) overlay.ticks.clock.resume()
    hud.dispose()
    for (const answer of unanswered) answer(refusal())
  }

  const hud: Hud = {
    draw: overlay.draw,
    clock: overlay.ticks.clock,
    get ready() {
      return readiness.ready
    },
    get wantsPointer() {
      return !disposed && composition.interaction.wantsPointer
    },
    get wantsKeyboard() {
      return !disposed && controls.keyboard.typing
    },
    get notices() {
      return notices.list
    },
    physics(world, jolt) {
      const undo = registered(worlds.add(world, jolt))
      void onDemand.load()
      return undo
    },
    world(world, traits = {}) {
      if (typeof world?.spawn !== 'function' || !(world.traits instanceof Set))
        throw new TypeError(
          `hud.world takes a koota world, and its traits by name: hud.world(world, { Position }). Got ${quote(world)}`,
        )
      if (!inspector) throw new Error("only the page's first overlay has an inspector: call world on window.wirehud")
      let removed = false
      let remove: (() => void) | undefined
      void inspector.load().then(([loaded]) => {
        if (!removed) remove = loaded?.addWorld(world, traits)
      })
      return registered(() => {
        removed = true
        remove?.()
      })
    },
    expose: (name, read) => registered(gameState.expose(name, read)),
    snapshots: (snapshots) => registered(gameState.useSnapshots(snapshots)),
    composer: (composer) => registered(watchComposer(composer, frames)),
    loading: (manager) => registered(streaming.addManager(manager)),
    streamer: (source) => registered(streaming.addStreamer(source)),
    audio: (source, output) => registered(audio.add(source, output)),
    begin: (name) => profiler.begin(String(name)),
    end: () => profiler.end(),
    scope(name, work) {
      const token = profiler.open(String(name), Kind.game)
      try {
        return work()
      } finally {
        profiler.close(token)
      }
    },
    pass(name, work) {
      frames.openSpan(String(name), false, -1)
      try {
        return work()
      } finally {
        frames.closeSpan()
      }
    },
    panel: (name, build, options) => registered(panels.add(name, build, options)),
    verb: (definition) => registered(prompt.verbs.add(definition)),
    variable(definition) {
      const { variable, undo } = variables.add(definition as VariableDefinition)
      return {
        get value() {
          return variable.value as never
        },
        set value(value) {
          variable.set(value)
        },
        reset: () => variable.reset(),
        dispose: registered(undo),
      }
    },
    script: (name, text) => registered(prompt.scripts.add(name, text)),
    font(url, characters) {
      const added = import('./paint/font/load-font.ts')
        .then(({ loadFont }) => loadFont(url, characters))
        .then((outlines) => registered(composition.sheet.addFont(outlines)))
      readiness.waitFor(added)
      return added
    },
    notice: (id, text, level) => notices.set(String(id), String(text), level),
    async run(line) {
      if (disposed) return refusal()
      return new Promise((resolve, reject) => {
        unanswered.add(resolve)
        void runAndPaint(line)
          .then(resolve, reject)
          .then(() => unanswered.delete(resolve))
      })
    },
    async click(widget, value) {
      const { ok, text } = await hud.run(
        `click ${quoteWord(String(widget))}${value === undefined ? '' : ` ${quoteWord(String(value))}`}`,
      )
      if (!ok) throw new Error(text)
    },
    read(name) {
      const rows = composition.runner.read(panels.get(name))
      const old = history.asleep && FRAME_PANELS.includes(name.toLowerCase())
      overlay.stayAwake()
      return old ? [...rows, ASLEEP] : rows
    },
    async capture(options = {}) {
      checkCapture(options)
      await readiness.ready
      const panel = options.panel === undefined ? undefined : panels.get(options.panel).name
      return painter.capture({ only: options.only, panel }).catch((error: unknown) => {
        throw overlay.failure ? new Error(overlay.failure) : error
      })
    },
    waitFor(promise) {
      time.gameWaits()
      readiness.waitFor(promise)
    },
    render() {
      if (manual) frames.endFrame()
      else
        notices.set('wirehud.manual', 'hud.render() does nothing without attach(renderer, { manual: true })', 'error')
    },
    dispose() {
      if (disposed) return
      disposed = true
      for (const undo of undos) undo()
      overlay.dispose()
      onDispose()
    },
  }
  return Object.defineProperty(hud, READS_PREFIX, { value: true })
}
