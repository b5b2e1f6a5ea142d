// The file's variables, and which of them each statement can see.
import type { Scope, Variable } from 'eslint-scope'
import type { Identifier, Node } from 'estree'
import type { VariableDescription, ViewDescription } from '../../../engine/debugger/probes/description.ts'
import type { Origins } from './origins.ts'
import { endOf } from './tree.ts'

/** The index of `this`, in every file. */
export const THIS = 0

/** The offset up to which a variable is sure to have no value, for the statements of its own function. */
function unsetUntil({ defs: [definition] }: Variable): number {
  if (definition.type === 'ClassName') return endOf(definition.node)
  return definition.type === 'Variable' && definition.parent.kind !== 'var' ? endOf(definition.node) : 0
}

const isNamespace = ({ defs }: Variable): boolean => (defs[0].node as Node).type === 'ImportNamespaceSpecifier'

export class Variables {
  readonly descriptions: VariableDescription[] = [{ name: 'this', kind: 'this' }]
  readonly views: ViewDescription[] = []
  readonly #indices = new Map<Variable, number>()
  readonly #viewIndices = new Map<string, number>()
  readonly #mentions = new Map<Scope, Variable[]>()
  readonly #ofModule = new Map<string, number>()

  constructor(scopes: readonly Scope[], origins: Origins) {
    for (const variable of scopes.flatMap((scope) => scope.variables)) {
      const name = variable.defs.length > 0 ? origins.nameOf(variable.identifiers[0] as Identifier) : null
      if (name === null) continue
      const inModule = variable.scope.type === 'module'
      const kind = variable.defs[0].type === 'ImportBinding' ? 'import' : inModule ? 'module' : 'inner'
      this.#indices.set(variable, this.descriptions.length)
      if (inModule) this.#ofModule.set(name, this.descriptions.length)
      this.descriptions.push({ name, kind })
    }
  }

  indexOf(variable: Variable): number {
    return this.#indices.get(variable)!
  }

  /** Without those that a compiler made. */
  declaredIn(scope: Scope): Variable[] {
    return scope.variables.filter((variable) => this.#indices.has(variable))
  }

  /**
   * The variables of the functions and blocks around a function that it mentions. To read any other, a probe would
   * have to capture it, which would slow the plain body that declares it and keep its value alive.
   */
  capturedBy(routine: Scope): Variable[] {
    return this.#mentionedBy(routine).filter(({ scope }) => scope.type !== 'module')
  }

  /** The index of the view from an offset in a scope. */
  viewAt(scope: Scope, offset: number, seesThis: boolean): number {
    const routine = scope.variableScope
    const view: Record<keyof ViewDescription, number[]> = { local: [], closure: [], module: [], hidden: [], unset: [] }
    const mentioned = this.#mentionedBy(routine)
    const taken = new Set<string>()
    for (let outer: Scope | null = scope; outer; outer = outer.upper) {
      const own = outer.variableScope === routine
      const inModule = outer.type === 'module'
      const candidates = inModule && !own ? mentioned.filter((each) => each.scope === outer) : this.declaredIn(outer)
      for (const variable of candidates) {
        const index = this.indexOf(variable)
        const { name } = this.descriptions[index]
        if (taken.has(name) || isNamespace(variable)) continue
        taken.add(name)
        if (own || mentioned.includes(variable)) view[inModule ? 'module' : own ? 'local' : 'closure'].push(index)
        else if (this.#ofModule.has(name)) view.hidden.push(this.#ofModule.get(name)!)
        if (own && offset < unsetUntil(variable)) view.unset.push(index)
      }
    }
    if (seesThis) view.local.push(THIS)

    const key = JSON.stringify(view)
    if (!this.#viewIndices.has(key)) this.#viewIndices.set(key, this.views.push(view) - 1)
    return this.#viewIndices.get(key)!
  }

  #mentionedBy(routine: Scope): Variable[] {
    if (!this.#mentions.has(routine)) {
      const all = new Set(routine.through.map((reference) => reference.resolved!))
      // A default value can mention a variable that the body hides.
      const seen = [...all].filter((variable) => this.#indices.has(variable) && !routine.set.has(variable.name))
      this.#mentions.set(routine, seen)
    }
    return this.#mentions.get(routine)!
  }
}
