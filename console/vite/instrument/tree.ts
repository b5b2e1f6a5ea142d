// Syntax trees as rollup and rolldown give them: ESTree, with the offsets of each node.
import type { Function as FunctionNode, Node, Program } from 'estree'

interface Offsets {
  start: number
  end: number
}

export const startOf = (node: Node): number => (node as Node & Offsets).start
export const endOf = (node: Node): number => (node as Node & Offsets).end

const isNode = (value: unknown): value is Node => typeof (value as Partial<Node> | null)?.type === 'string'

/** In the order of the code. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = []
  for (const value of Object.values(node)) {
    if (isNode(value)) children.push(value)
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item)
  }
  return children.sort((a, b) => startOf(a) - startOf(b))
}

export const isFunction = (node: Node): node is FunctionNode =>
  node.type === 'FunctionDeclaration' || node.type === 'FunctionExpression' || node.type === 'ArrowFunctionExpression'

export const isDirective = (node: Node): boolean => 'directive' in node && typeof node.directive === 'string'

export const isModule = ({ body }: Program): boolean => body.some(({ type }) => /^(Import|Export)/.test(type))

/** Whether running it can reach an `await` or a `yield` of the function that it is in. */
export function suspends(node: Node): boolean {
  if (node.type === 'AwaitExpression' || node.type === 'YieldExpression') return true
  if (node.type === 'ForOfStatement' && node.await) return true
  if (node.type === 'VariableDeclaration' && node.kind === 'await using') return true
  return !isFunction(node) && childrenOf(node).some(suspends)
}

export const holdsFunction = (node: Node): boolean =>
  isFunction(node) || node.type === 'ClassExpression' || childrenOf(node).some(holdsFunction)

/** Gives each node's parent. It also adds the `range` that eslint-scope needs. */
export function prepare(root: Node): Map<Node, Node> {
  const parents = new Map<Node, Node>()
  const waiting = [root]
  for (const node of waiting) {
    node.range = [startOf(node), endOf(node)]
    for (const child of childrenOf(node)) {
      parents.set(child, node)
      waiting.push(child)
    }
  }
  return parents
}
