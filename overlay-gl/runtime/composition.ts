import type { Prompt } from '../../console/prompt.ts'
import type { TickShapes } from '../../engine/devtools/overlay-link.ts'
import type { PanelSwitches } from '../../console/panel-switches.ts'
import { plural } from '../../engine/base/text.ts'
import type { Notices } from '../../engine/log/notices.ts'
import { Lifetime } from '../../engine/draw/channel.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import { DEPTH_SHIFT } from '../../engine/draw/shape-buffer.ts'
import type { ShapeLayer } from '../../engine/draw/shape-layer.ts'
import type { SceneDepth } from '../backends/webgl/depth-copy.ts'
import type { View } from '../paint/view.ts'
import type { DrawList } from '../backends/webgl/pass/final-pass.ts'
import { GlyphSheet } from '../paint/font/glyph-sheet.ts'
import { ConsoleView } from '../ui/console-view.ts'
import { FreeSpace } from '../ui/free-space.ts'
import { Interaction, type InteractionEvents } from '../ui/interaction.ts'
import { paintLabels } from '../ui/label-view.ts'
import { paintNotices } from '../ui/notice-view.ts'
import { PanelLayout } from '../ui/panels/panel-layout.ts'
import type { Panel, PanelRegistry } from '../ui/panels/panel-registry.ts'
import { PanelRunner } from '../ui/panels/panel-runner.ts'
import { Surface } from '../ui/surface.ts'
import { paintTooltip } from '../ui/widgets/tooltip.ts'

export interface Sources {
  readonly store: DrawStore
  readonly switches: PanelSwitches
  readonly panels: PanelRegistry
  readonly notices: Notices
  readonly prompt: Prompt
  /** Anything may have changed. */
  changed(): void
}

/** Gathers one paint: shapes at the back, then labels, notices and panels, and the console in front. */
export class Composition implements DrawList {
  readonly layers: ShapeLayer[] = []
  layerCount = 0
  view: View | null = null
  depth: SceneDepth | null = null
  /** Whether this paint has shapes that the scene may hide. */
  needsDepth = false
  pixelRatio = 1
  /** Leaves the open console out, for a screenshot. */
  hideConsole = false
  /** While set, this panel is all that is painted. */
  solo: Panel | null = null
  /** The shapes of a past tick, which stand in for the last tick's: while it is scrubbed, and from a rewind to the next tick. */
  scrubbedShapes: TickShapes | null = null
  rewoundShapes: TickShapes | null = null
  /** Draws what belongs to no panel, before the panels run. */
  drawExtras: (() => void) | null = null

  readonly sheet = new GlyphSheet()
  readonly surface = new Surface(this.sheet)
  readonly quads = this.surface.quads
  readonly interaction: Interaction
  readonly runner: PanelRunner
  readonly layout: PanelLayout
  readonly console: ConsoleView
  readonly #sources: Sources
  readonly #space = new FreeSpace()
  readonly #touch = matchMedia('(pointer: coarse)').matches
  #composing = false
  #labelsDropped = 0

  constructor(sources: Sources, events: InteractionEvents, golden: boolean) {
    const { store, panels, switches, prompt } = (this.#sources = sources)
    this.interaction = new Interaction(this.surface, events)
    this.runner = new PanelRunner(this.surface, this.interaction, store, golden)
    this.layout = new PanelLayout(this.runner, {
      fold: ({ name }, folded) => panels.arrange(name, { folded }),
      move: ({ name }, corner) => panels.arrange(name, { corner }),
      close: ({ name }) => switches.show(name, false),
    })
    this.console = new ConsoleView(this.surface, prompt, this.interaction, golden)
  }

  get empty(): boolean {
    return this.layerCount === 0 && this.quads.count === 0
  }

  /** Adds a layer that a panel keeps itself to the paint under way. */
  readonly show = (layer: ShapeLayer): void => {
    if (!this.#composing || layer.count === 0) return
    this.layers[this.layerCount++] = layer
    for (let i = 0; i < layer.buffers.length; i++) this.needsDepth ||= layer.buffers[i].styles >> DEPTH_SHIFT > 0
  }

  /** `steady` says that nothing is known to have changed since the last paint but the game's frame. */
  compose(width: number, height: number, scale: number, steady: boolean): void {
    const { surface, interaction, runner } = this
    const resized =
      width !== surface.width || height !== surface.height || scale * this.pixelRatio !== surface.metrics.scale
    runner.cursor.steady = steady && !resized
    interaction.settle()
    const { prompt, switches } = this.#sources
    this.layerCount = 0
    this.needsDepth = false
    surface.begin(width, height, scale * this.pixelRatio, this.#touch)
    if (this.solo) {
      this.#space.begin(surface.metrics.padding, height - surface.metrics.padding)
      this.#sources.store.open(Lifetime.scratch)
      this.layout.paint(
        [{ ...this.solo, folded: false, switch: { ...this.solo.switch, on: true } }],
        this.#space,
        this.pixelRatio,
      )
      return this.#sources.store.close()
    }
    const consoleShown = prompt.open && !this.hideConsole
    const bottom = consoleShown ? this.console.measure() : height
    if (switches.enabled) {
      this.#composing = true
      this.#space.begin(surface.metrics.padding, bottom - surface.metrics.padding)
      this.#composeOverlays()
      this.#composing = false
    }
    if (consoleShown) this.console.paint(bottom)
    if (interaction.editing && !surface.hits.has(interaction.editing.line))
      queueMicrotask(() => interaction.endEdit(true))
    if (Number.isNaN(interaction.x)) return
    this.layout.paintDrag()
    paintTooltip(surface, interaction)
  }

  #composeOverlays(): void {
    const { store, notices, panels } = this.#sources
    const { surface, layout, quads } = this
    store.reportDrops()
    notices.keep('wirehud.dropped', store.dropReport, 'error')
    notices.keep('wirehud.draw', store.problem, 'error')
    notices.keep(
      'wirehud.labels',
      this.#labelsDropped ? `${plural(this.#labelsDropped, 'label')} dropped: too much text` : '',
      'error',
    )
    notices.keep('wirehud.panels', layout.leftOut ? `no room for ${plural(layout.leftOut, 'panel')}` : '', 'warning')
    paintNotices(surface, notices.list, this.#space)
    store.open(Lifetime.scratch)
    this.drawExtras?.()
    layout.paint(panels.list, this.#space, this.pixelRatio)
    store.close()
    // What a widget changed may show in a panel that ran before it, or in the game's own picture.
    if (layout.acted) queueMicrotask(() => this.#sources.changed())

    // Panels can draw labels too, so labels are laid out last, and then moved behind the panels.
    const panelQuads = quads.count
    this.#labelsDropped = 0
    const past = this.scrubbedShapes ?? this.rewoundShapes
    for (let i = 0; !store.empty && i < store.channels.length; i++) {
      const { on, layers } = store.channels[i]
      for (let n = past ? Lifetime.frame : 0; on && n < layers.length; n++) this.#showWithLabels(layers[n])
    }
    if (past) for (const { channel, layer } of past.layers) if (store.channel(channel)?.on) this.#showWithLabels(layer)
    quads.moveToEnd(panelQuads)
  }

  #showWithLabels(layer: ShapeLayer): void {
    this.show(layer)
    this.#labelsDropped += paintLabels(this.surface, layer.labels, this.view, this.pixelRatio)
  }
}
