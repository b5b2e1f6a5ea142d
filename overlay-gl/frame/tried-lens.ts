import type { Lens } from './lens.ts'

export interface LensNeeds {
  readonly addLens: (lens: Lens) => () => void
  /** Asks for a new frame, or else for the held one to be drawn again, and resolves when that is painted. */
  readonly repaint: () => Promise<void>
}

/** A lens that is on, and what became of the latest frame that was to be shown through it. */
export class TriedLens {
  problem = ''
  readonly remove: () => void
  /** Resolves to why the first frames could not be shown through it, or to ''. */
  readonly tried: Promise<string>

  constructor(lens: Lens, { addLens, repaint }: LensNeeds) {
    this.remove = addLens({
      ...lens,
      shown: (problem) => {
        this.problem = problem
      },
    })
    this.tried = this.#try(repaint)
  }

  async #try(repaint: () => Promise<void>): Promise<string> {
    // The store may be in the middle of a change.
    await Promise.resolve()
    await repaint()
    // The first frame may have begun before it was recorded.
    if (this.problem) await repaint()
    return this.problem
  }
}
