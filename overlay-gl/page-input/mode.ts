/** What is being done with the page's input. */
export interface Mode {
  /** Something records it. */
  readonly watching: boolean
  /** A replay gives all of it. */
  readonly takenOver: boolean
}
