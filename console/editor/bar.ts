// A bar lies under the code, and holds a question or a few fields. Its painting is the same for all.

export interface Field {
  readonly label: string
  /** Its width in cells. Fields without one share what is left. */
  readonly cells?: number
  text: string
  caret: number
  anchor: number
}

export interface Button {
  readonly label: string
  readonly on?: boolean
  press(): unknown
}

export interface Bar {
  /** A question, or a short result such as a count of matches. */
  readonly text?: string
  readonly fields: readonly Field[]
  readonly buttons: readonly Button[]
  /** Which of the fields, and after them the buttons, has the keys. With -1 none has, so Enter does nothing. */
  focus: number
  /** Whether the code shows the matches of the search while it is open. */
  readonly marksMatches?: boolean
  /** Rows to pick from, shown above it. */
  readonly list?: { readonly rows: readonly string[]; chosen: number }
  /** A field's text has changed. */
  edited?(): void
  /** Enter was pressed in a field, or a row was clicked. */
  submit?(shift: boolean): unknown
}

/** It starts with its text selected. */
export const field = (label: string, text: string, cells?: number): Field => ({
  label,
  text,
  cells,
  caret: text.length,
  anchor: 0,
})
