// The contract between the overlay and a three.js renderer. `attach` chooses the backend, and no code above this
// folder asks which one it has. Everything here is in three's own terms: no GL or WebGPU object crosses it.
import type { BufferGeometry, Camera, Light, Material, Object3D, RenderTarget, Texture, Vector4 } from 'three'
import type { PixelHit, PixelPicker } from '../../engine/devtools/pixel-picker.ts'
import type { GpuTiming, Pass, TargetInfo } from '../../engine/profiling/frame-data.ts'
import type { Census } from '../../engine/profiling/memory-ledger.ts'
import type { Kind } from '../../engine/profiling/scope-ring.ts'
import type { OverlayPass } from '../paint/draw-list.ts'
import type { Debugging } from './debugging.ts'
import type { Computes, ShaderTime } from './gpu-state.ts'

export interface RendererBackend {
  readonly canvas: HTMLCanvasElement
  readonly pixelRatio: number
  /** False where each point of a `Points` is one pixel, whatever its material's size. */
  readonly sizesPoints: boolean
  /**
   * The overlay can paint only while it is `ready`. In an XR session, frames go to the headset. While it is `starting`,
   * use only `observe` and what loads. Its parts are replaced when it has started, so do not keep them before.
   */
  readonly status: 'starting' | 'ready' | 'lost' | 'xr'
  /** Whether its device or its code is on the way. A held page runs no frame meanwhile, as during any load. */
  readonly startingUp?: boolean
  readonly pass: OverlayPass
  readonly depth: DepthCopy
  readonly resources: Resources
  readonly recorder: FrameRecorder
  /** Only some renderers have these, and only once they have started. */
  readonly shaderTime?: ShaderTime | undefined
  readonly computes?: Computes | undefined
  /** For a backend that is `starting`: resolves when it is ready, before the game's own wait for the renderer ends. */
  readonly started?: Promise<void>

  /** Starts to report the renderer's work. It goes on after a lost context is restored. Call it once. */
  observe(events: RenderEvents): Observer
  /** Calls `hook` before each draw call, until the returned undo. Without hooks, draw calls cost nothing extra. */
  onDraw(hook: DrawHook): () => void
  /** Calls `hook` for each texture that the draw call under way samples, until the returned undo. */
  onSample(hook: (texture: Texture) => void): () => void
  /** Resolves when the GPU has done the work that it has been given so far, or the context is lost. It never blocks. */
  workDone(): Promise<void>
  /** The code that picks is loaded on demand. */
  loadProbe(): Promise<PixelProbe>
  loadDebugging(): Promise<Debugging>
}

/** One call of `renderer.render`. The backend reuses the object, so copy what you keep. */
export interface RenderCall {
  readonly scene: Object3D
  readonly camera: Camera
  /** Null for the canvas. */
  readonly target: RenderTarget | null
  /** In device pixels from the bottom left. */
  readonly viewport: Vector4
  /** The same, or null while the scissor test is off. */
  readonly scissor: Vector4 | null
  /** If set, the viewports of an ArrayCamera's cameras count from the top, in units of this many device pixels. */
  readonly paneUnit?: number
  /** Whether it clears the colour by itself. */
  readonly clears: boolean
  /** The effect that makes it, such as `Bloom`, where the renderer knows that. */
  readonly effect?: string
}

/** Render calls nest, as a mirror's does inside the scene's. Every start has its end, also when the game throws. */
export interface RenderEvents {
  /** Asked before each outermost render or compute call. On false, that call and all inside it go unreported. */
  wantsRender(): boolean
  renderStarted(call: RenderCall): void
  renderEnded(threw: boolean): void
  shadowsStarted(): void
  shadowsEnded(lights: readonly Light[]): void
  /** The game runs `count` compute shaders. `name` may be ''. Calls of the same name and `key` are runs of one pass. */
  computeStarted(name: string, key: number, count: number): void
  computeEnded(): void
  /** The game has given the renderer post-processing steps to run by itself. */
  effectsChanged(effects: readonly object[]): void
  /** The game has just waited for a shader compile or an upload, since `startMs`. */
  stalled(name: string, kind: Kind, startMs: number, count: number, bytes: number): void
  /** The GPU times of an earlier frame have arrived. */
  gpuTimed(timing: GpuTiming): void
  /** The backend has let go of all that it had on the GPU. */
  contextLost(): void
  contextRestored(): void
  /** A backend that was `starting` is ready. */
  started(): void
  /** The overlay cannot work on this renderer, or no longer. The error says why. */
  failed(error: unknown): void
}

/** A restored context has new counts and a new timer, so do not keep either. */
export interface Observer {
  readonly counts: DrawCounts
  readonly timer: GpuTimer
  /** Whether the game has just awaited the renderer, so that its frame may go on in a later microtask. */
  readonly awaiting?: boolean
  /** The id of the animation frame that the renderer has requested for itself, if no code of the game's runs in it. */
  readonly idleRequest?: number
  /** Takes every wrapper off the renderer, and frees what the backend has on the GPU. */
  dispose(): void
}

/** Totals over all render calls since `restart`, those of replays too. Whoever replays puts them back. */
export interface DrawCounts {
  calls: number
  triangles: number
  /** The calls whose sizes come from a buffer on the GPU. Their triangles are not counted. */
  indirectCalls?: number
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
  /** Call before a frame's render calls. It frees all but the first `slots` copies, and null also switches copying off. */
  keep(slots: number | null): void
  /** Call in `renderEnded` of an outermost render call. Returns false if that call's depth cannot be read. */
  copy(slot: number): boolean
}

export interface Resources {
  isUploaded(texture: Texture): boolean
  describeCanvas(): ReturnType<TargetInfo['describe']>
  /** Null until `load` has resolved. Allocations are counted from `observe` on, but the code that reads them loads on demand. */
  memory: GpuMemory | null
  load(): Promise<void>
}

/** What the game is known to be using. Whatever it holds beyond that is reported as unused. */
export interface InUse {
  /** Objects that were drawn. All of the scene that each belongs to is in use. */
  readonly objects: Iterable<Object3D>
  readonly textures: Iterable<Texture>
  readonly targets: Iterable<RenderTarget>
  /** Targets that were drawn to at any time, whether they are still in use or not. */
  readonly knownTargets: Iterable<RenderTarget>
  /** False if no whole frame was watched, so that the game may be drawing other scenes too. */
  readonly complete: boolean
}

/** The target is undefined once it has been collected. */
export type TargetNamer = (target: RenderTarget | undefined, textureName: string) => string

/** A texture as the GPU holds it. */
export interface GpuImage {
  /** The same for textures that share their storage. */
  readonly id: object
  readonly width: number
  readonly height: number
  /** With its mipmaps. NaN if it is not known. */
  readonly bytes: number
}

export interface GpuMemory {
  /** What the game holds. It walks the scenes in use, to estimate what was there before `observe`. */
  take(inUse: InUse, targetName: TargetNamer): Census
  /** The size that a target has on the GPU. */
  sizeOf(target: RenderTarget): { width: number; height: number; samples: number }
  /** Null for a texture that is not on the GPU. */
  imageOf(texture: Texture): GpuImage | null
}

/** Records the calls that a game makes of its renderer. Stopped, it costs nothing. A lost context stops it. */
export interface FrameRecorder {
  readonly running: boolean
  /** Each render call notes the values of up to `maxObjects` objects. Calling it again changes only that limit. */
  start(maxObjects: number): void
  /** Also forgets the calls that were not taken. */
  stop(): void
  /** Forgets the calls that were made before the game's running callback. */
  dropEarlierCallbacks(): void
  /** The calls since the last `take`. Call it as the frame ends: it keeps the values that have changed since each call. */
  take(): Recording
  /** Runs calls that are not the game's. */
  ignore(work: () => void): void
  /** The code that replays is loaded on demand. */
  loadPlayer(): Promise<FramePlayer>
}

/** One frame's calls. Only the backend that recorded them can read them. */
export interface Recording {
  readonly renderCalls: number
}

/** How much of the picture a replay draws anew. What builds on earlier frames, as a trail does, is left as it is. */
export type Reach = 'all' | 'part' | 'none'

/** Render calls through one camera are made through another. */
export interface CameraSwap {
  readonly from: Camera
  /** Is asked before each of those calls, while `from` has the values that it had in that call. */
  readonly to: () => Camera
  /** Chooses the levels of detail and the instances of batched meshes, in place of the camera that draws. */
  readonly culling: Camera | undefined
}

export interface PlayOptions {
  readonly cameras?: CameraSwap | undefined
  readonly onDraw?: DrawHook | undefined
  /** Shows the scene without the effects that build on earlier frames. See `canBypass`. */
  readonly bypass?: boolean | undefined
}

export interface FramePlayer {
  /** Stands in for a frame of one render call that was not recorded. Null if that call would not replace the picture. */
  recordingOf(scene: Object3D, camera: Camera): Recording | null
  reach(recording: Recording): Reach
  /**
   * Whether a frame whose reach is `none` can be played all the same. It then gives the game's picture whatever has
   * changed, or with `bypass` the scene as it is now.
   */
  canBypass?(recording: Recording): boolean
  /** Whether the game may later read something that a replay draws off screen. `camera` is that of the main view. */
  outlastsFrame(recording: Recording, camera: Camera | undefined): boolean
  /**
   * Makes the calls again, with the scene as it is now. The renderer's state and counters, `Math.random` and the game's
   * objects are as before afterwards. Do not play a recording whose reach is `none`, unless it can be bypassed.
   */
  play(recording: Recording, options?: PlayOptions): void
  /** The canvas's pixels, in the task that drew them. */
  readCanvas(): Uint32Array
}

/** One pixel of a frame. */
export interface Spot {
  /** In device pixels from the canvas's bottom left. */
  readonly x: number
  readonly y: number
  /** Without one, only the main view is drawn. */
  readonly recording: Recording | null
  /** The main view. Its viewport is where its picture lies on the canvas. */
  readonly main: Pick<RenderCall, 'scene' | 'camera' | 'target' | 'viewport'>
  readonly cameras?: CameraSwap | undefined
  /** Whether a render call only copies or filters a picture. */
  isEffect(scene: Object3D, camera: Camera): boolean
  /** Whether an object's draw calls through a camera are left out. */
  ignores(object: Object3D, camera: Camera): boolean
}

/** Draw calls that follow each other. */
export interface Run {
  /** One for each draw call. */
  readonly objects: readonly Object3D[]
  /** The number of its last draw call, among those that the trace made. */
  readonly last: number
}

/** Gives the last run that changed the pixel, or null if it shows the background. Call one of the two, once. */
export interface Trace {
  read(): Run | null
  /** Never blocks. */
  readLater(): Promise<Run | null>
}

/** Draws a frame's views again off screen, at one pixel, with the game's own materials. It leaves no trace. */
export interface PixelProbe {
  /** Looking at the pixel is slow, so it is done once for each run. A draw call of `alone` is a run by itself. */
  trace(spot: Spot, alone: WeakSet<Object3D>): Trace
  /** The instance and the point that one draw call of a trace puts on the pixel. It waits for the GPU. */
  measure(spot: Spot, draw: number): PixelHit | null
  readonly uniformsOf: PixelPicker['uniformsOf']
  readonly textureEdited?: PixelPicker['textureEdited']
  readonly paneOf: PixelPicker['paneOf']
}

/** One draw call. The backend reuses the object, so copy what you keep. */
export interface DrawCall {
  readonly object: Object3D
  readonly geometry: BufferGeometry
  readonly material: Material
  readonly camera: Camera
  /** Null for the canvas. */
  readonly target: RenderTarget | null
  /** Whether its shader finds the top of a render target's picture at v = 0, and not at v = 1. */
  readonly samplesFromTop?: boolean
}

/** It may return a material to draw with, which later hooks see, or `skip` to leave the draw call out. */
export type DrawHook = (draw: DrawCall) => Material | 'skip' | void
