import type { Plugin } from 'vite'

export interface InstrumentOptions {
  /** Gives a module's path from the project's root, or null if it is to be left alone. */
  readonly pathOf: (id: string) => string | null
  /** What instrumented code imports `engine/debugger/probes` by. */
  readonly probes: string
}

/** Adds probes to the game's files, after Vite's own TypeScript and JSX step. */
export function instrument(_options: InstrumentOptions): Plugin {
  return { name: 'wirehud:instrument', apply: 'serve' }
}
