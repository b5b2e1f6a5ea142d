import { clip } from '../base/text.ts'

export type NoticeLevel = 'info' | 'warning' | 'error'

export interface Notice {
  readonly id: string
  readonly text: string
  readonly level: NoticeLevel
}

/**
 * Persistent messages about the build or the overlay's state. They belong to no panel, so no panel switch hides them.
 */
export class Notices {
  list: readonly Notice[] = []
  readonly #kept = new Map<string, string>()
  readonly #onChange: () => void

  constructor(onChange: () => void) {
    this.#onChange = onChange
  }

  /** Shows `text`, replacing any notice with this id. The returned function removes it, unless it has been replaced. */
  set(id: string, text: string, level: NoticeLevel = 'warning'): () => void {
    const old = this.list.find((notice) => notice.id === id)
    const notice = { id, text: clip(text, 400), level }
    this.list = old ? this.list.map((other) => (other === old ? notice : other)) : [...this.list, notice]
    if (old?.text !== notice.text || old.level !== level) this.#onChange()
    return () => {
      if (this.list.includes(notice)) this.clear(id)
    }
  }

  /** For a notice that follows some state on every frame: shows `text`, or nothing if it is empty. */
  keep(id: string, text: string, level: NoticeLevel): void {
    if ((this.#kept.get(id) ?? '') === text) return
    this.#kept.set(id, text)
    if (text) this.set(id, text, level)
    else this.clear(id)
  }

  clear(id: string): void {
    if (!this.list.some((notice) => notice.id === id)) return
    this.list = this.list.filter((notice) => notice.id !== id)
    this.#onChange()
  }
}
