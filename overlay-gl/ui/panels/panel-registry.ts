import type { Storage } from '../../../engine/base/storage.ts'
import { StoredMap } from '../../../engine/base/stored-map.ts'
import { checkName } from '../../../console/verb.ts'
import { unknownOverlay } from '../../../console/verbs/overlays.ts'
import type { PanelSwitch, PanelSwitches } from '../../../console/panel-switches.ts'
import { quote } from '../../../engine/base/text.ts'
import type { FreeSpace } from '../free-space.ts'
import type { Box } from '../hit-map.ts'
import type { PanelUi } from './panel-ui.ts'
import { PanelMemory } from '../row-cursor.ts'
import { theme } from '../theme.ts'

export const CORNERS = ['top-left', 'top-right', 'bottom-left', 'bottom-right'] as const
export type Corner = (typeof CORNERS)[number]

export interface PanelOptions {
  /** Starts switched on. By default a panel waits for `overlay <name>` or `?overlays=<name>`. */
  on?: boolean
  /** The default is the top left. */
  corner?: Corner
  /** The inner width in characters, from 12 to 200. The default is 34. */
  width?: number
  /** Its line in the list that `overlays` prints. */
  help?: string
}

export interface Panel {
  readonly name: string
  readonly build: (ui: PanelUi) => void
  readonly cells: number
  readonly switch: PanelSwitch
  readonly memory: PanelMemory
  corner: Corner
  /** Folded to its title by choice, and not for want of room. */
  folded: boolean
  /** For a menu: where it lies over the others, in CSS pixels. With null it stacks as they do. */
  place?: () => { x: number; y: number } | null
  /** For a panel that paints itself and claims its own space. It says where in `box`, and `build` only gives its text. */
  paint?: (space: FreeSpace, box: Box) => void
}

/** What a person chose for one panel. */
interface Arrangement {
  on?: boolean
  corner?: Corner
  folded?: boolean
}

function isArrangement(value: unknown): value is Arrangement {
  if (typeof value !== 'object' || value === null) return false
  const { on = false, folded = false, corner = CORNERS[0] } = value as Arrangement
  return typeof on === 'boolean' && typeof folded === 'boolean' && CORNERS.includes(corner)
}

/** The panels, in the order they were registered, which is the order they stack in. */
export class PanelRegistry {
  list: readonly Panel[] = []
  readonly #switches: PanelSwitches
  readonly #arranged: StoredMap<Arrangement>
  /** Panels that a later one of the same name stands in for, oldest first. */
  #replaced: Panel[] = []

  constructor(switches: PanelSwitches, storage: Storage) {
    this.#switches = switches
    this.#arranged = new StoredMap(storage, 'panels', isArrangement)
  }

  /** Switches the panels as they were left before the reload. */
  restore(): void {
    for (const [name, { on }] of this.#arranged.entries) if (on !== undefined) this.#switches.restore(name, on)
  }

  /** Moves or folds a panel, and remembers that, or its switch. */
  arrange(name: string, change: Arrangement): void {
    this.#arranged.assign(name.toLowerCase(), change)
    const panel = this.find(name)
    if (!panel) return
    panel.corner = change.corner ?? panel.corner
    panel.folded = change.folded ?? panel.folded
  }

  /** A panel of a name in use takes the other's place until it is undone, as a hot reload needs. */
  add(name: string, build: Panel['build'], options: PanelOptions = {}): () => void {
    const { corner = 'top-left', width = theme.panelCells, help = '', on = false } = options
    checkName('a panel', name)
    if (name.toLowerCase() === 'none') throw new Error('"none" cannot name a panel: ?overlays=none hides everything')
    if (typeof build !== 'function') throw new Error(`panel "${name}" needs a function: hud.panel(name, (ui) => { … })`)
    if (!CORNERS.includes(corner)) throw new Error(`corner takes one of ${CORNERS.join(', ')}, got ${quote(corner)}`)
    if (!(width >= 12 && width <= 200)) throw new Error(`width takes 12 to 200 characters, got ${quote(width)}`)

    const old = this.find(name)
    const toggle = old?.switch ?? this.#switches.add(name, help, on)
    const chosen = this.#arranged.entries.get(name.toLowerCase())
    const panel: Panel = {
      name,
      build,
      cells: Math.round(width),
      switch: toggle,
      memory: new PanelMemory(),
      corner: chosen?.corner ?? corner,
      folded: chosen?.folded ?? false,
    }
    if (old) this.#replaced.push(old)
    this.list = old ? this.list.map((other) => (other === old ? panel : other)) : [...this.list, panel]
    return () => this.#remove(panel)
  }

  find(name: string): Panel | undefined {
    const toggle = this.#switches.get(name)
    return this.list.find((panel) => panel.switch === toggle)
  }

  get(name: string): Panel {
    const panel = this.find(String(name))
    if (!panel) throw new Error(unknownOverlay(this.#switches, String(name)))
    return panel
  }

  #remove(panel: Panel): void {
    const earlier = this.list.includes(panel) && this.#replaced.findLast((old) => old.switch === panel.switch)
    this.#replaced = this.#replaced.filter((old) => old !== panel && old !== earlier)
    if (earlier === false) return
    this.list = this.list.flatMap((other) => (other === panel ? (earlier ?? []) : other))
    if (!earlier) this.#switches.remove(panel.name)
  }
}
