import { quoteWord } from './parser.ts'
import type { Prompt } from './prompt.ts'
import { MAX_SCRIPT_LENGTH } from './limits.ts'
import { quote } from '../engine/base/text.ts'
import { tooLong } from './scripts.ts'

/** The size of the largest file that could be a script: three bytes a character, plus a byte order mark. */
const MAX_SCRIPT_BYTES = 3 * MAX_SCRIPT_LENGTH + 3

/** Reads a text file as editors save them: UTF-8, UTF-16 with a byte order mark, or else Windows-1252. */
export function decodeScript(name: string, bytes: Uint8Array): string {
  const marked = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[(bytes[0] << 8) | bytes[1]]
  let text: string
  try {
    text = new TextDecoder(marked ?? 'utf-8', { fatal: true }).decode(bytes)
  } catch {
    text = new TextDecoder('windows-1252').decode(bytes)
  }
  if (text.includes('\0')) throw new Error(`${quote(name)} is not a text file. Save the script as UTF-8.`)
  return text
}

/** Plays a .json file as a replay. Any other runs, and stays as a script. `undos` has those that were dropped before. */
export async function runDropped(file: File, prompt: Prompt, undos: Map<string, () => void>): Promise<void> {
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
}
