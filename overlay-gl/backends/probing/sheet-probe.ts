// A pixel is given a marker colour, and looked at after each run of draw calls. The last run that changed it is what it shows.
import { LessDepth, LessEqualDepth, type Object3D, type RenderTarget } from 'three'
import type { PixelHit } from '../../../engine/devtools/pixel-picker.ts'
import type { PixelProbe, Run, Spot, Trace } from '../backend.ts'
import { type Buffers, isMark, type Place, type Replay, type SheetDraw, type Visitor } from './sheets.ts'

interface KeptRun extends Run {
  readonly slot: number
  /** Where its picture is by now. Null is the canvas. */
  of: RenderTarget | null
}

/** Cuts the draw calls into runs, and has the pixel copied after each. */
class Runs implements Visitor {
  kept: KeptRun[] = []
  slots = 0
  readonly #buffers: Buffers
  readonly #alone: WeakSet<Object3D>
  #open: Object3D[] = []
  #draws = 0

  constructor(buffers: Buffers, alone: WeakSet<Object3D>) {
    this.#buffers = buffers
    this.#alone = alone
  }

  draw(draw: SheetDraw, place: Place): void {
    const { object } = draw
    const alone = this.#alone.has(object)
    if (alone) this.ended(place)
    draw.make()
    this.#open.push(object)
    this.#draws++
    // Of n draw calls this makes about 2√n runs, none longer than √n.
    if (alone || this.#open.length ** 2 >= this.#draws) this.ended(place)
  }

  clear(make: () => void, color: boolean, place: Place): void {
    make()
    if (!color) return
    this.ended(place)
    this.kept = this.kept.filter(({ of }) => of !== place.of)
  }

  ended({ sheet, of }: Place): void {
    if (this.#open.length === 0) return
    this.#buffers.copyToSlot(sheet, this.slots)
    this.#buffers.mark()
    this.kept.push({ objects: this.#open, last: this.#draws - 1, slot: this.slots, of })
    this.slots++
    this.#open = []
  }

  shown(): void {
    for (const run of this.kept) run.of = null
  }

  lastChanged(slots: Uint8Array): Run | null {
    return this.kept.findLast(({ slot }) => !isMark(slots, slot)) ?? null
  }
}

function play({ buffers, play }: Replay, spot: Spot, visitor: Visitor): void {
  try {
    play(spot, visitor, false)
  } catch (error) {
    buffers.dispose()
    throw error
  }
}

function trace(replay: Replay, spot: Spot, alone: WeakSet<Object3D>): Trace {
  const { buffers } = replay
  const runs = new Runs(buffers, alone)
  play(replay, spot, runs)
  const count = Math.max(runs.slots, 1)
  return {
    read() {
      const slots = buffers.readSlots(count)
      buffers.dispose()
      return runs.lastChanged(slots)
    },
    async readLater() {
      const reading = buffers.readSlotsLater(count)
      buffers.dispose()
      return runs.lastChanged(await reading)
    },
  }
}

/** Call right after the draw call. It repeats it, which spoils the sheet for later ones. */
function measureDraw(buffers: Buffers, draw: SheetDraw, { sheet }: Place): () => PixelHit {
  const { object, material } = draw
  const instances = draw.instances()
  // The depth is now that of the whole draw call, so a repeat passes only where the instance that shows is drawn.
  const depthFunc = material.depthFunc === LessDepth ? LessEqualDepth : material.depthFunc
  const colorOf = (count: number): string => {
    buffers.mark()
    draw.make({ depthFunc, stencilWrite: false }, count)
    return buffers.readSheet(sheet, false).subarray(0, 3).join()
  }
  const needed = instances ? fewestThatGive(instances.count, colorOf) : 1
  buffers.clearDepth()
  draw.make({ depthTest: true, depthWrite: true, depthFunc: LessEqualDepth, stencilWrite: false }, needed)
  const unproject = draw.unprojector()
  const instance = instances?.idAt(needed - 1) ?? null
  return () => ({ object, instance, ...unproject(buffers.readDepth(sheet)) })
}

function measure(replay: Replay, spot: Spot, wanted: number): PixelHit | null {
  let draws = 0
  let finish = (): PixelHit | null => null
  play(replay, spot, {
    draw(draw, place) {
      if (draws <= wanted) draw.make()
      if (draws === wanted) finish = measureDraw(replay.buffers, draw, place)
      draws++
    },
    clear(make) {
      if (draws <= wanted) make()
    },
    ended() {},
    shown() {},
  })
  const hit = finish()
  replay.buffers.dispose()
  return hit
}

export function sheetProbe(newReplay: () => Replay): Pick<PixelProbe, 'trace' | 'measure'> {
  return {
    trace: (spot, alone) => trace(newReplay(), spot, alone),
    measure: (spot, draw) => measure(newReplay(), spot, draw),
  }
}

/** The smallest count from 1 that has the colour of the whole count. Only the first instances of a call can be drawn by themselves. */
function fewestThatGive(whole: number, colorOf: (count: number) => string): number {
  const wanted = colorOf(whole)
  let [low, high] = [1, whole]
  while (low < high) {
    const middle = Math.floor((low + high) / 2)
    if (colorOf(middle) === wanted) high = middle
    else low = middle + 1
  }
  return low
}
