// The contract between the overlay and a three.js renderer. `attach` chooses the backend, and no code above this
// folder asks which one it has. Everything here is in three's own terms: no GL or WebGPU object crosses it.
import type { BufferGeometry, Camera, Light, Material, Object3D, RenderTarget, Texture, Vector4 } from 'three'
import type { GpuTiming, Pass, TargetInfo } from '../../engine/profiling/frame-data.ts'
import type { Kind } from '../../engine/profiling/scope-ring.ts'
import type { OverlayPass } from '../paint/draw-list.ts'

export interface RendererBackend {
  readonly canvas: HTMLCanvasElement
  readonly pixelRatio: number
  /** The overlay can paint only while it is `ready`. In an XR session, frames go to the headset. */
  readonly status: 'ready' | 'lost' | 'xr'
  readonly pass: OverlayPass
  readonly depth: DepthCopy
  readonly resources: Resources

  /** Starts to report the renderer's work. It goes on after a lost context is restored. Call it once. */
  observe(events: RenderEvents): Observer
  /** Calls `hook` before each draw call, until the returned undo. Without hooks, draw calls cost nothing extra. */
  onDraw(hook: DrawHook): () => void
  /** Calls `hook` for each texture that the draw call under way samples, until the returned undo. */
  onSample(hook: (texture: Texture) => void): () => void
  /** Renders a scene to the canvas. Returns false, and does nothing, if that would not replace the whole picture. */
  renderToCanvas(scene: Object3D, camera: Camera): boolean
}

/** One call of `renderer.render`. The backend reuses the object, so copy what you keep. */
export interface RenderCall {
  readonly scene: Object3D
  readonly camera: Camera
  /** Null for the canvas. */
  readonly target: RenderTarget | null
  /** In device pixels from the bottom left. */
  readonly viewport: Vector4
}

/** Render calls nest, as a mirror's does inside the scene's. Every start has its end, also when the game throws. */
export interface RenderEvents {
  /** Asked before each outermost render call. On false, that call and all inside it go unreported. */
  wantsRender(): boolean
  renderStarted(call: RenderCall): void
  renderEnded(threw: boolean): void
  shadowsStarted(): void
  shadowsEnded(lights: readonly Light[]): void
  /** The game has given the renderer post-processing steps to run by itself. */
  effectsChanged(effects: readonly object[]): void
  /** The game has just waited for a shader compile or an upload, since `startMs`. */
  stalled(name: string, kind: Kind, startMs: number, count: number, bytes: number): void
  /** The GPU times of an earlier frame have arrived. */
  gpuTimed(timing: GpuTiming): void
  /** The backend has let go of all that it had on the GPU. */
  contextLost(): void
  contextRestored(): void
}

/** A restored context has new counts and a new timer, so do not keep either. */
export interface Observer {
  readonly counts: DrawCounts
  readonly timer: GpuTimer
  /** Takes every wrapper off the renderer, and frees what the backend has on the GPU. */
  dispose(): void
}

/** Totals over all render calls since `restart`. */
export interface DrawCounts {
  readonly calls: number
  readonly triangles: number
  restart(): void
}

export type TimerMode = 'off' | 'frame' | 'passes'

/** Results come some frames later, through `gpuTimed`. */
export interface GpuTimer {
  /** Why nothing can be timed, or ''. */
  readonly problem: string
  beginFrame(frame: number, mode: TimerMode): void
  /** Charges the GPU work from here on to a pass's slot. */
  charge(slot: number): void
  /** Charges it to nothing, until the next `charge`. Call it before the browser gets control back. */
  suspend(): void
  endFrame(passes: readonly Pass[], slotCount: number): void
  abandonFrame(): void
  /** Reports each frame whose results are ready, oldest first. */
  poll(): void
}

/** The scene's depth, which shapes are tested against. */
export interface DepthCopy {
  /** Switch it on before the render call. Switching it off frees the copy. */
  setEnabled(enabled: boolean): void
  /** Call in `renderEnded` of an outermost render call. Returns false if that call's depth cannot be read. */
  copy(): boolean
}

export interface Resources {
  isUploaded(texture: Texture): boolean
  describeCanvas(): ReturnType<TargetInfo['describe']>
  /** What the renderer itself says it holds. */
  held(): { geometries: number; textures: number; programs: string[] }
}

/** One draw call. The backend reuses the object, so copy what you keep. */
export interface DrawCall {
  readonly object: Object3D
  readonly geometry: BufferGeometry
  readonly material: Material
  readonly camera: Camera
  /** Null for the canvas. */
  readonly target: RenderTarget | null
}

/** It may return a material to draw with, which later hooks see, or `skip` to leave the draw call out. */
export type DrawHook = (draw: DrawCall) => Material | 'skip' | void
