// A pixel is given a marker colour, and looked at after each run of draw calls. The last run that changed it is what it shows.
import { type IUniform, LessDepth, LessEqualDepth, type Object3D, type RenderTarget, type WebGLRenderer } from 'three'
import type { PixelHit } from '../../../../engine/devtools/pixel-picker.ts'
import type { PixelProbe, Run, Spot, Trace } from '../../backend.ts'
import { instanceCountOf } from '../../instance-count.ts'
import { withOverrides } from '../../overrides.ts'
import type { Holder } from '../../scene-values.ts'
import { isMark, ProbeBuffers } from './probe-buffers.ts'
import { unprojector } from './unproject.ts'
import { type DrawArguments, type Place, ViewReplay, type Visitor } from './view-replay.ts'

export interface ProbeNeeds {
  readonly workDone: () => Promise<void>
  readonly hasOutputPass: () => boolean
  readonly pass: { painting: boolean }
}

interface KeptRun extends Run {
  readonly slot: number
  /** Where its picture is by now. Null is the canvas. */
  of: RenderTarget | null
}

/** Cuts the draw calls into runs, and has the pixel copied after each. */
class Runs implements Visitor {
  kept: KeptRun[] = []
  slots = 0
  readonly #buffers: ProbeBuffers
  readonly #alone: WeakSet<Object3D>
  #open: Object3D[] = []
  #draws = 0

  constructor(buffers: ProbeBuffers, alone: WeakSet<Object3D>) {
    this.#buffers = buffers
    this.#alone = alone
  }

  draw([, , , , object]: DrawArguments, make: () => void, place: Place): void {
    const alone = this.#alone.has(object)
    if (alone) this.ended(place)
    make()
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

export class WebGLProbe implements PixelProbe {
  readonly #renderer: WebGLRenderer
  readonly #needs: ProbeNeeds

  constructor(renderer: WebGLRenderer, needs: ProbeNeeds) {
    this.#renderer = renderer
    this.#needs = needs
  }

  readonly uniformsOf: PixelProbe['uniformsOf'] = (material) => {
    const { properties } = this.#renderer
    // `get` would make an entry for a material that has none.
    if (properties.has?.(material) === false) return undefined
    return (properties.get(material) as { uniforms?: Record<string, IUniform> }).uniforms
  }

  trace(spot: Spot, alone: WeakSet<Object3D>): Trace {
    const buffers = new ProbeBuffers(this.#renderer, this.#needs.pass)
    const runs = new Runs(buffers, alone)
    this.#play(spot, buffers, runs)
    const count = Math.max(runs.slots, 1)
    return {
      read() {
        const slots = buffers.readSlots(count)
        buffers.dispose()
        return runs.lastChanged(slots)
      },
      readLater: async () => {
        const finish = buffers.beginReadingSlots(count)
        buffers.dispose()
        await this.#needs.workDone()
        // The read also waits for the frames that have queued up behind a slow trace.
        await this.#needs.workDone()
        return runs.lastChanged(finish())
      },
    }
  }

  measure(spot: Spot, draw: number): PixelHit | null {
    const buffers = new ProbeBuffers(this.#renderer, this.#needs.pass)
    let draws = 0
    let finish = (): PixelHit | null => null
    this.#play(spot, buffers, {
      draw: (args, make, place) => {
        if (draws <= draw) make()
        if (draws === draw) finish = this.#measure(buffers, args, make, place)
        draws++
      },
      clear(make) {
        if (draws <= draw) make()
      },
      ended() {},
      shown() {},
    })
    const hit = finish()
    buffers.dispose()
    return hit
  }

  #play(spot: Spot, buffers: ProbeBuffers, visitor: Visitor): void {
    try {
      new ViewReplay(this.#renderer, buffers, spot, this.#needs.hasOutputPass()).play(visitor)
    } catch (error) {
      buffers.dispose()
      throw error
    }
  }

  /** Call right after the draw call. It repeats it, which spoils the sheet for later ones. */
  #measure(buffers: ProbeBuffers, args: DrawArguments, make: () => void, place: Place): () => PixelHit {
    const [camera, , geometry, material, object] = args
    const instances = instanceCountOf(object, geometry)
    const repeat = (count: number, values: Holder): void => {
      const holder = material as unknown as Holder
      const overrides = Object.entries(values).map(([key, value]) => ({ holder, key, value }))
      withOverrides(instances ? [...overrides, { ...instances, value: count }] : overrides, make)
    }
    // The depth is now that of the whole draw call, so a repeat passes only where the instance that shows is drawn.
    const depthFunc = material.depthFunc === LessDepth ? LessEqualDepth : material.depthFunc
    const colorOf = (count: number): string => {
      buffers.mark()
      repeat(count, { depthFunc, stencilWrite: false })
      return buffers.readPixel(place.sheet).subarray(0, 3).join()
    }
    const needed = instances ? fewestThatGive(instances.count, colorOf) : 1
    buffers.clearDepth()
    repeat(needed, { depthTest: true, depthWrite: true, depthFunc: LessEqualDepth, stencilWrite: false })
    const unproject = unprojector(this.#renderer, camera, material, place.at)
    const instance = instances?.idAt(needed - 1) ?? null
    return () => ({ object, instance, ...unproject(buffers.readDepth(place.sheet)) })
  }
}

/** The smallest count from 1 that has the colour of the whole count. WebGL can draw only the first instances of a call. */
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
