import { errorText, quote } from '../engine/base/text.ts'
import type { Flags } from './flags.ts'
import type { Registry } from './registry.ts'
import { isText, type Storage } from '../engine/base/storage.ts'
import { StoredMap } from '../engine/base/stored-map.ts'
import { didYouMean } from '../engine/base/suggest.ts'
import { DeclaredVariable, type VariableDefinition } from './variable.ts'
import type { Reply } from './verb.ts'

export interface VariablesHost {
  changed(): void
  /** Shows a notice, or removes it if the text is empty. */
  notice(id: string, text: string): void
}

interface Index {
  readonly list: readonly DeclaredVariable[]
  readonly byName: ReadonlyMap<string, DeclaredVariable>
}

export const variableReply = (variable: DeclaredVariable): Partial<Reply> => ({
  text: `${variable.name} = ${variable.text}`,
  data: variable.value,
})

/** The declared variables, and where each gets its first value: this visit, then the link, then storage. */
export class Variables {
  readonly #declared = new Set<DeclaredVariable>()
  /** Made when it is first needed after a declaration. */
  #index: Index | null = null
  readonly #registry: Registry
  readonly #host: VariablesHost
  readonly #stored: StoredMap<string>
  readonly #linked = new Map<string, string>()
  /** What was set since the page loaded. It outlives a declaration, so a remount or a hot reload keeps the value. */
  readonly #chosen = new Map<string, string | undefined>()

  constructor(registry: Registry, storage: Storage, host: VariablesHost) {
    this.#registry = registry
    this.#host = host
    this.#stored = new StoredMap(storage, 'variables', isText)
  }

  /** In the order they were declared. One that a later one hides is left out. */
  get list(): readonly DeclaredVariable[] {
    return this.#indexed().list
  }

  /** Call before any variable is declared. */
  link(sets: Flags['set']): void {
    for (const { name, value } of sets) {
      this.#linked.set(name, value)
      this.#host.notice(name, `?set: no variable is named ${quote(name)}`)
    }
  }

  get(name: string): DeclaredVariable {
    const variable = this.#indexed().byName.get(name.toLowerCase())
    if (variable) return variable
    const names = this.list.map((other) => other.name)
    throw new Error(`no variable is named ${quote(name)}.${didYouMean(name, names) || ' Type variables for the list.'}`)
  }

  add(definition: VariableDefinition): { variable: DeclaredVariable; undo: () => void } {
    const key = String(definition?.name).toLowerCase()
    const variable = new DeclaredVariable(definition, {
      changed: (text) => {
        this.#chosen.set(key, text)
        if (definition.persist) this.#stored.set(key, text, true)
        this.#host.changed()
      },
      problem: (text) => this.#host.notice(key, text),
    })
    const { name, options, summary } = variable
    const { type, values, min, max } = options
    const removeVerb = this.#registry.add({
      name,
      help: [definition.help, `(${summary})`].filter(Boolean).join(' '),
      args: { value: { type: type === 'string' ? 'rest' : type, values, min, max, optional: true } },
      run: ({ value }) => {
        if (value !== undefined) this.choose(variable, () => variable.set(value))
        return variableReply(variable)
      },
    })
    this.#declared.add(variable)
    this.#index = null
    this.#start(variable, key)
    const undo = (): void => {
      removeVerb()
      this.#declared.delete(variable)
      this.#index = null
    }
    return { variable, undo }
  }

  /** Applies a change that the user asked for, and clears any earlier notice about this variable. */
  choose(variable: DeclaredVariable, change: () => void): void {
    this.#host.notice(variable.name.toLowerCase(), '')
    change()
  }

  #indexed(): Index {
    if (!this.#index) {
      const byName = new Map([...this.#declared].map((variable) => [variable.name.toLowerCase(), variable]))
      this.#index = { list: [...byName.values()], byName }
    }
    return this.#index
  }

  #start(variable: DeclaredVariable, key: string): void {
    const { url, persist } = variable.definition
    const linked = this.#linked.get(key)
    const refused = linked !== undefined && !url
    this.#host.notice(key, refused ? `?set: a link cannot set ${variable.name}. Declare it with url: true` : '')
    let origin = `its stored value, which reset ${variable.name} deletes`
    let text = persist ? this.#stored.entries.get(key) : undefined
    if (this.#chosen.has(key)) {
      origin = 'its last value'
      text = this.#chosen.get(key)
    } else if (linked !== undefined && url) {
      origin = '?set'
      text = linked
    }
    try {
      if (text !== undefined) variable.start(text)
    } catch (error) {
      this.#host.notice(key, `${errorText(error)} That came from ${origin}.`)
    }
  }
}
