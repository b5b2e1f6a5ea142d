import type { EncodedSourceMap } from '@jridgewell/trace-mapping'
import type { Program } from 'estree'
import { File, type Place } from './file.ts'
import { readerOf } from './probes.ts'
import { endOf, isDirective } from './tree.ts'
import { Writer } from './writer.ts'

export interface Module {
  /** From the project's root. */
  readonly path: string
  /** JavaScript, with its tree and its map to the source. */
  readonly code: string
  readonly program: Program
  readonly map: EncodedSourceMap
}

/** Later plugins search the code for such text as `import.meta.url`, and must not find it in the copy of the source. */
const inertJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[.$/]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)

/** The offset after the `#!` line and the directives. */
function headerOffset({ code, program }: Module): number {
  const directive = program.body.findLast(isDirective)
  return directive ? endOf(directive) : (/^#!.*\r?\n/.exec(code)?.[0].length ?? 0)
}

/** Gives the code with probes, and its mappings to `module.code`. `probes` is what it imports them by. */
export function addProbes(module: Module, probes: string): { code: string; mappings: string } {
  const file = new File(module.path, module.code, module.program, module.map)
  const { prefix, frame, output } = file
  const scope = file.scopes.acquire(module.program, true)!
  const imports = `import { armed as ${prefix}Armed, register as ${prefix}Register } from ${JSON.stringify(probes)}`
  output.insert(headerOffset(module), `;${imports}; const ${frame} = ${prefix}Enter(0); `)

  const place: Place = {
    scope,
    routine: 0,
    probed: true,
    onlyBody: true,
    catches: false,
    copies: 0,
    seesThis: false,
    readers: 0,
    unread: [],
    varsAreCopied: false,
    inCatch: false,
    loops: [],
  }
  const writer = new Writer(file)
  for (const statement of module.program.body) writer.visit(statement, place)

  // These are hoisted, since in a circle of imports a function can be called before its file's top level has run.
  const reader = readerOf(file, file.variables.declaredIn(scope), 0)
  const registered = `${prefix}Register(${inertJson(file.describe(module.path))}, ${reader})`
  const enter = `function ${prefix}Enter(${prefix}Routine) { return (${prefix}File ??= ${registered})(${prefix}Routine) }`
  return output.finish(`;${frame}.leave(); var ${prefix}File; ${enter}`)
}

/** Whether this is code that `addProbes` has made. */
export const hasProbes = (code: string): boolean => /import \{ armed as \$wh/.test(code)
