import { countText, quote } from '../engine/base/text.ts'
import { MAX_SCRIPT_LENGTH } from './limits.ts'
import { didYouMean } from '../engine/base/suggest.ts'

export interface Script {
  readonly name: string
  readonly text: string
}

export const tooLong = (name: string): Error =>
  new Error(`${quote(name)} is too long: a script has up to ${countText(MAX_SCRIPT_LENGTH)} characters`)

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
