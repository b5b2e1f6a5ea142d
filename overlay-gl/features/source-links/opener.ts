import { errorText } from '../../../engine/base/text.ts'
import type { SourcePlace, Sources } from '../../../engine/debugger/plugin-link.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import { placeText } from '../../../engine/places/places.ts'
import type { SourceView } from '../editor/source-view.ts'

const NOTICE = 'wirehud.links'
const HERE = 'Click opens it here.\nCtrl-, Cmd- or Alt-click opens your editor.'
const OUTSIDE = 'Click opens your editor.\nCtrl-, Cmd- or Alt-click opens it here.'

/** Opens a clicked place in the canvas or in the user's own editor. */
export class Opener {
  /** Whether a plain click goes to the user's own editor. */
  outside = false
  readonly #editor: SourceView
  readonly #sources: Sources
  readonly #notices: Notices

  constructor(editor: SourceView, sources: Sources, notices: Notices) {
    this.#editor = editor
    this.#sources = sources
    this.#notices = notices
  }

  get hint(): string {
    return this.outside ? OUTSIDE : HERE
  }

  /** Never rejects. A failure shows as a notice until the next click on a link. */
  async open(place: SourcePlace, modified: boolean): Promise<void> {
    this.#notices.clear(NOTICE)
    try {
      if (modified === this.outside) await this.#editor.showSaved(place)
      else await this.#sources.openOutside(place)
    } catch (error) {
      this.#notices.set(NOTICE, `${placeText(place)} did not open: ${errorText(error)}`, 'error')
    }
  }
}
