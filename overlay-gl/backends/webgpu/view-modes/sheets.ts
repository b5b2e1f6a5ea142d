import { type Material, type RenderTarget, Texture, Vector4 } from 'three'
import type { Copy, SheetStore, Target } from '../../modes/mode-picture.ts'
import { BACKGROUND, OVERDRAW_STEPS } from '../../view-modes.ts'
import { opaque, type TextureNode, textureNode, uniformLike } from '../own-draws/nodes.ts'
import { ScreenPass } from '../own-draws/screen-pass.ts'
import { flipBox } from '../renderer/boxes.ts'
import type { Parts } from '../renderer/parts.ts'

function within({ x, y, z, w }: Vector4, { width, height }: Target): Vector4 {
  const edges = new Vector4(x, y, x + z, y + w).clamp(
    new Vector4(0, 0, 0, 0),
    new Vector4(width, height, width, height),
  )
  return edges.setZ(edges.z - edges.x).setW(edges.w - edges.y)
}

function whole(sheet: RenderTarget): RenderTarget {
  sheet.viewport.set(0, 0, sheet.width, sheet.height)
  sheet.scissorTest = false
  return sheet
}

/** Sheets are render targets, which take the place of the game's. */
export class Sheets implements SheetStore<RenderTarget> {
  readonly #pass: ScreenPass
  readonly #sheets: RenderTarget[] = []
  readonly #source: TextureNode
  /** The scale and the offset from a place on the target to one on the source. */
  readonly #map = new Vector4()
  readonly #materials: Record<'over' | 'covering' | 'final', Material>
  #taken = 0

  /** With `counts`, the red channel counts surfaces. */
  constructor(parts: Parts, counts: boolean) {
    const pass = new ScreenPass(parts)
    const source = textureNode(parts.renderer, new Texture())
    const map = uniformLike(source, this.#map)
    const color = source.sample(source.uvNode.mul(map.xy).add(map.zw)).saturate()
    const covering = color.add(color.w.oneMinus().mul(opaque(counts ? 0 : BACKGROUND)))
    let final = covering
    for (const step of counts ? OVERDRAW_STEPS : []) {
      const reached = color.x
        .mul(255)
        .add(1.5 - step.from)
        .floor()
        .saturate()
      final = reached.mix(final, opaque(step.color))
    }
    this.#pass = pass
    this.#source = source
    this.#materials = {
      over: pass.newMaterial(color, true),
      covering: pass.newMaterial(covering),
      final: pass.newMaterial(final),
    }
  }

  take(target: Target): RenderTarget {
    const [width, height] = [target.width, target.height].map(Math.floor)
    const { depthBuffer = false, stencilBuffer = false } = target
    let sheet = this.#sheets[this.#taken] as RenderTarget | undefined
    const sameBuffers = sheet?.depthBuffer === depthBuffer && sheet.stencilBuffer === stencilBuffer
    if (!sameBuffers || sheet?.width !== width || sheet.height !== height) {
      sheet?.dispose()
      sheet = this.#pass.newTarget(width, height, { depthBuffer, stencilBuffer })
    }
    this.#sheets[this.#taken] = sheet
    this.#taken++
    this.clear(sheet, true, true, true)
    return sheet
  }

  clear(sheet: RenderTarget, color: boolean, depth: boolean, stencil: boolean): void {
    if (color || depth || stencil) this.#pass.clear(whole(sheet), color, depth, stencil)
  }

  move(copies: readonly Copy<RenderTarget>[], to: RenderTarget): void {
    for (const copy of copies) {
      const source = flipBox(copy.source, copy.from)
      const viewport = flipBox(copy.viewport, to)
      const [across, down] = [source.z / viewport.z / copy.from.width, source.w / viewport.w / copy.from.height]
      const left = source.x / copy.from.width - viewport.x * across
      const top = source.y / copy.from.height - viewport.y * down
      this.#map.set(across * to.width, down * to.height, left, top)
      this.#source.value = copy.from.texture
      to.viewport.copy(flipBox(within(copy.area, to), to))
      this.#pass.fill(to, this.#materials[copy.covers ? 'covering' : 'over'])
    }
    for (const { from } of copies) this.clear(from, true, false, false)
  }

  show(from: RenderTarget): void {
    this.#map.set(1, 1, 0, 0)
    this.#source.value = from.texture
    this.#pass.fill(null, this.#materials.final)
  }

  /** Frees the sheets that the frame did not need. */
  frameEnded(): void {
    for (const sheet of this.#sheets.splice(this.#taken)) sheet.dispose()
    this.#taken = 0
  }

  dispose(): void {
    this.#pass.dispose()
    for (const sheet of this.#sheets.splice(0)) sheet.dispose()
  }
}
