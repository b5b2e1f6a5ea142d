import { quoteWord } from '../../console/parser.ts'
import type { Prompt } from '../../console/prompt.ts'
import { decodeScript, MAX_SCRIPT_BYTES, tooLong } from '../../console/scripts.ts'
import { errorText } from '../../engine/base/text.ts'
import type { CanvasAccess } from './canvas-access.ts'

/** While the console is open, a text file that is dropped on the canvas runs, and stays as a script. A .json file is played as a replay. */
export function watchDrops(access: CanvasAccess, prompt: Prompt, signal: AbortSignal): void {
  const undos = new Map<string, () => void>()
  const run = async (file: File): Promise<void> => {
    try {
      if (/\.json$/i.test(file.name)) {
        // A longer file is refused by its length, with no need to read it all.
        const text = await file.slice(0, 100_000_000).text()
        const { replay } = prompt.dropped
        prompt.dropped.replay = text
        // A file that is refused gives no data, and must not replace the last replay.
        if (!(await prompt.run('replay play')).data) prompt.dropped.replay = replay
        return
      }
      if (file.size > MAX_SCRIPT_BYTES) throw tooLong(file.name)
      const undo = prompt.scripts.add(file.name, decodeScript(file.name, new Uint8Array(await file.arrayBuffer())))
      undos.get(file.name)?.()
      undos.set(file.name, undo)
      await prompt.run(`exec ${quoteWord(file.name)}`)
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
