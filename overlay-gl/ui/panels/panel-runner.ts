import { errorText } from '../../../engine/base/text.ts'
import { Lifetime } from '../../../engine/draw/channel.ts'
import type { DrawStore } from '../../../engine/draw/draw-store.ts'
import { realNow } from '../../../engine/time/real-time.ts'
import type { Interaction } from '../interaction.ts'
import type { Panel } from './panel-registry.ts'
import { PanelUi } from './panel-ui.ts'
import { RowCursor } from '../row-cursor.ts'
import { textRow } from '../rows.ts'
import type { Surface } from '../surface.ts'
import { theme } from '../theme.ts'
import type { Widget } from '../widget.ts'

/** Twice a second is as fast as digits can be read. */
const REFRESH_MS = 500

/** Runs panels' functions, says when their figures are due, and shows what they throw. */
export class PanelRunner {
  readonly cursor: RowCursor
  /** True while a panel's function runs. */
  running = false
  readonly #ui: PanelUi
  readonly #store: DrawStore
  #nowMs = 0
  #changedMs = 0
  /** Whether a panel has already refreshed in this paint. Others then wait, to spread the cost over several paints. */
  #turnTaken = false

  constructor(surface: Surface, interaction: Interaction, store: DrawStore, masked: boolean) {
    this.#store = store
    this.cursor = new RowCursor(surface, interaction, masked)
    this.#ui = new PanelUi(this.cursor)
  }

  /** Has every panel refresh when it next runs. */
  refreshAll(): void {
    this.#changedMs = realNow()
  }

  beginPaint(): void {
    this.#nowMs = realNow()
    this.#turnTaken = false
    this.cursor.interaction.focus.stopCount = 0
  }

  /** A panel's rows as text, its title first. Nothing is painted, and the shapes that it draws are dropped. */
  read(panel: Panel, takesInput = false): string[] {
    if (this.running) throw new Error('hud.read cannot be called from inside a panel')
    const { cursor } = this
    const store = this.#store
    const { lifetime } = store
    const rows: string[] = []
    cursor.transcript = rows
    cursor.takesInput = takesInput
    cursor.begin(panel.memory, 0, 1, panel.cells, -Infinity)
    store.open(Lifetime.scratch)
    this.run(panel)
    store.open(Lifetime.scratch)
    store.lifetime = lifetime
    cursor.transcript = null
    cursor.takesInput = true
    return [`${panel.name} ${cursor.status}`.trim(), ...rows]
  }

  /** Runs a widget's panel until the widget has taken its inputs. If it is no longer there, they are dropped. */
  deliver(widget: Widget, panels: readonly Panel[]): void {
    const panel = panels.find(({ memory }) => memory.widgets === widget.root)
    for (let n = widget.inputs.length; panel && !this.running && n > 0; n--) this.read(panel, true)
    widget.inputs.length = 0
  }

  /** Call after the cursor's `begin`. */
  run(panel: Panel): void {
    const { cursor } = this
    const { quads, hits } = cursor.surface
    const { memory } = panel
    const { y } = cursor
    const quadCount = quads.count
    const hitCount = hits.count
    cursor.refresh = cursor.masked || cursor.transcript !== null || this.#due(panel)
    this.running = true
    try {
      const result: unknown = panel.build(this.#ui)
      if (result instanceof Promise) {
        result.catch(() => {})
        throw new Error('a panel runs inside a frame, so its function cannot be async')
      }
      if (cursor.acted) memory.clickError = ''
      else if (memory.clickError) textRow(cursor, memory.clickError, theme.error)
    } catch (error) {
      quads.count = quadCount
      hits.count = hitCount
      cursor.y = y
      cursor.status = 'threw'
      if (cursor.transcript) cursor.transcript.length = 0
      if (cursor.acted) memory.clickError = errorText(error)
      textRow(cursor, errorText(error), theme.error)
    } finally {
      this.running = false
    }
  }

  #due({ memory }: Panel): boolean {
    const ageMs = this.#nowMs - memory.refreshedMs
    if (memory.refreshedMs > this.#changedMs && ageMs < (this.#turnTaken ? 1.5 : 1) * REFRESH_MS) return false
    memory.refreshedMs = this.#nowMs
    this.#turnTaken = true
    return true
  }
}
