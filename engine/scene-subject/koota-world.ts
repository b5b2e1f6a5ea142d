/** A koota `World`. Written out so that a game without koota needs none of its types. */
export interface KootaWorld {
  readonly entities: readonly number[]
  readonly traits: ReadonlySet<unknown>
  spawn(...traits: never[]): unknown
}
