/** What the page driver leaves on `window` for the script that it injects next. */
export interface Injection {
  /** Resolves when no load is under way, held back or being decoded, to a number that rises with each one. */
  readonly quiet: () => Promise<unknown>
}

export const INJECTION = /* @__PURE__ */ Symbol.for('wirehud.injection')

/** Marks a hud that reads flags with the prefix `hud.`. The page driver gives the bare names to one that does not. */
export const READS_PREFIX = /* @__PURE__ */ Symbol.for('wirehud.readsPrefix')
