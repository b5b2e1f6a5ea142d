// One file on its way through the transform: what is known of it, and what has been written.
import type { EncodedSourceMap } from '@jridgewell/trace-mapping'
import { analyze, type Scope, type ScopeManager, type Variable } from 'eslint-scope'
import type { Node, Program } from 'estree'
import type { FileDescription, SiteDescription } from '../../../engine/debugger/probes/description.ts'
import { CallNames } from './call-names.ts'
import { Origins } from './origins.ts'
import { Output } from './output.ts'
import { prepare, startOf } from './tree.ts'
import { Variables } from './variables.ts'

/** A loop around a statement. `again` is the code to run before it goes round. */
export interface Loop {
  readonly labels: readonly string[]
  readonly again: string
}

/** Where the writer is. */
export interface Place {
  readonly scope: Scope
  readonly routine: number
  /** False in a plain body. */
  readonly probed: boolean
  /** Whether what is written here runs while nothing is armed, too. */
  readonly onlyBody: boolean
  /**
   * Whether a `catch` may be added. The browser takes the last `throw` for the place of an uncaught error, and its
   * debugger pauses there, so code that starts while nothing is armed has none.
   */
  readonly catches: boolean
  /** How many second copies it is inside. */
  readonly copies: number
  readonly seesThis: boolean
  /** How many readers its function has declared around it. The last is the one to use. */
  readonly readers: number
  /** Variables that no declared reader can see, since a loop's head and a `switch` have no room for one. */
  readonly unread: readonly Variable[]
  /** Whether its function's `var` variables have been declared again with `let`. */
  readonly varsAreCopied: boolean
  readonly inCatch: boolean
  /** The innermost first. */
  readonly loops: readonly Loop[]
}

export type Visit = (node: Node, place: Place) => void

export class File {
  readonly code: string
  readonly output: Output
  readonly origins: Origins
  readonly variables: Variables
  readonly parents: ReadonlyMap<Node, Node>
  readonly scopes: ScopeManager
  /** Every name that the transform adds starts with this, and none of the file's does. */
  readonly prefix: string
  readonly #names: CallNames
  readonly #routines = ['(top level)']
  readonly #sites: SiteDescription[] = []
  readonly #routineIndices = new Map<Node, number>()
  readonly #siteIndices = new Map<Node, number>()

  constructor(path: string, code: string, program: Program, map: EncodedSourceMap) {
    this.code = code
    this.output = new Output(code)
    this.origins = new Origins(path, code, map)
    this.parents = prepare(program)
    this.scopes = analyze(program, { ecmaVersion: 2022, sourceType: 'module', ignoreEval: true })
    this.variables = new Variables(this.scopes.scopes, this.origins)
    this.#names = new CallNames(this.parents, this.origins)
    this.prefix = '$wh'
    while (code.includes(this.prefix)) this.prefix += '_'
  }

  /** The variable that holds the current call's `Frame`. */
  get frame(): string {
    return `${this.prefix}Frame`
  }

  /** The test for running a plain body. */
  get unarmed(): string {
    return `typeof ${this.prefix}Armed !== "boolean"`
  }

  routineOf(node: Node): number {
    if (!this.#routineIndices.has(node)) this.#routineIndices.set(node, this.#routines.push(this.#names.of(node)) - 1)
    return this.#routineIndices.get(node)!
  }

  /** The index of a node's site, or null if a compiler made the node. */
  siteOf(node: Node, place: Place): number | null {
    if (!this.#siteIndices.has(node)) {
      const position = this.origins.positionOf(node)
      if (!position) return null
      const view = this.variables.viewFrom(place.scope, place.seesThis)
      this.#siteIndices.set(node, this.#sites.push([...position, place.routine, view, startOf(node)]) - 1)
    }
    return this.#siteIndices.get(node)!
  }

  describe(path: string): FileDescription {
    const { descriptions: variables, views } = this.variables
    return { path, text: this.origins.text, routines: this.#routines, variables, views, sites: this.#sites }
  }
}
