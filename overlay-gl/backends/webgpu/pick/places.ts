import { type Camera, type RenderTarget, Vector2, Vector4 } from 'three'
import type { Spot } from '../../backend.ts'
import { carry, holds, type Place } from '../../probing/sheets.ts'
import { flipBox, readBoxes } from '../renderer/boxes.ts'
import type { NodeRenderer, RenderContext } from '../renderer/internals.ts'
import type { NodeBuffers } from './node-buffers.ts'

interface SizedPlace extends Place {
  readonly all: Vector4
}

/** For the canvas, this is the target that three draws to before its output pass, if it needs one. */
const surfaceOf = (context: RenderContext | null): RenderTarget | null =>
  context?.textures ? context.renderTarget : null

function overlap(a: Vector4, b: Vector4): Vector4 {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)]
  return new Vector4(x, y, Math.min(a.x + a.z, b.x + b.z) - x, Math.min(a.y + a.w, b.y + b.w) - y)
}

/** A replay's sheets, by what they stand for. Each `bind` gives null if the spot is out of its reach. */
export class Places {
  readonly #buffers: NodeBuffers
  readonly #spot: Spot
  readonly #whole: boolean
  readonly #known = new Map<RenderTarget | null, SizedPlace>()

  constructor(buffers: NodeBuffers, spot: Spot, whole: boolean) {
    this.#buffers = buffers
    this.#spot = spot
    this.#whole = whole
  }

  has(surface: RenderTarget): boolean {
    return this.#known.has(surface)
  }

  bindForDraws(context: RenderContext, of: RenderTarget | null): Place | null {
    const place = this.#placeFor(context, of)
    return place && this.#bind(place, context.scissor ? flipBox(context.scissorValue, context) : place.all)
  }

  /** For the clear that begins a pass. */
  bindForClear(context: RenderContext, of: RenderTarget | null): Place | null {
    const place = this.#placeFor(context, of)
    const scissor = context.scissor ? flipBox(context.scissorValue, context) : null
    return place && this.#bindCleared(place, flipBox(context.viewportValue, context), scissor)
  }

  /** For a call of `renderer.clear`. A sheet that has not been drawn to has nothing to clear. */
  bindKnown(renderer: NodeRenderer, context: RenderContext | null): Place | null {
    const place = this.#known.get(surfaceOf(context))
    if (!place) return null
    const boxes = { camera: {} as Camera, viewport: new Vector4(), scissor: null }
    readBoxes(renderer, boxes)
    return this.#bindCleared(place, boxes.viewport, boxes.scissor)
  }

  /** The output pass puts only its viewport and its scissor box on the canvas, however much was cleared before it. */
  #bindCleared(place: SizedPlace, viewport: Vector4, scissor: Vector4 | null): Place | null {
    if (!place.of && place.linear) return this.#bind(place, overlap(viewport, scissor ?? viewport))
    return this.#bind(place, scissor && this.#buffers.scissorsClears ? scissor : place.all)
  }

  #bind(place: SizedPlace, reach: Vector4): Place | null {
    const { sheet, at, all } = place
    const box = overlap(reach, all)
    if (this.#whole ? box.z <= 0 || box.w <= 0 : !holds(box, at)) return null
    this.#buffers.bind(sheet, this.#whole ? box : new Vector4(sheet.x, sheet.y, 1, 1))
    return place
  }

  #placeFor(context: RenderContext, of: RenderTarget | null): SizedPlace | null {
    const surface = surfaceOf(context)
    const known = this.#known.get(surface)
    if (known) return known
    const { x, y, main } = this.#spot
    const all = new Vector4(0, 0, context.width, context.height)
    const picture = of && flipBox(of.viewport, of)
    const at = this.#whole ? new Vector2(all.z - 1, all.w - 1) : new Vector2(x, y)
    if (picture && !this.#whole) {
      if (!holds(main.viewport, at)) return null
      carry(at, main.viewport, picture)
    }
    if (!holds(all, at)) return null
    const sheet = this.#buffers.sheetFor(context, Math.floor(at.x), Math.floor(at.y))
    const place = { sheet, of, at, picture, all, linear: surface !== null }
    this.#known.set(surface, place)
    this.#bind(place, all)
    this.#buffers.mark()
    this.#buffers.clear(true, true)
    return place
  }
}
