import type { Object3D } from 'three'
import type { FrameViews } from '../../backends/view-modes.ts'
import type { Lens } from '../../frame/lens.ts'

const NO_SCENE = 'the frame cannot be shown another way: the game is drawing no scene.'

export interface LensNeeds {
  readonly addLens: (lens: Lens) => () => void
  /** Null while no scene is drawn. */
  readonly frame: () => FrameViews | null
  readonly changed: () => void
  readonly painted: () => Promise<void>
}

interface LensWork<Setting> {
  draw(setting: Setting, frame: FrameViews, play: () => void): void
  readonly hides?: (object: Object3D) => boolean
  /** The setting has changed. */
  switched(): void
}

/** A lens with a setting. Frames are shown through it while that is not null. */
export class LensSwitch<Setting> {
  readonly #needs: LensNeeds
  readonly #work: LensWork<Setting>
  #setting: Setting | null = null
  #remove: (() => void) | null = null
  /** Why the latest frame was not shown with this setting, or ''. */
  #problem = ''

  constructor(needs: LensNeeds, work: LensWork<Setting>) {
    this.#needs = needs
    this.#work = work
  }

  get setting(): Setting | null {
    return this.#setting
  }

  set(setting: Setting | null): void {
    if (setting === this.#setting) return
    this.#setting = setting
    this.#problem = NO_SCENE
    if (setting === null) this.dispose()
    else this.#remove ??= this.#needs.addLens(this.#lens())
    this.#work.switched()
    this.#needs.changed()
  }

  /** Resolves when the setting is on screen, or a later one has replaced it. If it cannot be shown, the one before is put back. */
  async show(setting: Setting): Promise<void> {
    const before = this.#setting
    const failed = (): boolean => this.#setting === setting && this.#problem !== ''
    this.set(setting)
    await this.#needs.painted()
    // The first frame may have begun before it was recorded.
    if (failed()) await this.#needs.painted()
    if (!failed()) return
    const problem = this.#problem
    this.set(before)
    throw new Error(problem)
  }

  dispose(): void {
    this.#remove?.()
    this.#remove = null
  }

  #lens(): Lens {
    const { hides } = this.#work
    let frame: FrameViews | null = null
    return {
      ...(hides && { hides }),
      around: (play) => {
        frame = this.#needs.frame()
        if (frame && this.#setting !== null) this.#work.draw(this.#setting, frame, play)
        else play()
      },
      shown: (problem) => {
        this.#problem = problem || (frame ? '' : NO_SCENE)
      },
    }
  }
}
