// The text of probes, and of the closures through which they read variables.
import type { Scope, Variable } from 'eslint-scope'
import type { Node } from 'estree'
import type { File, Place } from './file.ts'
import { THIS } from './variables.ts'

const readerName = (file: File, count: number): string => `${file.prefix}Read${count}`

/** `outer` is the number of the reader that it leaves other variables to, or 0. `more` are further cases. */
export function readerOf(
  file: File,
  variables: readonly Variable[],
  outer: number,
  more: readonly string[] = [],
): string {
  const index = `${file.prefix}Index`
  const cases = variables.map((variable) => `case ${file.variables.indexOf(variable)}: return ${variable.name};`)
  cases.push(...more)
  if (outer > 0) cases.push(`default: return ${readerName(file, outer)}(${index});`)
  return `${index} => { switch (${index}) { ${cases.join(' ')} } }`
}

/** `self` is what gives `this`. */
function casesOfThis(file: File, { scope }: Place, self: string): string[] {
  const fields = file.variables.privateFields(scope.variableScope)
  return [`case ${THIS}: return ${self};`, ...fields.map(([name, index]) => `case ${index}: return ${self}.#${name};`)]
}

/** The place inside a scope. */
export function within(file: File, place: Place, scope: Scope | null): Place {
  return scope ? { ...place, scope, unread: [...place.unread, ...file.variables.declaredIn(scope)] } : place
}

/** At the start of a block, declares a reader for the variables that have none. Gives the place after it. */
export function declareReader(file: File, offset: number, place: Place, self = ''): Place {
  if (!place.probed || (place.unread.length === 0 && !self)) return place
  const readers = place.readers + 1
  const reader = readerOf(file, place.unread, place.readers, self ? casesOfThis(file, place, self) : [])
  file.output.insert(offset, `const ${readerName(file, readers)} = ${reader}; `)
  return { ...place, readers, unread: [] }
}

/** The expression that says a node is about to run, or '' if it gets none. */
export function probeOf(file: File, node: Node, place: Place): string {
  const site = place.probed ? file.siteOf(node, place) : null
  if (site === null) return ''
  if (place.unread.length > 0) return `${file.frame}.at(${site}, ${readerOf(file, place.unread, place.readers)})`
  return `${file.frame}.at(${site}${place.readers > 0 ? `, ${readerName(file, place.readers)}` : ''})`
}

/** A `catch` clause that shows the value to one of the frame's methods, and throws it on. */
export function passingCatch(file: File, method: 'threw' | 'caught'): string {
  const error = `${file.prefix}Error`
  return `catch (${error}) { throw ${file.frame}.${method}(${error}) }`
}
