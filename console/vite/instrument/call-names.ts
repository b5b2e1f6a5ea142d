// What a function is called in the stack.
import type { Node } from 'estree'
import type { Origins } from './origins.ts'

export class CallNames {
  readonly #parents: ReadonlyMap<Node, Node>
  readonly #origins: Origins

  constructor(parents: ReadonlyMap<Node, Node>, origins: Origins) {
    this.#parents = parents
    this.#origins = origins
  }

  /** Takes a function, a class, a static block or the value of a field. */
  of(node: Node): string {
    if (node.type === 'StaticBlock') return `${this.#classOf(node)} (static block)`
    const own = 'id' in node && node.id?.type === 'Identifier' ? this.#origins.nameOf(node.id) : null
    return own ?? this.#fromUse(node) ?? '(anonymous)'
  }

  #classOf(member: Node): string {
    return this.of(this.#parents.get(this.#parents.get(member)!)!)
  }

  #fromUse(node: Node): string | null {
    const parent = this.#parents.get(node)!
    switch (parent.type) {
      case 'MethodDefinition':
      case 'PropertyDefinition':
        if (parent.type === 'MethodDefinition' && parent.kind === 'constructor') return `new ${this.#classOf(parent)}`
        return `${this.#classOf(parent)}.${this.#key(parent.key, parent.computed)}`
      case 'Property':
        return this.#key(parent.key, parent.computed)
      case 'VariableDeclarator':
        return this.#lastWord(parent.id)
      case 'AssignmentPattern':
        return this.#lastWord(parent.left)
      // Fast Refresh wraps components, in `_c = …` and `_s(…)`. Those names are not in the source.
      case 'AssignmentExpression':
        return this.#lastWord(parent.left) ?? this.#fromUse(parent)
      case 'CallExpression':
      case 'NewExpression': {
        if (parent.callee === node) return null
        const callee = this.#lastWord(parent.callee)
        return callee ? `${callee} callback` : this.#fromUse(parent)
      }
      case 'ExportDefaultDeclaration':
        return 'default'
      default:
        return null
    }
  }

  #key(key: Node, computed: boolean): string {
    if (key.type === 'Literal') return String(key.value)
    if (key.type === 'PrivateIdentifier') return `#${key.name}`
    return !computed && key.type === 'Identifier' ? key.name : `[${this.#lastWord(key) ?? '…'}]`
  }

  #lastWord(node: Node): string | null {
    if (node.type === 'MemberExpression') return this.#key(node.property, node.computed)
    return node.type === 'Identifier' ? this.#origins.nameOf(node) : null
  }
}
