const SCOPE_CAPACITY = 65_536

/** The last three are GL work that can stall a frame. They have a count and bytes, and no children. */
const SCOPE_KINDS = ['game', 'tick', 'component', 'pass', 'overlay', 'compile', 'texture', 'buffer'] as const
export const Kind = { game: 0, tick: 1, component: 2, pass: 3, overlay: 4, compile: 5, texture: 6, buffer: 7 } as const
export type Kind = (typeof Kind)[keyof typeof Kind]

export interface Scope {
  readonly name: string
  readonly kind: (typeof SCOPE_KINDS)[number]
  readonly depth: number
  /** From the start of its frame. */
  readonly startMs: number
  readonly ms: number
  readonly count: number
  readonly bytes: number
}

/** The newest scopes in the order they began, a column for each field. Scope `n` is at `slotOf(n)`. */
export class ScopeRing {
  /** How many were ever added. */
  head = 0
  /** Grows with the first scopes, since filling it at the start takes milliseconds. */
  readonly names: string[] = []
  readonly kinds = new Uint8Array(SCOPE_CAPACITY)
  readonly depths = new Uint8Array(SCOPE_CAPACITY)
  readonly startMs = new Float64Array(SCOPE_CAPACITY)
  readonly endMs = new Float64Array(SCOPE_CAPACITY)
  readonly counts = new Uint32Array(SCOPE_CAPACITY)
  readonly bytes = new Float64Array(SCOPE_CAPACITY)

  /** Returns the slot, whose times the caller fills in. */
  add(name: string, kind: Kind, depth: number): number {
    const slot = slotOf(this.head++)
    this.names[slot] = name
    this.kinds[slot] = kind
    this.depths[slot] = depth
    this.counts[slot] = 0
    this.bytes[slot] = 0
    return slot
  }

  /** Whether scope `n` has not been overwritten yet. */
  holds(n: number): boolean {
    return n >= this.head - SCOPE_CAPACITY
  }

  copy(n: number, frameStartMs: number): Scope {
    const slot = slotOf(n)
    return {
      name: this.names[slot],
      kind: SCOPE_KINDS[this.kinds[slot]],
      depth: this.depths[slot],
      startMs: this.startMs[slot] - frameStartMs,
      ms: this.endMs[slot] - this.startMs[slot],
      count: this.counts[slot],
      bytes: this.bytes[slot],
    }
  }
}

export const slotOf = (n: number): number => n & (SCOPE_CAPACITY - 1)

export const isStall = ({ kind }: Scope): boolean => SCOPE_KINDS.indexOf(kind) >= Kind.compile
