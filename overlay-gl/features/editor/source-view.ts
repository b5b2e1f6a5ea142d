import type { SourcePlace } from '../../../engine/debugger/plugin-link.ts'

/** What other features use of the editor. */
export interface SourceView {
  /** Opens the editor on a file, and scrolls to a line. It rejects if the file cannot be read. */
  show(place: Pick<SourcePlace, 'file'> & Partial<SourcePlace>): Promise<void>
  /** The same for a line of the text on disk, which after a broken edit is not the text that runs. */
  showSaved(place: SourcePlace): Promise<unknown>
}
