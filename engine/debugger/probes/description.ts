// What the transform says of a file. It is written into the file, and the probes refer to its entries by index.

export interface VariableDescription {
  /** As the source has it. */
  readonly name: string
  /** A variable of the module's own scope is read through the file's reader, and any other through its call's. */
  readonly kind: 'inner' | 'module' | 'import' | 'this'
  /** For the statements of its own function, it has no value before this offset. Reading it would throw, which is slow. */
  readonly setAt: number
}

/** The variables that a statement can see, the innermost first. */
export interface ViewDescription {
  readonly local: readonly number[]
  readonly closure: readonly number[]
  /** Those that its function mentions. */
  readonly module: readonly number[]
  /** Variables of the module that another of the same name hides there. */
  readonly hidden: readonly number[]
}

export type SiteDescription = readonly [line: number, column: number, routine: number, view: number, offset: number]

export interface FileDescription {
  readonly path: string
  readonly text: string
  /** The name of each function. The first is the top level. */
  readonly routines: readonly string[]
  readonly variables: readonly VariableDescription[]
  readonly views: readonly ViewDescription[]
  readonly sites: readonly SiteDescription[]
}

/** Gives a variable's value by its index. */
export type Reader = (variable: number) => unknown
