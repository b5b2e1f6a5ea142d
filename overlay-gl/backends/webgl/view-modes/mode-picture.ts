import { type Object3D, type RenderTarget, Vector4 } from 'three'
import type { FrameView } from '../../view-modes.ts'
import type { Copy, Sheet, Sheets } from './sheets.ts'

/** A view that was drawn off screen, and that the game has not put on the canvas yet. */
interface Waiting extends Copy {
  readonly target: RenderTarget
  readonly scene: Object3D
}

/** Boxes that share a pixel's width, by rounding, do not overlap. */
const overlap = (a: Vector4, b: Vector4): boolean =>
  Math.min(a.x + a.z - b.x, b.x + b.z - a.x, a.y + a.w - b.y, b.y + b.w - a.y) > 1

/** One frame's picture in a mode. The canvas and each target get a sheet, and views go to the canvas's as the game shows them. */
export class ModePicture {
  readonly #sheets: Sheets
  readonly #whole: Vector4
  readonly #canvas: Sheet
  readonly #ofTargets = new Map<RenderTarget, Sheet>()
  /** The targets whose colour has been cleared since anything was drawn to them. */
  readonly #cleared = new Set<RenderTarget>()
  #waiting: Waiting[] = []

  constructor(sheets: Sheets, { width, height }: HTMLCanvasElement) {
    this.#sheets = sheets
    this.#whole = new Vector4(0, 0, width, height)
    this.#canvas = sheets.take(width, height)
  }

  /** False for a target that keeps its picture from an earlier frame. */
  has(target: RenderTarget): boolean {
    return this.#ofTargets.has(target)
  }

  sheetOf(target: RenderTarget | null): Sheet {
    if (!target) return this.#canvas
    const sheet = this.#ofTargets.get(target) ?? this.#sheets.take(Math.floor(target.width), Math.floor(target.height))
    this.#ofTargets.set(target, sheet)
    return sheet
  }

  /** A composer reuses a target before the view in it has reached the canvas, so a target's colour is cleared only later. */
  clear(target: RenderTarget | null, color: boolean, depth: boolean, stencil: boolean): void {
    const sheet = target ? this.#ofTargets.get(target) : this.#canvas
    if (sheet) this.#sheets.clear(sheet, color && !target, depth, stencil)
    if (target && color) this.#cleared.add(target)
  }

  /** Call after a view's clears and before its draw calls. `source` is its viewport in the target. */
  addView(view: FrameView, scene: Object3D, target: RenderTarget, source: Vector4): void {
    const from = this.sheetOf(target)
    const cleared = this.#cleared.delete(target)
    const [viewport, area] = [view.viewport, view.area].map((share) => this.#inPixels(share))
    const under = this.#waiting.find((other) => other.from === from && overlap(other.source, source))
    if (under?.area.equals(area)) {
      // Supersampling draws one scene several times over.
      if (cleared && under.scene === scene) this.#sheets.clear(from, true, false, false)
      return
    }
    if (under) this.showTargets([target])
    this.#waiting.push({ from, source, viewport, area, covers: view.covers && cleared, target, scene })
  }

  /** An effect has drawn to this viewport of a target or the canvas. */
  effectDrawn(target: RenderTarget | null, viewport: Vector4): void {
    if (target) this.#cleared.delete(target)
    else this.showTargets(this.#waiting.filter(({ area }) => overlap(area, viewport)).map((view) => view.target))
  }

  /** Insets go over the views that they lie in. */
  showTargets(targets: readonly RenderTarget[]): void {
    const shown = this.#waiting.filter(({ target }) => targets.includes(target))
    this.#waiting = this.#waiting.filter((view) => !shown.includes(view))
    shown.sort((a, b) => b.area.z * b.area.w - a.area.z * a.area.w)
    if (shown.length > 0) this.#sheets.move(shown, this.#canvas)
  }

  finish(): void {
    this.showTargets([...this.#ofTargets.keys()])
    this.#sheets.show(this.#canvas, this.#whole)
  }

  #inPixels(share: Vector4): Vector4 {
    const { z: width, w: height } = this.#whole
    return new Vector4(width, height, width, height).multiply(share).round()
  }
}
