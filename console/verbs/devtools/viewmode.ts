import type { Registry } from '../../registry.ts'
import { VIEW_MODES, type ViewMode } from '../../view-modes.ts'
import { orSelected, ROW } from './row-argument.ts'

export const MODE_MEANINGS: Record<ViewMode, string> = {
  lit: "the game's own picture",
  wireframe: 'the edges of every triangle, hidden ones too',
  unlit: 'colours and textures, with no light, fog or effects',
  normals: 'normals in world space: +x is red, +y green, +z blue',
  uv: '8 by 8 squares from 0 to 1: u adds red, v adds green',
  overdraw: 'how many surfaces lie on each pixel, hidden ones too',
  draws: 'a colour for each draw call',
}

export interface ViewModeControl {
  readonly mode: ViewMode
  /** What the picture leaves out, or ''. */
  readonly shortfall: string
  /** Resolves when it shows. If it cannot, it rejects and changes nothing. */
  show(mode: ViewMode): Promise<void>
}

export interface SoloControl {
  /** The row that is shown alone. */
  readonly row: { readonly id: string; readonly label: string } | null
  /** Resolves when it shows. If it cannot, it rejects and changes nothing. */
  show(row: string): Promise<void>
  end(): void
}

/** `chosen` is called when the verb has set a mode. */
export function addViewModeVerb(registry: Registry, control: ViewModeControl, chosen: (mode: ViewMode) => void): void {
  registry.add({
    name: 'viewmode',
    help: 'Show the scene as wireframe, unlit, normals, uv, overdraw or draws. lit is the way back',
    args: { mode: { type: 'enum', values: VIEW_MODES, optional: true } },
    run: async ({ mode: wanted }) => {
      if (wanted) {
        await control.show(wanted)
        chosen(control.mode)
      }
      const { mode, shortfall } = control
      const lines = [`view mode ${mode}: ${MODE_MEANINGS[mode]}`]
      if (shortfall) lines.push(shortfall)
      if (!wanted) lines.push(`The modes are ${VIEW_MODES.join(', ')}.`)
      return { text: lines.join('\n'), data: { mode } }
    },
  })
}

export function addSoloVerbs(registry: Registry, control: SoloControl, selected: () => string | null): void {
  const end = (): unknown => {
    const { row } = control
    control.end()
    return { text: row ? `${row.label} is no longer shown alone` : 'no row is shown alone', data: { row: null } }
  }
  registry.add({
    name: 'solo',
    help: 'Show only a row and its descendants',
    args: {
      row: { ...ROW, optional: true, help: 'by default, the selected row. If that is alone already, the solo ends' },
    },
    run: async ({ row }) => {
      if (row === undefined && control.row && (selected() ?? control.row.id) === control.row.id) return end()
      await control.show(orSelected(row))
      if (!control.row) return end()
      const { id, label } = control.row
      return { text: `showing only ${label}. To see everything, type: solo off`, data: { row: id } }
    },
  })
  registry.add({ name: 'solo off', help: 'Show everything again', run: end })
}
