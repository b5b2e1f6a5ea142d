import type { Prompt } from '../../console/prompt.ts'
import type { Notices } from '../../engine/log/notices.ts'
import type { ConsoleView } from '../ui/console-view.ts'
import type { Interaction } from '../ui/interaction.ts'
import { watchDrops } from './file-drop.ts'
import { DEFAULT_TOGGLE_KEYS, Keyboard } from './keyboard.ts'
import { Pointer } from './pointer.ts'
import { watchTaps } from './tap-gesture.ts'

/** What opens the console. `AttachOptions` describes them. */
export interface Toggles {
  toggleKey?: string | readonly string[] | false
  toggleTouch?: number | false
}

export interface Controlled {
  readonly prompt: Prompt
  readonly notices: Notices
  readonly interaction: Interaction
  readonly view: ConsoleView
  readonly changed: () => void
}

/** All that the overlay listens to in the page: keys, pointers, the tap that opens the console, and dropped files. */
export class Controls {
  readonly keyboard: Keyboard
  readonly toggleKeys: readonly string[]
  readonly #listening = new AbortController()

  constructor(
    canvas: HTMLCanvasElement,
    options: Toggles,
    { prompt, notices, interaction, view, changed }: Controlled,
  ) {
    const { toggleKey = DEFAULT_TOGGLE_KEYS, toggleTouch = toggleKey === false ? false : 3 } = options
    const { signal } = this.#listening
    const runBind = async (line: string): Promise<void> => {
      const { ok, text } = await prompt.run(line)
      // With the console shut, a failure would go unseen.
      notices.keep('wirehud.bind', ok || prompt.open ? '' : text, 'error')
    }
    this.toggleKeys = toggleKey === false ? [] : [toggleKey].flat()
    this.keyboard = new Keyboard(
      canvas,
      prompt,
      interaction,
      {
        toggleKeys: this.toggleKeys,
        pageRows: () => view.pageRows,
        runBind: (line) => void runBind(line),
        changed: () => {
          if (prompt.open) notices.keep('wirehud.bind', '', 'error')
          changed()
        },
      },
      signal,
    )
    if (toggleTouch) watchTaps(canvas, toggleTouch, () => this.keyboard.setOpen(!prompt.open), signal)
    new Pointer(canvas, interaction, signal)
    watchDrops(canvas, prompt, signal)

    const clearKeyboard = (): void => {
      const { bottom, height } = canvas.getBoundingClientRect()
      const hidden = bottom - visualViewport!.offsetTop - visualViewport!.height
      // Only an on-screen keyboard makes the part in sight much shorter than the window without zooming it.
      const keyboardShows = visualViewport!.height * visualViewport!.scale < innerHeight - 80
      view.covered = keyboardShows ? Math.round(Math.max(0, Math.min(hidden / height, 0.75)) * canvas.height) : 0
      if (prompt.open) changed()
    }
    for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, clearKeyboard, { signal })
  }

  dispose(): void {
    this.#listening.abort()
  }
}
