import type { Prompt } from '../console/prompt.ts'
import type { OverlaySwitches } from '../engine/devtools/overlay-switches.ts'
import { plural } from '../engine/diagnostics/describe.ts'
import type { Notices } from '../engine/diagnostics/notices.ts'
import { Lifetime } from '../engine/draw/channel.ts'
import type { DrawStore } from '../engine/draw/draw-store.ts'
import type { ShapeLayer } from '../engine/draw/shape-layer.ts'
import type { View } from './host/view.ts'
import type { DrawList } from './pass/final-pass.ts'
import { ConsoleView } from './ui/console-view.ts'
import { FreeSpace } from './ui/free-space.ts'
import { paintLabels } from './ui/label-view.ts'
import { paintNotices } from './ui/notice-view.ts'
import { PanelLayout } from './ui/panel-layout.ts'
import type { PanelRegistry } from './ui/panel-registry.ts'
import { Surface } from './ui/surface.ts'

export interface Sources {
  readonly store: DrawStore
  readonly switches: OverlaySwitches
  readonly panels: PanelRegistry
  readonly notices: Notices
  readonly prompt: Prompt
}

/** Gathers one paint: shapes at the back, then labels, notices and panels, and the console in front. */
export class Composition implements DrawList {
  readonly layers: ShapeLayer[] = []
  layerCount = 0
  view: View | null = null
  pixelRatio = 1
  /** Leaves the open console out, for a screenshot. */
  hideConsole = false

  readonly surface = new Surface()
  readonly quads = this.surface.quads
  readonly layout: PanelLayout
  readonly console: ConsoleView
  readonly #sources: Sources
  readonly #space = new FreeSpace()
  #composing = false
  #labelsDropped = 0

  constructor(sources: Sources, golden: boolean) {
    this.#sources = sources
    this.layout = new PanelLayout(this.surface, golden)
    this.console = new ConsoleView(this.surface, sources.prompt, golden)
  }

  get empty(): boolean {
    return this.layerCount === 0 && this.quads.count === 0
  }

  /** Adds a layer that a panel keeps itself to the paint under way. */
  readonly show = (layer: ShapeLayer): void => {
    if (this.#composing && layer.count > 0) this.layers[this.layerCount++] = layer
  }

  compose(width: number, height: number, scale: number): void {
    const { surface } = this
    const { prompt, switches } = this.#sources
    this.layerCount = 0
    surface.begin(width, height, scale * this.pixelRatio)
    const consoleShown = prompt.open && !this.hideConsole
    const bottom = consoleShown ? this.console.measure() : height
    if (switches.enabled) {
      this.#composing = true
      this.#space.begin(surface.metrics.padding, bottom - surface.metrics.padding)
      this.#composeOverlays()
      this.#composing = false
    }
    if (consoleShown) this.console.paint(bottom)
  }

  read(name: string): string[] {
    const { store, panels } = this.#sources
    if (this.layout.running) throw new Error('hud.read cannot be called from inside a panel')
    const { lifetime } = store
    store.open(Lifetime.scratch)
    try {
      return this.layout.read(panels.get(name))
    } finally {
      store.open(Lifetime.scratch)
      store.lifetime = lifetime
    }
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
    layout.paint(panels.list, this.#space)
    store.close()

    // Panels can draw labels too, so labels are laid out last, and then moved behind the panels.
    const panelQuads = quads.count
    this.#labelsDropped = 0
    for (let i = 0; i < store.channels.length; i++) {
      const { on, layers } = store.channels[i]
      for (let n = 0; on && n < layers.length; n++) {
        this.show(layers[n])
        this.#labelsDropped += paintLabels(surface, layers[n].labels, this.view, this.pixelRatio)
      }
    }
    quads.moveToEnd(panelQuads)
  }
}
