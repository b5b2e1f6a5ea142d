// A file's description, made into the objects that the recorder and the debugger share.
import type { Script, Site, Trap, Variable } from '../recording.ts'
import type { FileDescription, Reader, SiteDescription, VariableDescription, ViewDescription } from './description.ts'

const MAX_VARIABLES = 200

/** A function, or a module's top level. */
export interface Routine {
  readonly name: string
  readonly topLevel: boolean
  /** Whether one of its own statements has a trap. */
  trapped: boolean
}

export interface Slot extends VariableDescription {
  readonly index: number
  readonly scope: Variable['scope']
}

/** The variables that some statements can see. Most are never asked for, so the lists are made on first use. */
export class View {
  readonly #variables: readonly VariableDescription[]
  readonly #description: ViewDescription
  readonly #readModule: Reader
  #listed: Slot[] | undefined
  #visible: Map<string, Slot> | undefined

  constructor(variables: readonly VariableDescription[], description: ViewDescription, readModule: Reader) {
    this.#variables = variables
    this.#description = description
    this.#readModule = readModule
  }

  /** Its function's own, and the others that the function mentions. */
  get listed(): readonly Slot[] {
    this.#listed ??= (['local', 'closure', 'module'] as const).flatMap((scope) =>
      this.#description[scope].map((index) => this.#slot(index, scope)),
    )
    return this.#listed
  }

  /** Those, and the rest of the module's. */
  get visible(): ReadonlyMap<string, Slot> {
    if (this.#visible) return this.#visible
    this.#visible = new Map(this.listed.map((slot) => [slot.name, slot]))
    for (const [index, { name, kind }] of this.#variables.entries()) {
      const seen = (kind === 'module' || kind === 'import') && !this.#description.hidden.includes(index)
      if (seen && !this.#visible.has(name)) this.#visible.set(name, this.#slot(index, 'module'))
    }
    return this.#visible
  }

  /** Throws for a variable that has no value yet. */
  read(slot: Slot, reader: Reader): unknown {
    return slot.scope === 'module' ? this.#readModule(slot.index) : reader(slot.index)
  }

  #slot(index: number, scope: Slot['scope']): Slot {
    return { ...this.#variables[index], index, scope }
  }
}

export class ProbeSite implements Site {
  readonly script: Script
  readonly line: number
  readonly column: number
  readonly routine: Routine
  readonly view: View
  readonly #offset: number
  trap: Trap | null = null

  constructor(script: Script, [line, column, , , offset]: SiteDescription, routine: Routine, view: View) {
    this.script = script
    this.line = line
    this.column = column
    this.routine = routine
    this.view = view
    this.#offset = offset
  }

  /** The variables that are kept with its statement. Of very many in the module, those that were declared last. */
  get kept(): readonly Slot[] {
    const { listed } = this.view
    if (listed.length <= MAX_VARIABLES) return listed
    const ofModule = listed.filter((slot) => slot.scope === 'module' && !this.isUnset(slot))
    return [...listed.filter(({ scope }) => scope !== 'module'), ...ofModule.slice(-MAX_VARIABLES)]
  }

  /** Whether a variable's declaration is sure to come later. */
  isUnset({ scope, setAt }: Slot): boolean {
    return this.#offset < setAt && (scope === 'local' || this.routine.topLevel)
  }

  get names(): string[] {
    return [...this.view.visible.keys()]
  }
}

export interface LoadedFile {
  readonly script: Script
  readonly routines: readonly Routine[]
  /** By the index that their probes give. */
  readonly sites: readonly ProbeSite[]
}

export function loadFile(file: FileDescription, readModule: Reader): LoadedFile {
  const script = { path: file.path, text: file.text, sites: [] as Site[] }
  const routines = file.routines.map((name, index) => ({ name, topLevel: index === 0, trapped: false }))
  const views = file.views.map((view) => new View(file.variables, view, readModule))
  const sites = file.sites.map((site) => {
    const [, , routine, view] = site
    return new ProbeSite(script, site, routines[routine], views[view])
  })
  script.sites = sites.toSorted((a, b) => a.line - b.line || a.column - b.column)
  return { script, routines, sites }
}
