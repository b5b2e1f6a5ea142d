// The file's variables, and which of them each statement can see.
import type { Scope, Variable } from 'eslint-scope'
import type { Identifier, Node } from 'estree'
import type { VariableDescription, ViewDescription } from '../../../engine/debugger/probes/description.ts'
import type { Origins } from './origins.ts'
import { privateFieldsOf } from './private-fields.ts'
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
  readonly descriptions: VariableDescription[] = [{ name: 'this', kind: 'this', setAt: 0 }]
  readonly views: ViewDescription[] = []
  readonly #indices = new Map<Variable, number>()
  readonly #viewIndices = new Map<Scope, number>()
  readonly #mentions = new Map<Scope, Set<Variable>>()
  readonly #privateFields = new Map<Scope, [name: string, index: number][]>()
  readonly #ofModule = new Map<string, number>()

  constructor(scopes: readonly Scope[], origins: Origins) {
    for (const variable of scopes.flatMap((scope) => scope.variables)) {
      const name = variable.defs.length > 0 ? origins.nameOf(variable.identifiers[0] as Identifier) : null
      if (name === null) continue
      const inModule = variable.scope.type === 'module'
      const kind = variable.defs[0].type === 'ImportBinding' ? 'import' : inModule ? 'module' : 'inner'
      this.#indices.set(variable, this.descriptions.length)
      if (inModule) this.#ofModule.set(name, this.descriptions.length)
      this.descriptions.push({ name, kind, setAt: unsetUntil(variable) })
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
    return [...this.#mentionedBy(routine)].filter(({ scope }) => scope.type !== 'module')
  }

  /** The private fields that a function mentions, each of which is listed as a variable `this.#name`. */
  privateFields(routine: Scope): [name: string, index: number][] {
    const add = (name: string): number => this.descriptions.push({ name: `this.#${name}`, kind: 'inner', setAt: 0 }) - 1
    if (!this.#privateFields.has(routine))
      this.#privateFields.set(
        routine,
        privateFieldsOf(routine).map((name) => [name, add(name)]),
      )
    return this.#privateFields.get(routine)!
  }

  /** The index of what the statements of a scope can see. */
  viewFrom(scope: Scope, seesThis: boolean): number {
    if (!this.#viewIndices.has(scope)) this.#viewIndices.set(scope, this.views.push(this.#view(scope, seesThis)) - 1)
    return this.#viewIndices.get(scope)!
  }

  #view(scope: Scope, seesThis: boolean): ViewDescription {
    const routine = scope.variableScope
    const view: Record<keyof ViewDescription, number[]> = { local: [], closure: [], module: [], hidden: [] }
    const mentioned = this.#mentionedBy(routine)
    const taken = new Set<string>()
    for (let outer: Scope | null = scope; outer; outer = outer.upper) {
      const own = outer.variableScope === routine
      const inModule = outer.type === 'module'
      const candidates =
        inModule && !own ? [...mentioned].filter((each) => each.scope === outer) : this.declaredIn(outer)
      for (const variable of candidates) {
        const index = this.indexOf(variable)
        const { name } = this.descriptions[index]
        if (taken.has(name) || isNamespace(variable)) continue
        taken.add(name)
        if (own || mentioned.has(variable)) view[inModule ? 'module' : own ? 'local' : 'closure'].push(index)
        else if (this.#ofModule.has(name)) view.hidden.push(this.#ofModule.get(name)!)
      }
    }
    if (seesThis) view.local.push(THIS, ...this.privateFields(routine).map(([, index]) => index))
    return view
  }

  #mentionedBy(routine: Scope): Set<Variable> {
    if (!this.#mentions.has(routine)) {
      const all = new Set(routine.through.map((reference) => reference.resolved!))
      // A default value can mention a variable that the body hides.
      const seen = [...all].filter((variable) => this.#indices.has(variable) && !routine.set.has(variable.name))
      this.#mentions.set(routine, new Set(seen))
    }
    return this.#mentions.get(routine)!
  }
}
