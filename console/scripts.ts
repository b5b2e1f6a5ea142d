import { countText, quote } from '../engine/base/text.ts'
import { MAX_SCRIPT_LENGTH } from './limits.ts'
import { didYouMean } from '../engine/base/suggest.ts'

export interface Script {
  readonly name: string
  readonly text: string
}

/** The size of the largest file that could be a script: three bytes a character, plus a byte order mark. */
export const MAX_SCRIPT_BYTES = 3 * MAX_SCRIPT_LENGTH + 3

export const tooLong = (name: string): Error =>
  new Error(`${quote(name)} is too long: a script has up to ${countText(MAX_SCRIPT_LENGTH)} characters`)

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

/** What `exec` can run. A script hides an earlier one of its name until it is undone. */
export class Scripts {
  #list: readonly Script[] = []

  get names(): string[] {
    return [...new Set(this.#list.map(({ name }) => name))]
  }

  add(name: string, text: string): () => void {
    if (typeof name !== 'string' || name === '' || typeof text !== 'string')
      throw new TypeError("a script takes a name and its text: hud.script('arena', 'pause; step 5')")
    if (text.length > MAX_SCRIPT_LENGTH) throw tooLong(name)
    const script = { name, text }
    this.#list = [...this.#list, script]
    return () => {
      this.#list = this.#list.filter((other) => other !== script)
    }
  }

  /** The name may leave out a file's extension. */
  get(name: string): Script {
    const wanted = name.toLowerCase()
    const script =
      this.#list.findLast((other) => other.name.toLowerCase() === wanted) ??
      this.#list.findLast((other) => other.name.toLowerCase().replace(/\.\w+$/, '') === wanted)
    if (script) return script
    const advice = didYouMean(name, this.names) || ' Drop its file on the open console, or call hud.script(name, text).'
    throw new Error(`no script is named ${quote(name)}.${advice}`)
  }
}
