// Compiles a text with the project's own Vite plugins, and leaves the module graph as it is.
import { stripVTControlCharacters } from 'node:util'
import * as vite from 'vite'
import { clip } from '../../../engine/base/text.ts'
import type { Diagnostic } from '../../../engine/debugger/plugin-link.ts'
import { clientSide } from './client-side.ts'
import { type Place, placeAt, writtenAt } from './places.ts'

export const TRIAL = '?wirehud-trial'

const FIRST: Place = { line: 1, column: 1 }

export interface Import extends Place {
  readonly specifier: string
  readonly dynamic: boolean
}

export type Trial = { readonly diagnostic: Diagnostic } | { readonly diagnostic: null; readonly imports: Import[] }

interface CompilerError extends Error {
  /** The column counts from 0. */
  readonly loc?: { readonly line: number; readonly column: number }
  readonly pos?: number
  /** Vite 8 has the places here. */
  readonly errors?: readonly CompilerError[]
}

interface Node {
  readonly type?: string
  readonly start: number
  readonly source?: Node | null
  readonly value?: unknown
}

/** Carries the compiled code out of the chain of plugins. */
class Compiled extends Error {
  readonly output: string
  readonly map: object | null

  constructor(output: string, map: object | null) {
    super('compiled')
    this.output = output
    this.map = map
  }

  placeOf(offset: number): Place {
    const { line, column } = writtenAt(this.map, placeAt(this.output, offset)) ?? FIRST
    return { line, column }
  }
}

/** Ends a trial before Vite's import analysis, which would record the text's imports and hot boundaries as the running ones. */
export const endTrials = (): vite.Plugin => ({
  name: 'wirehud:end-trials',
  enforce: 'post',
  transform(code, id) {
    if (id.endsWith(TRIAL)) throw new Compiled(code, this.getCombinedSourcemap())
  },
})

/** The compiler's own sentence, without its heading, the file's name and the excerpt. */
function sentenceOf({ message }: Error): string {
  const lines = stripVTControlCharacters(message).split('\n')
  const first = lines.find((line) => line.trim() && !/^\w+ failed with \d+ errors?:/.test(line)) ?? message
  return clip(first.replace(/^.*\?wirehud-trial[:\d]*\s*(ERROR: )?|^\[\w+\] (Error: )?/, '').trim(), 300)
}

function importsOf(compiled: Compiled): Import[] {
  const imports: Import[] = []
  const nodes = [vite.parseAst(compiled.output, { showSemanticErrors: true }) as unknown as Node]
  for (const node of nodes) {
    const { type, source } = node
    if (source?.type === 'Literal' && typeof source.value === 'string')
      imports.push({ specifier: source.value, dynamic: type === 'ImportExpression', ...compiled.placeOf(source.start) })
    for (const child of Object.values(node)) if (child && typeof child === 'object') nodes.push(child as Node)
  }
  return imports
}

export async function compile(server: vite.ViteDevServer, file: string, text: string): Promise<Trial> {
  const { pluginContainer } = clientSide(server)
  const outcome = (await pluginContainer
    .transform(text, file + TRIAL)
    .catch((error: unknown) => error)) as CompilerError
  if (!(outcome instanceof Compiled)) {
    const loc = outcome.loc ?? outcome.errors?.[0]?.loc
    const place = loc?.line ? { line: loc.line, column: loc.column + 1 } : FIRST
    return { diagnostic: { ...place, message: sentenceOf(outcome) } }
  }
  // Vite sends plain JavaScript on without parsing it.
  try {
    return { diagnostic: null, imports: importsOf(outcome) }
  } catch (error) {
    return {
      diagnostic: { ...outcome.placeOf((error as CompilerError).pos ?? 0), message: sentenceOf(error as Error) },
    }
  }
}
