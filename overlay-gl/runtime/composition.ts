import type { Prompt } from '../../console/prompt.ts'
import type { TickShapes } from '../../engine/devtools/overlay-link.ts'
import type { PanelSwitches } from '../../console/panel-switches.ts'
import { plural } from '../../engine/base/text.ts'
import type { Notices } from '../../engine/log/notices.ts'
import { Lifetime } from '../../engine/draw/channel.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import type { ShapeLayer } from '../../engine/draw/shape-layer.ts'
import type { View } from '../paint/view.ts'
import type { CaptureOptions, Crop } from '../paint/captures.ts'
import type { PaintSetting, Picture } from '../paint/painter.ts'
import { GlyphSheet } from '../paint/glyph-sheet.ts'
import type { ConsoleRoom, ConsoleView } from '../ui/console-view.ts'
import { FreeSpace } from '../ui/free-space.ts'
import { Interaction, type InteractionEvents } from '../ui/interaction.ts'
import { paintLabels } from '../ui/label-view.ts'
import { NoticeView } from '../ui/notice-view.ts'
import { PanelLayout } from '../ui/panels/panel-layout.ts'
import type { Panel, PanelRegistry } from '../ui/panels/panel-registry.ts'
import { PanelRunner } from '../ui/panels/panel-runner.ts'
import { Surface } from '../ui/surface.ts'
import { paintTooltip } from '../ui/widgets/tooltip.ts'

export interface Sources {
  readonly shapes: DrawStore
  readonly switches: PanelSwitches
  readonly panels: PanelRegistry
  readonly notices: Notices
  readonly prompt: Prompt
  /** Draws the shapes that belong to no panel. */
  readonly drawShapes: () => void
  /** Anything may have changed. */
  changed(): void
}

/** Gathers one paint: shapes at the back, then labels, notices and panels, and the console in front. */
export class Composition implements Picture {
  readonly layers: ShapeLayer[] = []
  layerCount = 0
  view: View | null = null
  hasDepth = false
  /** Whether this paint has shapes that the scene may hide. */
  needsDepth = false
  pixelRatio = 1
  /** Leaves the open console out, for a screenshot. */
  hideConsole = false
  /** The size of panels and text. */
  scale = 1
  /** Runs work that draws parts of the scene. The timeline has it see the frame that is shown. */
  withShownScene = (work: () => void): void => work()

  readonly sheet = new GlyphSheet()
  readonly surface = new Surface(this.sheet)
  readonly quads = this.surface.quads
  readonly interaction: Interaction
  readonly runner: PanelRunner
  readonly layout: PanelLayout
  /** Its code loads when the console first opens. Until then, keys go to the prompt unseen. */
  console: ConsoleView | null = null
  readonly consoleRoom: ConsoleRoom = { pageRows: 1, covered: 0 }
  readonly #sources: Sources
  readonly #notices = new NoticeView(this.surface)
  readonly #space = new FreeSpace()
  readonly #touch = matchMedia('(pointer: coarse)').matches
  #scrubbedShapes: TickShapes | null = null
  #rewoundShapes: TickShapes | null = null
  #shownScale = 1
  #composing = false
  #labelsDropped = 0

  constructor(sources: Sources, events: Omit<InteractionEvents, 'deliver'>, golden: boolean) {
    const { shapes, panels, switches } = sources
    this.#sources = sources
    this.interaction = new Interaction(this.surface, {
      ...events,
      deliver: (widget) => {
        this.runner.deliver(widget, panels.list)
        sources.changed()
      },
    })
    this.runner = new PanelRunner(this.surface, this.interaction, shapes, golden)
    this.layout = new PanelLayout(this.runner, {
      fold: ({ name }, folded) => panels.arrange(name, { folded }),
      move: ({ name }, corner) => panels.arrange(name, { corner }),
      close: ({ name }) => switches.show(name, false),
    })
  }

  get empty(): boolean {
    return this.layerCount === 0 && this.quads.count === 0
  }

  get panelBox(): Crop {
    return this.layout.lastBox
  }

  /** Shows a past tick's shapes in place of the last tick's, while the timeline is scrubbed. */
  showScrubbedShapes(shapes: TickShapes | null): void {
    this.#scrubbedShapes = shapes
  }

  /** The same from a rewind until the next tick. */
  showRewoundShapes(shapes: TickShapes | null): void {
    this.#rewoundShapes = shapes
  }

  /** Adds a layer that a panel keeps itself to the paint under way. */
  readonly show = (layer: ShapeLayer): void => {
    if (!this.#composing || layer.count === 0) return
    this.layers[this.layerCount] = layer
    this.layerCount++
    for (let i = 0; i < layer.buffers.length; i++) this.needsDepth ||= layer.buffers[i].needsDepth
  }

  compose(setting: PaintSetting, part?: CaptureOptions): void {
    this.#begin(setting)
    if (part?.panel) this.#composeAlone(this.#sources.panels.find(part.panel))
    else this.#composeAll()
    if (part?.only === 'game') this.layerCount = 0
    if (part?.only === 'game' || part?.only === 'world') this.quads.count = 0
  }

  #begin({ width, height, pixelRatio, view, hasDepth, steady }: PaintSetting): void {
    const { surface, interaction } = this
    // A scale that changed during a drag would move the slider that sets it away from the pointer.
    if (!interaction.dragging) this.#shownScale = this.scale
    const scale = this.#shownScale * pixelRatio
    const resized = width !== surface.width || height !== surface.height || scale !== surface.metrics.scale
    this.runner.cursor.steady = steady && !resized
    interaction.settle()
    this.view = view
    this.hasDepth = hasDepth
    this.pixelRatio = pixelRatio
    this.layerCount = 0
    this.needsDepth = false
    surface.begin(width, height, scale, this.#touch)
  }

  #composeAlone(panel: Panel | undefined): void {
    if (!panel) return
    const { metrics, height } = this.surface
    const { shapes } = this.#sources
    this.#space.begin(metrics.padding, height - metrics.padding)
    shapes.open(Lifetime.scratch)
    this.layout.paint(
      [{ ...panel, folded: false, switch: { ...panel.switch, on: true } }],
      this.#space,
      this.pixelRatio,
    )
    shapes.close()
  }

  #composeAll(): void {
    const { surface, interaction } = this
    const { prompt, switches } = this.#sources
    const shownConsole = prompt.open && !this.hideConsole ? this.console : null
    const bottom = shownConsole?.measure() ?? surface.height
    if (switches.enabled) {
      this.#composing = true
      this.#space.begin(surface.metrics.padding, bottom - surface.metrics.padding)
      this.#composeShown(bottom)
      this.#composing = false
    }
    interaction.focus.paint(surface)
    shownConsole?.paint(bottom)
    if (Number.isNaN(interaction.x)) return
    this.layout.paintDrag()
    paintTooltip(surface, interaction)
  }

  #composeShown(bottom: number): void {
    const { shapes, notices, panels } = this.#sources
    const { layout, quads } = this
    shapes.reportDrops()
    notices.keep('wirehud.dropped', shapes.dropReport, 'error')
    notices.keep('wirehud.draw', shapes.problem, 'error')
    notices.keep(
      'wirehud.labels',
      this.#labelsDropped ? `${plural(this.#labelsDropped, 'label')} dropped: too much text` : '',
      'error',
    )
    notices.keep('wirehud.panels', layout.leftOut ? `no room for ${plural(layout.leftOut, 'panel')}` : '', 'warning')
    this.#notices.reserve(this.#space)
    shapes.open(Lifetime.scratch)
    this.withShownScene(this.#sources.drawShapes)
    layout.paint(panels.list, this.#space, this.pixelRatio)
    shapes.close()
    // What a widget changed may show in a panel that ran before it, or in the game's own picture.
    if (layout.acted) queueMicrotask(() => this.#sources.changed())

    // Panels can draw labels too, so labels are laid out last, and then moved behind the panels.
    const panelQuads = quads.count
    this.#labelsDropped = 0
    const past = this.#scrubbedShapes ?? this.#rewoundShapes
    const firstLive = past?.wholeFrame ? Lifetime.scratch : Lifetime.frame
    for (let i = 0; (past || !shapes.empty) && i < shapes.channels.length; i++) {
      const { name, on, layers } = shapes.channels[i]
      if (on && past) for (const { channel, layer } of past.layers) if (channel === name) this.#showWithLabels(layer)
      for (let n = past ? firstLive : 0; on && n < layers.length; n++) this.#showWithLabels(layers[n])
    }
    this.#notices.paint(notices.list, bottom)
    quads.moveToEnd(panelQuads)
  }

  #showWithLabels(layer: ShapeLayer): void {
    this.show(layer)
    this.#labelsDropped += paintLabels(this.surface, layer.labels, this.view, this.pixelRatio)
  }
}
