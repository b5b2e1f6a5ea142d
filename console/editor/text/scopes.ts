// Which declaration a name in the text means, so that a value is never shown for another variable of the same name.
import type { Text } from '@codemirror/state'
import type { SyntaxNode, Tree } from '@lezer/common'

const OWN_THIS = /^(FunctionDeclaration|FunctionExpression|MethodDeclaration|PropertyDeclaration|StaticBlock)$/
const SCOPE = /^(Script|Block|SwitchBody|ForStatement|CatchClause|ArrowFunction)$/
const NAMED_OUTSIDE = /^(Function|Class)Declaration$/

/** A property with parameters is a method of an object literal. */
const hasOwnThis = (node: SyntaxNode): boolean =>
  OWN_THIS.test(node.name) || (node.name === 'Property' && node.getChild('ParamList') !== null)

const isScope = (node: SyntaxNode): boolean => SCOPE.test(node.name) || hasOwnThis(node)

/** `{ a }` in a pattern or in an object literal is both a property and a variable. */
const isShorthand = (node: SyntaxNode): boolean =>
  /^(Pattern)?Property$/.test(node.parent?.name ?? '') && [undefined, 'Equals'].includes(node.nextSibling?.name)

const isDefinition = (node: SyntaxNode): boolean =>
  node.name === 'VariableDefinition' || (node.name === 'PropertyName' && isShorthand(node))

function declares(doc: Text, parent: SyntaxNode, name: string): boolean {
  const isIt = (node: SyntaxNode | null): boolean => node !== null && doc.sliceString(node.from, node.to) === name
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (isDefinition(node) && !NAMED_OUTSIDE.test(parent.name) && isIt(node)) return true
    if (NAMED_OUTSIDE.test(node.name) && isIt(node.getChild('VariableDefinition'))) return true
    if (!isScope(node) && declares(doc, node, name)) return true
  }
  return false
}

/** Where the scope starts that declares a name which is used at `at`. It is 0 for the module, and for a global. */
export function scopeStart(doc: Text, tree: Tree, at: number, name: string): number {
  let node = tree.resolveInner(at, 1)
  if (node.name === 'VariableDefinition' && NAMED_OUTSIDE.test(node.parent!.name)) node = node.parent!
  // A function or a loop that starts at `at` has not been entered yet.
  for (let scope = node.parent; scope?.parent; scope = scope.parent) {
    const entered = scope.from < at || node.name === 'VariableDefinition'
    if (entered && (name === 'this' ? hasOwnThis(scope) : isScope(scope) && declares(doc, scope, name)))
      return scope.from + 1
  }
  return 0
}

/** A variable and the fields read from it, up to the name at some place: `['ball', 'position']`. */
export interface NamePath {
  readonly names: readonly string[]
  /** Where the variable is written. */
  readonly from: number
}

function pathOf(doc: Text, node: SyntaxNode): NamePath | null {
  const name = doc.sliceString(node.from, node.to)
  const isVariable = /^(VariableName|VariableDefinition|this)$/.test(node.name)
  if (isVariable || (/^Property(Name|Definition)$/.test(node.name) && isShorthand(node)))
    return { names: [name], from: node.from }
  if (node.name === 'MemberExpression') return node.lastChild && pathOf(doc, node.lastChild)
  if (node.name !== 'PropertyName' || node.parent?.name !== 'MemberExpression') return null
  const owner = pathOf(doc, node.parent.firstChild!)
  return owner && { names: [...owner.names, name], from: owner.from }
}

/** Null unless the character at `at` is part of a variable's name, or of a field that is reached by dots alone. */
export function namePathAt(doc: Text, tree: Tree, at: number): NamePath | null {
  const node = tree.resolveInner(at, 1)
  return node.firstChild ? null : pathOf(doc, node)
}
