/** What the page driver leaves on `window` for the script that it injects next. */
export interface Injection {
  /** Resolves when the browser has no request under way, to the number that there have been. */
  readonly quiet: () => Promise<unknown>
}

export const INJECTION = /* @__PURE__ */ Symbol.for('wirehud.injection')
