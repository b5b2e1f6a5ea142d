/** A render target, or the canvas. */
export interface TargetInfo {
  readonly name: string
  describe(): { width: number; height: number; format: string; samples: number }
}

/** A named part of the game's frame: one render call, or several under one name. Its figures exclude nested passes. */
export class Pass {
  name = ''
  calls = 0
  triangles = 0
  /** How many compute shaders it ran. */
  dispatches = 0
  cpuMs = 0
  /** Which of a GpuTiming's `slotMs` is this pass. */
  readonly slot: number
  /** Whether it has been added to the frame's list of passes yet. */
  listed = false
  /** Whether the next render call of the same name continues it, as the blurs of a bloom do. */
  joins = false
  /** How often it ran in the frame. What joins it counts as one run. */
  count = 1
  /** Later work with the same name and key is another run of it. NaN keeps it apart. */
  key = NaN
  /** The number of its latest CPU scope. */
  scope = 0
  /** What it drew to, what it sampled, and the passes that had drawn that. Empty unless the frame was graphed. */
  readonly writes: TargetInfo[] = []
  readonly reads: TargetInfo[] = []
  readonly inputs: Pass[] = []

  constructor(slot: number) {
    this.slot = slot
  }

  /** The name, with the count if it ran more than once. */
  get label(): string {
    return this.count > 1 ? `${this.name} ×${this.count}` : this.name
  }

  reset(name: string, joins: boolean, key: number): this {
    this.name = name
    this.count = 1
    this.key = key
    this.joins = joins
    this.calls = 0
    this.triangles = 0
    this.dispatches = 0
    this.cpuMs = 0
    this.listed = false
    if (this.writes.length > 0) {
      this.writes.length = 0
      this.reads.length = 0
      this.inputs.length = 0
    }
    return this
  }
}

/** The first slots hold GPU time that belongs to none of the game's passes. Passes use the slots after them. */
export const Slot = { unattributed: 0, overlay: 1, dropped: 2, firstPass: 3 } as const

/** The timer results of one frame. The object is reused once it has been handed on. */
export class GpuTiming {
  frame = 0
  /** Whether each pass was timed, and not only the whole frame. */
  detailed = false
  /** The frame's passes in order, and the slot of each. */
  readonly names: string[] = []
  readonly slots: number[] = []
  /** NaN for a pass that began after the query pool had run out. */
  readonly slotMs: number[] = []
  /** Everything but the overlay. */
  totalMs = 0
  droppedSegments = 0

  setPasses(passes: readonly Pass[], slotCount: number): void {
    const named = this.detailed ? passes.length : 0
    if (this.names.length !== named) {
      this.names.length = named
      this.slots.length = named
    }
    for (let i = 0; i < named; i++) {
      this.names[i] = passes[i].name
      this.slots[i] = passes[i].slot
    }
    if (this.slotMs.length !== slotCount) this.slotMs.length = slotCount
  }

  clearTimes(): void {
    this.slotMs.fill(NaN)
    this.totalMs = 0
  }

  add(slot: number, ms: number): void {
    this.slotMs[slot] = (this.slotMs[slot] || 0) + ms
    if (slot !== Slot.overlay) this.totalMs += ms
  }
}
