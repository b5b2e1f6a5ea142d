/** Where a page has a function that gives its `Abilities`, once the verbs have loaded. The MCP server calls it. */
export const ABILITIES: unique symbol = Symbol.for('wirehud.abilities')

export interface Abilities {
  /** Whether the store's subject is a game on the engine. */
  readonly engine: boolean
  /** Whether the Vite plugin has instrumented the game. */
  readonly debugger?: boolean
}
