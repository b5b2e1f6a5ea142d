import type { Prompt } from '../../console/prompt.ts'
import type { Variables } from '../../console/variables.ts'
import { errorText } from '../../engine/base/text.ts'
import type { Notices } from '../../engine/log/notices.ts'
import type { ConsoleRoom } from '../ui/console-view.ts'
import type { Interaction } from '../ui/interaction.ts'
import type { Plates } from '../ui/plates.ts'
import { CanvasAccess } from './canvas-access.ts'
import { canvasPoint } from './canvas-point.ts'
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
  readonly room: ConsoleRoom
  readonly plates: Plates
  readonly variables: Variables
  readonly interrupt: () => boolean
  readonly changed: () => void
}

/** All that the overlay listens to in the page: keys, pointers, the tap that opens the console, and dropped files. */
export class Controls {
  readonly keyboard: Keyboard
  readonly access: CanvasAccess
  readonly toggleKeys: readonly string[]
  readonly #listening = new AbortController()

  constructor(
    canvas: HTMLCanvasElement,
    options: Toggles,
    { prompt, notices, interaction, room, plates, variables, interrupt, changed }: Controlled,
  ) {
    const { toggleKey = DEFAULT_TOGGLE_KEYS, toggleTouch = toggleKey === false ? false : 3 } = options
    const { signal } = this.#listening
    const runBind = async (line: string): Promise<void> => {
      const { ok, text } = await prompt.run(line)
      // With the console shut, a failure would go unseen.
      notices.keep('wirehud.bind', ok || prompt.open ? '' : text, 'error')
    }
    this.toggleKeys = toggleKey === false ? [] : [toggleKey].flat()
    this.access = new CanvasAccess(
      canvas,
      {
        consoleOpen: () => prompt.open,
        paintedBoxes: () => plates.list,
        focusHidden: () => this.keyboard.refocus(),
        failed: (error) => notices.set('wirehud.html', `HTML cannot give way: ${errorText(error)}. Reload the page`),
      },
      signal,
    )
    variables.add({
      name: 'hud.clearHtml',
      type: 'boolean',
      default: true,
      help: 'HTML that covers the open console or edit mode gives way',
      url: true,
      persist: true,
      onChange: (on) => this.access.setEnabled(on as boolean),
    })
    this.keyboard = new Keyboard(
      canvas,
      prompt,
      interaction.focus,
      {
        toggleKeys: this.toggleKeys,
        interrupt,
        pageRows: () => room.pageRows,
        runBind: (line) => void runBind(line),
        changed: () => {
          if (prompt.open) notices.keep('wirehud.bind', '', 'error')
          this.access.update()
          changed()
        },
      },
      signal,
    )
    if (toggleTouch) watchTaps(this.access, toggleTouch, () => this.keyboard.setOpen(!prompt.open), signal)
    new Pointer(this.access, interaction, signal)
    watchDrops(this.access, prompt, signal)

    const clearKeyboard = (): void => {
      const [, y] = canvasPoint(canvas, { clientX: 0, clientY: visualViewport!.offsetTop + visualViewport!.height })
      const hidden = Math.min(canvas.height - y, 0.75 * canvas.height)
      // Only an on-screen keyboard makes the part in sight much shorter than the window without zooming it.
      const keyboardShows = visualViewport!.height * visualViewport!.scale < innerHeight - 80
      room.covered = keyboardShows && hidden > 0 ? Math.round(hidden) : 0
      if (prompt.open) changed()
    }
    for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, clearKeyboard, { signal })
  }

  dispose(): void {
    this.#listening.abort()
  }
}
