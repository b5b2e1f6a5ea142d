// Walks the tree once for each body, and writes what each kind of node needs.
import type { ContinueStatement, Node, ReturnStatement, TryStatement, VariableDeclaration } from 'estree'
import { writeField, writeFunction, writeStaticBlock } from './bodies.ts'
import type { File, Place } from './file.ts'
import { isLoop, writeLoop } from './loops.ts'
import { declareReader, passingCatch, probeOf, within } from './probes.ts'
import { childrenOf, endOf, isDirective, isFunction, startOf } from './tree.ts'

const STOPS = /^((Expression|If|Switch|Return|Throw|Break|Continue|Debugger)Statement|(Variable|Class)Declaration)$/

export class Writer {
  readonly #file: File

  constructor(file: File) {
    this.#file = file
  }

  readonly visit = (node: Node, place: Place): void => {
    const file = this.#file
    if (isFunction(node)) writeFunction(file, node, place, this.visit)
    else if (node.type === 'StaticBlock') writeStaticBlock(file, node, place, this.visit)
    else if (node.type === 'PropertyDefinition') writeField(file, node, place, this.visit)
    else if (!place.probed) this.#children(node, place)
    else {
      const probe = this.#isStop(node) ? probeOf(file, node, place) : ''
      file.output.insert(startOf(node), probe && `${probe}; `)
      this.#probed(node, place)
    }
  }

  #children(node: Node, place: Place): void {
    for (const child of childrenOf(node)) this.visit(child, place)
  }

  /** Whether a probe goes before it. Loops place their own. */
  #isStop(node: Node): boolean {
    if (node.type === 'ExportNamedDeclaration') return STOPS.test(node.declaration?.type ?? '')
    if (node.type === 'ExportDefaultDeclaration') return node.declaration.type !== 'FunctionDeclaration'
    if (!STOPS.test(node.type) || isDirective(node)) return false
    const parent = this.#file.parents.get(node)!
    return !parent.type.startsWith('Export') && !(isLoop(parent) && parent.body !== node)
  }

  #probed(node: Node, place: Place): void {
    const file = this.#file
    const { output, frame } = file
    if (isLoop(node) || node.type === 'LabeledStatement') {
      this.#labelled(node, place)
      return
    }
    switch (node.type) {
      case 'BlockStatement':
        this.#children(node, declareReader(file, startOf(node) + 1, within(file, place, file.scopes.acquire(node))))
        break
      case 'IfStatement':
        this.visit(node.test, place)
        this.#braced(node.consequent, place)
        if (node.alternate) this.#braced(node.alternate, place)
        break
      case 'SwitchStatement': {
        this.visit(node.discriminant, place)
        const inner = within(file, place, file.scopes.acquire(node))
        for (const clause of node.cases) this.#children(clause, inner)
        break
      }
      case 'TryStatement':
        this.#try(node, place)
        break
      case 'ThrowStatement':
        this.#through(place.inCatch ? 'raiseAgain' : 'raise', node.argument, place)
        break
      case 'ReturnStatement':
        this.#return(node, place)
        break
      case 'ContinueStatement':
        this.#continue(node, place)
        break
      case 'AwaitExpression':
      case 'YieldExpression':
        output.insert(startOf(node), `${frame}.resume(`)
        if (node.argument) this.#through('suspend', node.argument, place)
        output.insert(endOf(node), node.argument ? ')' : ` ${frame}.suspend())`)
        break
      case 'VariableDeclaration':
        if (node.kind === 'var' && place.varsAreCopied) this.#assignCopies(node, place)
        else this.#children(node, place)
        break
      default:
        this.#children(node, place)
    }
  }

  #braced(statement: Node, place: Place): void {
    const bare = statement.type !== 'BlockStatement'
    if (bare) this.#file.output.insert(startOf(statement), '{ ')
    this.visit(statement, place)
    if (bare) this.#file.output.insert(endOf(statement), ' }')
  }

  /** Passes an expression's value through one of the frame's methods. */
  #through(method: string, expression: Node, place: Place): void {
    this.#file.output.insert(startOf(expression), ` ${this.#file.frame}.${method}((`)
    this.visit(expression, place)
    this.#file.output.insert(endOf(expression), '))')
  }

  #labelled(whole: Node, place: Place): void {
    const labels: string[] = []
    let statement = whole
    for (; statement.type === 'LabeledStatement'; statement = statement.body) labels.push(statement.label.name)
    if (isLoop(statement)) writeLoop(this.#file, whole, statement, labels, place, this.visit)
    else this.#braced(statement, place)
  }

  #return(node: ReturnStatement, place: Place): void {
    const owner = place.scope.variableScope.block as Node
    // An async generator waits for what it returns.
    if (node.argument && isFunction(owner) && owner.async && owner.generator)
      this.#through('suspend', node.argument, place)
    else if (place.catches) this.#children(node, place)
    else if (node.argument) this.#through('end', node.argument, place)
    else this.#file.output.insert(startOf(node), `${this.#file.frame}.end(); `)
  }

  #continue(node: ContinueStatement, { loops }: Place): void {
    const { again } = loops.find(({ labels }) => !node.label || labels.includes(node.label.name))!
    this.#file.output.insert(startOf(node), again && `${again}; `)
  }

  /** The frame must see what was thrown before a `catch` or a `finally` moves it to another statement. */
  #try({ block, handler, finalizer }: TryStatement, place: Place): void {
    const file = this.#file
    const { output } = file
    const watchesFinally = finalizer && place.catches
    if (watchesFinally) output.insert(startOf(block), handler ? '{ try { try ' : '{ try ')
    if (handler) output.insert(startOf(block), '{ try ')
    this.visit(block, place)
    if (handler) {
      output.insert(endOf(block), ` ${passingCatch(file, 'caught')} }`)
      this.#children(handler, { ...within(file, place, file.scopes.acquire(handler)), inCatch: true })
    }
    if (!finalizer) return
    if (watchesFinally)
      output.insert(endOf(handler ?? block), `${handler ? ' }' : ''} ${passingCatch(file, 'threw')} }`)
    else output.insert(startOf(finalizer), `{ ${file.frame}.end(); `)
    this.visit(finalizer, place)
    if (!watchesFinally) output.insert(endOf(finalizer), ' }')
  }

  /** `var a = 1, b` becomes `var unused = (a = 1), unused`, which fits wherever the declaration did. */
  #assignCopies(node: VariableDeclaration, place: Place): void {
    const { output, prefix } = this.#file
    for (const declarator of node.declarations) {
      if (!declarator.init) {
        output.replace(startOf(declarator), endOf(declarator), `${prefix}Unused`)
        continue
      }
      output.insert(startOf(declarator), ` ${prefix}Unused = (`)
      this.#children(declarator, place)
      output.insert(endOf(declarator), ')')
    }
  }
}
