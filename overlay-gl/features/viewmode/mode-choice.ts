import type { Material } from 'three'
import type { ViewModeControl } from '../../../console/verbs/devtools/viewmode.ts'
import type { ViewMode } from '../../../console/view-modes.ts'
import { givenName, plural } from '../../../engine/base/text.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { DebugMode, ViewModes } from '../../backends/view-modes.ts'
import { type LensNeeds, LensSwitch } from './lens-switch.ts'

function leftOut(materials: ReadonlySet<Material>): string {
  const [first] = materials
  if (!first) return ''
  return `this mode cannot draw ${plural(materials.size, 'material')}, such as ${givenName(first) || first.type}`
}

/** The view mode that is on. */
export class ModeChoice implements ViewModeControl {
  shortfall = ''
  readonly #lens: LensSwitch<DebugMode>
  readonly #modes: ViewModes
  readonly #notices: Notices

  constructor(needs: LensNeeds, modes: ViewModes, notices: Notices) {
    this.#modes = modes
    this.#notices = notices
    this.#lens = new LensSwitch(needs, {
      draw: (mode, frame, play) => this.#tell(leftOut(modes.draw(mode, frame, play))),
      switched: () => {
        modes.release()
        this.#tell('')
      },
    })
  }

  get mode(): ViewMode {
    return this.#lens.setting ?? 'lit'
  }

  /** Does not wait to see whether it shows. */
  set(mode: ViewMode): void {
    this.#lens.set(mode === 'lit' ? null : mode)
  }

  async show(mode: ViewMode): Promise<void> {
    if (mode === 'lit') this.set(mode)
    else await this.#lens.show(mode)
  }

  dispose(): void {
    this.#lens.dispose()
    this.#modes.release()
  }

  #tell(shortfall: string): void {
    this.shortfall = shortfall
    this.#notices.keep('wirehud.viewmode', this.mode === 'lit' ? '' : `view mode: ${this.mode}`, 'info')
    this.#notices.keep('wirehud.viewmode.shortfall', shortfall, 'warning')
  }
}
