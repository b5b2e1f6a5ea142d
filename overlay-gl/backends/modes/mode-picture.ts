import { type Object3D, type RenderTarget, Vector4 } from 'three'
import type { FrameView } from '../view-modes.ts'

/** A render target, or something that stands for one. */
export type Target = Pick<RenderTarget, 'width' | 'height'> &
  Partial<Pick<RenderTarget, 'depthBuffer' | 'stencilBuffer'>>

/** A part of a sheet, and its place on another. All boxes are in pixels from the bottom left. */
export interface Copy<Sheet> {
  readonly from: Sheet
  readonly source: Vector4
  readonly viewport: Vector4
  readonly area: Vector4
  /** Whether it hides what is there also where nothing was drawn. */
  readonly covers: boolean
}

/** A mode draws to sheets of its own, with one sample, where no tone mapping or effect can reach its colours. */
export interface SheetStore<Sheet> {
  /** An empty sheet, until the frame has ended. */
  take(target: Target): Sheet
  clear(sheet: Sheet, color: boolean, depth: boolean, stencil: boolean): void
  /** Lays the copies over a sheet in their order, and empties the sheets that they came from. */
  move(copies: readonly Copy<Sheet>[], to: Sheet): void
  /** Replaces the canvas's picture. */
  show(from: Sheet, whole: Vector4): void
}

/** A view that was drawn off screen, and that the game has not put on the canvas yet. */
interface Waiting<Sheet> extends Copy<Sheet> {
  readonly target: Target
  readonly scene: Object3D
}

/** Boxes that share a pixel's width, by rounding, do not overlap. */
const overlap = (a: Vector4, b: Vector4): boolean =>
  Math.min(a.x + a.z - b.x, b.x + b.z - a.x, a.y + a.w - b.y, b.y + b.w - a.y) > 1

/** One frame's picture in a mode. The canvas and each target get a sheet, and views go to the canvas's as the game shows them. */
export class ModePicture<Sheet> {
  readonly #sheets: SheetStore<Sheet>
  readonly #whole: Vector4
  readonly #canvas: Sheet
  readonly #ofTargets = new Map<Target, Sheet>()
  /** The targets whose colour has been cleared since anything was drawn to them. */
  readonly #cleared = new Set<Target>()
  #waiting: Waiting<Sheet>[] = []

  constructor(sheets: SheetStore<Sheet>, { width, height }: HTMLCanvasElement) {
    this.#sheets = sheets
    this.#whole = new Vector4(0, 0, width, height)
    this.#canvas = sheets.take({ width, height })
  }

  /** False for a target that keeps its picture from an earlier frame. */
  has(target: Target): boolean {
    return this.#ofTargets.has(target)
  }

  sheetOf(target: Target | null): Sheet {
    if (!target) return this.#canvas
    const sheet = this.#ofTargets.get(target) ?? this.#sheets.take(target)
    this.#ofTargets.set(target, sheet)
    return sheet
  }

  /** A composer reuses a target before the view in it has reached the canvas, so a target's colour is cleared only later. */
  clear(target: Target | null, color: boolean, depth: boolean, stencil: boolean): void {
    const sheet = target ? this.#ofTargets.get(target) : this.#canvas
    if (sheet) this.#sheets.clear(sheet, color && !target, depth, stencil)
    if (target && color) this.#cleared.add(target)
  }

  /** Call after a view's clears and before its draw calls. `source` is its viewport in the target. */
  addView(view: FrameView, scene: Object3D, target: Target, source: Vector4): void {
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
  effectDrawn(target: Target | null, viewport: Vector4): void {
    if (target) this.#cleared.delete(target)
    else this.showTargets(this.#waiting.filter(({ area }) => overlap(area, viewport)).map((view) => view.target))
  }

  /** Insets go over the views that they lie in. */
  showTargets(targets: readonly Target[]): void {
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
