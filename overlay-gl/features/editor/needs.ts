import type { PanelSwitches } from '../../../console/panel-switches.ts'
import type { Registry } from '../../../console/registry.ts'
import type { Storage } from '../../../engine/base/storage.ts'
import type { CanvasAccess } from '../../input/canvas-access.ts'
import type { Keyboard } from '../../input/keyboard.ts'
import type { Interaction } from '../../ui/interaction.ts'
import type { PanelRegistry } from '../../ui/panels/panel-registry.ts'
import type { Surface } from '../../ui/surface.ts'

export interface EditorNeeds {
  readonly verbs: Registry
  readonly storage: Storage
  readonly switches: PanelSwitches
  readonly panels: PanelRegistry
  readonly surface: Surface
  readonly interaction: Interaction
  readonly keyboard: Keyboard
  readonly access: CanvasAccess
  readonly golden: boolean
  readonly repaint: () => void
  readonly waitFor: (work: Promise<unknown>) => void
}
