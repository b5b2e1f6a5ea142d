import type { Variable, VariableDefinition, VariableType, VariableValue } from '../console/variable.ts'
import type { ArgumentSpecs, Reply, VerbDefinition } from '../console/verb.ts'
import type { KootaWorld } from '../engine/scene-subject/koota-world.ts'
import type { Notice, NoticeLevel } from '../engine/log/notices.ts'
import type { LoadSource, Streamer } from '../engine/profiling/streaming.ts'
import type { Pen } from '../engine/draw/pen.ts'
import type { RapierWorld } from '../engine/physics/rapier/rapier-world.ts'
import type { GameClock } from '../engine/time/game-clock.ts'
import type { CaptureOptions } from './paint/captures.ts'
import type { AudioSource } from './features/audio/audio-watcher.ts'
import type { Composer } from './frame/composer-watcher.ts'
import type { ViewChoice } from './frame/view-picker.ts'
import type { PanelOptions } from './ui/panels/panel-registry.ts'
import type { PanelUi } from './ui/panels/panel-ui.ts'

export interface AttachOptions extends ViewChoice {
  /** Overlays to switch at the start, as in `?overlays`: `['gpu', '-stats']`. The URL has the last word. */
  overlays?: string | readonly string[]
  /** Paints only when the game calls `hud.render()`. */
  manual?: boolean
  /** What opens the console: values of `KeyboardEvent.code` or `.key`, or false for no key. */
  toggleKey?: string | readonly string[] | false
  /** How many fingers open the console with a tap, or false. The default is 3, or false if `toggleKey` is. */
  toggleTouch?: number | false
  /** False keeps nothing over a reload. A name keeps this game's settings apart from others on the same origin. */
  storage?: boolean | string
  /** False ignores the page's URL, and a string is read in its place. */
  flags?: boolean | string
  /** The size of panels and text, from 0.5 to 4. */
  scale?: number
  /** Ticks a second, up to 1,000. The default is 60. */
  tickRate?: number
  /** False leaves the page's `console` unwrapped, so that the browser shows each line's true origin. */
  log?: boolean
  /** Has `pause`, `step` and `speed` act on the page's frames, timers and clocks, for a game that does not use `hud.clock`. */
  pageTime?: boolean
  /** For a game that draws on demand: asks it for a frame. */
  invalidate?: () => void
}

/** One overlay on one renderer. Every registration returns its undo. */
export interface Hud {
  /** This overlay's pen. For the first overlay on a page it is the shared `draw`. */
  readonly draw: Pen
  readonly clock: GameClock
  /** Resolves when the game has drawn, every wait has settled, and the URL's steps are run and painted. */
  readonly ready: Promise<void>
  /** For a game that polls its input: whether the pointer is on a panel or the console, or drags something there. */
  readonly wantsPointer: boolean
  /** Whether the console is open, or a field is being typed in. */
  readonly wantsKeyboard: boolean
  /** The notices that stand now. The ids of the overlay's own begin with `wirehud.`. */
  readonly notices: readonly Notice[]

  physics(world: RapierWorld): () => void
  /** Puts a game's own koota world into the tree and the inspector. `traits` names its traits: `{ Position, Health }`. */
  world(world: KootaWorld, traits?: Readonly<Record<string, unknown>>): () => void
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
