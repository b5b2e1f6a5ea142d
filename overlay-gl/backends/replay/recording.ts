// A frame as the calls that the game made of its renderer, in the terms that both of three's renderers share.
import {
  type BufferGeometry,
  type Camera,
  Color,
  type Material,
  type RenderTarget,
  type Texture,
  type Vector2,
  Vector4,
} from 'three'
import type { Recording } from '../backend.ts'
import type { Override } from '../scene-values.ts'

export type Methods = Record<string, (...args: unknown[]) => unknown>

export interface AnyRenderer {
  readonly autoClear: boolean
  readonly autoClearColor: boolean
  getSize(target: Vector2): Vector2
  getViewport(target: Vector4): Vector4
  getScissor(target: Vector4): Vector4
  getScissorTest(): boolean
  getClearColor(target: Color): Color
  getClearAlpha(): number
  getRenderTarget(): RenderTarget | null
  getActiveCubeFace(): number
  getActiveMipmapLevel(): number
}

/** What the renderer's setters have set, each as the arguments that set it again. */
export interface Settings {
  readonly setViewport: number[]
  readonly setScissor: number[]
  readonly setScissorTest: [boolean]
  readonly setClearColor: [Color, number]
  readonly setRenderTarget: [RenderTarget | null, number, number]
}

export function readSettings(renderer: AnyRenderer): Settings {
  return {
    setViewport: renderer.getViewport(new Vector4()).toArray(),
    setScissor: renderer.getScissor(new Vector4()).toArray(),
    setScissorTest: [renderer.getScissorTest()],
    setClearColor: [renderer.getClearColor(new Color()), renderer.getClearAlpha()],
    setRenderTarget: [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()],
  }
}

/** One clear, one copy, or a run of draw calls into one target. */
export interface Write {
  /** A copy writes to a texture. Null is the canvas. */
  readonly to: RenderTarget | Texture | null
  readonly reads: Set<RenderTarget | Texture | null>
  /** Whether it was made by a render call inside another, other than for a shadow. */
  readonly nested: boolean
  /** The effect that made it, if a replay can leave out all that this effect does. */
  readonly effect?: object | undefined
  /** The first of its draw calls. */
  readonly draw: { readonly geometry: BufferGeometry; readonly material: Material; readonly camera: Camera } | undefined
  draws: number
}

/** One call that the game made itself, with all that three did inside it. */
export interface Step {
  /** The renderer, one of its state's buffers, or the context. */
  readonly owner: object
  readonly method: string
  readonly args: unknown[]
  /** As they were before the call. */
  readonly settings: Settings
  readonly writes: Write[]
  overrides: Override[]
}

export interface CallRecording extends Recording {
  readonly steps: readonly Step[]
  readonly endSettings: Settings
  readonly width: number
  readonly height: number
  /** Each target that the game bound, with its GPU object as the frame ended. A disposed one had none. */
  readonly framebuffers: ReadonlyMap<RenderTarget, unknown>
}
