// Writes a function as `if (unarmed) { plain body } else { probed body }`. Both are in the function itself, so `this`,
// `arguments`, `super` and the frames of `error.stack` are as they were.
import type { Scope, Variable } from 'eslint-scope'
import type { Function as FunctionNode, Node, PropertyDefinition, StaticBlock } from 'estree'
import type { File, Place, Visit } from './file.ts'
import { declareReader, passingCatch, probeOf } from './probes.ts'
import { endOf, holdsFunction, isDirective, isFunction, startOf } from './tree.ts'

/** Inside more second copies than this, code is written once, with probes. Otherwise each level would double it. */
export const MAX_COPIES = 1

/** A frame that does nothing, for a function that was turned into a string and runs away from its file. */
const NO_FRAME = 'new Proxy({}, { get: () => (value) => value })'
const COMMENT_OR = { arrow: /\/\/.*|\/\*[^]*?\*\/|(=>)/g, brace: /\/\/.*|\/\*[^]*?\*\/|(\{)/g }

interface Body {
  readonly owner: Node
  readonly scope: Scope
  readonly start: number
  readonly end: number
  /** Statements, or an expression whose value is returned. */
  readonly content: readonly Node[] | Node
  /** What gives `this` to a reader, or ''. */
  readonly self: string
  /** A call that can wait may outlast the moment that a breakpoint is set, so both of its bodies have probes. */
  readonly waits: boolean
}

/** The offset after the next such token, in code that has no strings. */
function after(code: string, from: number, token: keyof typeof COMMENT_OR): number {
  const pattern = COMMENT_OR[token]
  pattern.lastIndex = from
  let match = pattern.exec(code)!
  while (!match[1]) match = pattern.exec(code)!
  return pattern.lastIndex
}

const isVar = ({ defs }: Variable): boolean =>
  defs.some((each) => each.type === 'Variable' && each.parent.kind === 'var')
const isParameter = ({ defs }: Variable): boolean => defs.some((each) => each.type === 'Parameter')

/** A function's own scope lets a function share its name with another or with a `var`. A block does not. */
const fitsInBlock = (scope: Scope): boolean =>
  scope.variables.every((variable) => {
    const functions = variable.defs.filter((each) => each.type === 'FunctionName').length
    return functions === 0 || (functions === 1 && !isVar(variable))
  })

/**
 * A variable that any closure captures lives on the heap, which is slow. So the probed body declares its own copies of
 * the parameters and `var` variables for its readers to capture. Gives null where a closure may share the originals.
 */
function copiesOf(file: File, { owner, scope }: Body): string | null {
  if (isFunction(owner) && owner.params.some(holdsFunction)) return null
  const parameters = scope.variables.filter(isParameter).map(({ name }) => name)
  const vars = scope.variables.filter((each) => isVar(each) && !isParameter(each)).map(({ name }) => name)
  const held = parameters.map((name) => `const ${file.prefix}_${name} = ${name}; `)
  const copies = [...parameters.map((name) => `${name} = ${file.prefix}_${name}`), ...vars]
  return `${held.join('')}{ ${copies.length > 0 ? `let ${copies.join(', ')}; ` : ''}`
}

function writeContent(file: File, { content, start, end }: Body, place: Place, visit: Visit): void {
  if (Array.isArray(content)) {
    for (const statement of content) visit(statement, place)
    return
  }
  const probe = probeOf(file, content as Node, place)
  const [open, close] = place.probed && !place.catches ? [`${file.frame}.end((`, '))'] : ['(', ')']
  file.output.insert(start, `${probe && `${probe}; `}return ${open}`)
  visit(content as Node, place)
  file.output.insert(end, close)
}

function writeProbed(file: File, body: Body, outer: Place, visit: Visit): void {
  const { output, prefix, frame, variables } = file
  const copies = outer.onlyBody ? null : copiesOf(file, body)
  const enter = `${prefix}Enter(${outer.routine})`
  const made = outer.onlyBody ? `typeof ${prefix}Enter === "function" ? ${enter} : ${NO_FRAME}` : enter
  const heldThis = body.self === 'this' || !body.self ? '' : `, ${body.self} = this`
  output.insert(body.start, `${copies ?? '{ '}const ${frame} = ${made}${heldThis}; try { `)

  const unread = [...variables.declaredIn(body.scope), ...variables.capturedBy(body.scope)]
  const place = { ...outer, probed: true, unread, varsAreCopied: copies !== null }
  writeContent(file, body, declareReader(file, body.start, place, body.self), visit)
  const ending = place.catches
    ? `} ${passingCatch(file, 'threw')} finally { ${frame}.leave() }`
    : `${frame}.end() } finally { ${frame}.leaveOrFail() }`
  output.insert(body.end, `; ${ending} }`)
}

function placeIn(file: File, body: Body, outer: Place): Place {
  return {
    scope: body.scope,
    routine: file.routineOf(body.owner),
    probed: false,
    onlyBody: body.waits || outer.copies > MAX_COPIES,
    catches: true,
    copies: outer.copies,
    seesThis: body.self !== '',
    readers: 0,
    unread: [],
    varsAreCopied: false,
    inCatch: false,
    loops: [],
  }
}

function writeBody(file: File, body: Body, outer: Place, visit: Visit): void {
  const place = placeIn(file, body, outer)
  const nodes = [body.content].flat()
  if (!nodes.some((node) => file.origins.positionOf(node)) || !fitsInBlock(body.scope)) {
    for (const node of nodes) visit(node, place)
    return
  }
  const [open, close] = Array.isArray(body.content) ? [';', ''] : [' {', ' }']
  if (place.copies > MAX_COPIES) {
    file.output.insert(body.start, open)
    writeProbed(file, body, place, visit)
    file.output.insert(body.end, close)
    return
  }
  file.output.insert(body.start, `${open} if (${file.unarmed}) { `)
  if (body.waits) writeProbed(file, body, { ...place, catches: false }, visit)
  else writeContent(file, body, place, visit)
  file.output.insert(body.end, ' } else { ')
  file.output.rewind(body.start)
  writeProbed(file, body, { ...place, copies: place.copies + 1 }, visit)
  file.output.insert(body.end, ` }${close}`)
}

function selfOf(file: File, node: FunctionNode, outer: Place): string {
  if (node.type === 'ArrowFunctionExpression') return outer.seesThis ? 'this' : ''
  const parent = file.parents.get(node)!
  // Before `super()` there is no `this` to copy.
  return parent.type === 'MethodDefinition' && parent.kind === 'constructor' ? 'this' : `${file.prefix}This`
}

export function writeFunction(file: File, node: FunctionNode, outer: Place, visit: Visit): void {
  const scope = file.scopes.acquire(node, true)!
  const common = { owner: node, scope, self: selfOf(file, node, outer), waits: Boolean(node.async || node.generator) }
  let body: Body
  if (node.body.type === 'BlockStatement') {
    const directive = node.body.body.findLast(isDirective)
    const start = directive ? endOf(directive) : startOf(node.body) + 1
    const content = node.body.body.filter((statement) => !isDirective(statement))
    body = { ...common, start, end: endOf(node.body) - 1, content }
  } else {
    const start = after(file.code, node.params.length > 0 ? endOf(node.params.at(-1)!) : startOf(node), 'arrow')
    body = { ...common, start, end: endOf(node), content: node.body }
  }
  for (const parameter of node.params) visit(parameter, placeIn(file, body, outer))
  writeBody(file, body, outer, visit)
}

export function writeStaticBlock(file: File, node: StaticBlock, outer: Place, visit: Visit): void {
  const scope = file.scopes.acquire(node)!
  const [start, end] = [after(file.code, startOf(node), 'brace'), endOf(node) - 1]
  writeBody(file, { owner: node, scope, start, end, content: node.body, self: 'this', waits: false }, outer, visit)
}

/** A field's value is a statement of its own. While anything is armed, it runs in an arrow function. */
export function writeField(file: File, field: PropertyDefinition, outer: Place, visit: Visit): void {
  visit(field.key, outer)
  const { value } = field
  if (!value) return
  // A function or a class takes its name from the field, and would lose it inside another expression.
  if (isFunction(value) || value.type === 'ClassExpression' || !file.origins.positionOf(value)) {
    visit(value, { ...outer, probed: false, seesThis: true })
    return
  }
  const [start, end] = [startOf(value), endOf(value)]
  const body = {
    owner: value,
    scope: file.scopes.acquire(value)!,
    start,
    end,
    content: value,
    self: 'this',
    waits: false,
  }
  const place = placeIn(file, body, outer)
  if (!place.onlyBody) {
    file.output.insert(start, `${file.unarmed} ? (`)
    visit(value, place)
    file.output.insert(end, ') : ')
    file.output.rewind(start)
  }
  file.output.insert(start, '(() => { ')
  writeProbed(file, body, { ...place, copies: place.copies + 1 }, visit)
  file.output.insert(end, ' })()')
}
