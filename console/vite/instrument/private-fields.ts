// A private field can be read only from inside its class, so a function's probes read those that it mentions.
import type { Scope } from 'eslint-scope'
import type { Class, Node } from 'estree'
import { childrenOf, isFunction } from './tree.ts'

function mentionsIn(node: Node): string[] {
  if (
    node.type === 'MemberExpression' &&
    node.object.type === 'ThisExpression' &&
    node.property.type === 'PrivateIdentifier'
  )
    return [node.property.name]
  const hasOwnThis = (child: Node): boolean =>
    child.type === 'ClassBody' || (isFunction(child) && child.type !== 'ArrowFunctionExpression')
  return childrenOf(node).flatMap((child) => (hasOwnThis(child) ? [] : mentionsIn(child)))
}

/** False for a method or a getter. */
function isField(name: string, from: Scope): boolean {
  for (let scope: Scope | null = from; scope; scope = scope.upper) {
    const members = scope.type === 'class' ? (scope.block as Class).body.body : []
    const member = members.find(
      (each) => 'key' in each && each.key.type === 'PrivateIdentifier' && each.key.name === name,
    )
    if (member) return member.type === 'PropertyDefinition'
  }
  return false
}

/** The names, without `#`, of the fields of `this` that a function mentions. */
export const privateFieldsOf = (routine: Scope): string[] =>
  [...new Set(mentionsIn(routine.block as Node))].filter((name) => isField(name, routine))
