import type { Prompt } from '../../console/prompt.ts'
import { errorText } from '../../engine/base/text.ts'
import type { CanvasAccess } from './canvas-access.ts'

/** While the console is open, a file that is dropped on the canvas runs. */
export function watchDrops(access: CanvasAccess, prompt: Prompt, signal: AbortSignal): void {
  const undos = new Map<string, () => void>()
  const run = async (file: File): Promise<void> => {
    try {
      const { runDropped } = await import('../../console/dropped-file.ts')
      await runDropped(file, prompt, undos)
    } catch (error) {
      prompt.say({ ok: false, text: errorText(error), data: undefined })
    }
  }
  const handle = async (event: DragEvent): Promise<void> => {
    if (!prompt.open || !access.reaches(event, event) || !event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    event.stopImmediatePropagation()
    // The list is emptied when the event is over.
    const files = Array.from(event.dataTransfer.files)
    if (event.type === 'drop') for (const file of files) await run(file)
  }
  for (const type of ['dragenter', 'dragover', 'drop'] as const)
    window.addEventListener(type, (event) => void handle(event), { capture: true, signal })
}
