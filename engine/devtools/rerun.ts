/** The recording of a page under `?record`, as far as going back needs it. */
export interface Rerun {
  /** How many frames have ended. While one is being drawn, it counts too. */
  readonly frame: number
  /** Throws if it cannot. Otherwise the page reloads soon after, runs that many frames without drawing, and pauses. */
  backTo(frame: number): Promise<void>
  /** Notes a change to the game that a replay cannot repeat, such as `a snapshot was restored`. */
  disturbed(text: string): void
}
