import type { Editor } from '../../../../console/editor/editor.ts'
import type { Interaction } from '../../../ui/interaction.ts'
import type { Panel } from '../../../ui/panels/panel-registry.ts'
import type { Surface } from '../../../ui/surface.ts'

/** What each part of the editor's view is given. */
export interface ViewContext {
  readonly editor: Editor
  readonly surface: Surface
  readonly interaction: Interaction
  readonly panel: Panel
  readonly golden: boolean
  hasKeys(): boolean
  /** What an IME has not yet committed. */
  composing(): string
  takeKeys(): void
  /** Asks for another paint after the one under way. */
  paintAgain(): void
  fold(): void
  close(): void
}
