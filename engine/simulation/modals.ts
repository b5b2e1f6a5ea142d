export interface ModalEntry {
  readonly title: string
  /** Whether it holds the game still. */
  readonly pause: boolean
  /** Asks its owner to close it. */
  readonly onClose?: (() => void) | undefined
  /** @internal Whether a component opened it. */
  readonly mounted?: boolean
}

/** The open modals, from the bottom up. They pause the game separately from the clock: closing one does not resume the clock. */
export class Modals {
  stack: readonly ModalEntry[] = []
  /** The topmost that pauses. */
  pausing: ModalEntry | undefined
  readonly #changed: () => void

  /** @internal */
  constructor(changed: () => void) {
    this.#changed = changed
  }

  /** Opens a modal, and returns the function that closes it. Without `onClose`, `closeModal` closes it too. */
  open({ title, pause = true, onClose }: { title: string; pause?: boolean; onClose?: () => void }): () => void {
    const close = (): void => this.set(this.stack.filter((other) => other !== entry))
    const entry = { title: String(title), pause, onClose: onClose ?? close }
    this.set([...this.stack, entry])
    return close
  }

  /** @internal */
  set(stack: readonly ModalEntry[]): void {
    this.stack = stack
    this.pausing = stack.findLast(({ pause }) => pause)
    this.#changed()
  }
}
