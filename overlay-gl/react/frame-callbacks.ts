import type { RootState } from '@react-three/fiber'
import { RUNS_IN_PAUSE } from '../../engine/time/runs-in-pause.ts'
import { type CallbackOwner, callbackOwners, type CameraControls } from './fiber-tree.ts'

/** One `useFrame`. */
export type Subscriber = RootState['internal']['subscribers'][number]
type Callback = Subscriber['ref']['current']

/**
 * What a callback does, and so what becomes of it in a pause. `game` is held. `live` goes on: camera controls and the
 * engine's own callbacks. `composer` is that of @react-three/postprocessing, and `render` any other above priority 0.
 */
export type Role = 'game' | 'live' | 'composer' | 'render'

/** Whether this release of R3F keeps its clock and its callbacks where `FrameBinding` looks for them. */
export function hasFrameLoop({ clock, internal }: Partial<RootState>): boolean {
  return typeof clock?.getDelta === 'function' && Array.isArray(internal?.subscribers)
}

/** The `useFrame` callbacks of one Canvas, and a way to come between R3F and each of them. */
export class FrameCallbacks {
  readonly #get: () => RootState
  readonly #first: Subscriber['ref']
  readonly #unsubscribe: () => void
  /** The game's callback for each ref that holds an interceptor. */
  readonly #intercepted = new Map<Subscriber['ref'], { callback: Callback; interceptor: Callback }>()
  #owners: Map<unknown, CallbackOwner> | null = null

  /** `onFrame` runs before all the callbacks of a frame, with the delta that they are about to get. */
  constructor(get: () => RootState, onFrame: (delta: number) => void) {
    this.#get = get
    this.#first = {
      current: (_, delta) => {
        this.#restoreAll()
        onFrame(delta)
      },
    }
    const store = { getState: get } as Subscriber['store']
    this.#unsubscribe = get().internal.subscribe(this.#first, Number.MIN_SAFE_INTEGER, store)
  }

  /** In the order they run. */
  get list(): Subscriber[] {
    return this.#get().internal.subscribers.filter(({ ref }) => ref !== this.#first)
  }

  ofRole(role: Role): Subscriber[] {
    // Only a callback above priority 0 can render, and most games have none, which saves the search of the tree.
    return this.list.filter((each) => (role !== 'render' || each.priority > 0) && this.roleOf(each) === role)
  }

  roleOf({ ref, priority }: Subscriber): Role {
    const owner = this.#ownerOf(ref)
    if (RUNS_IN_PAUSE in ref.current || typeof owner === 'object') return 'live'
    if (owner === 'composer') return 'composer'
    return priority > 0 && owner !== 'physics' ? 'render' : 'game'
  }

  controlsOf({ ref }: Subscriber): CameraControls | null {
    const owner = this.#ownerOf(ref)
    return typeof owner === 'object' ? owner : null
  }

  /** In the frame under way, R3F calls `run` in place of the callback. `call` runs the callback with a delta. */
  intercept({ ref }: Subscriber, run: (call: (delta: number) => void) => void): void {
    const callback = ref.current
    ref.current = (state, _, frame) => {
      this.#restore(ref)
      run((delta) => callback(state, delta, frame))
    }
    this.#intercepted.set(ref, { callback, interceptor: ref.current })
    // A callback that throws keeps the later ones from running, and so from restoring themselves.
    if (this.#intercepted.size === 1) queueMicrotask(() => this.#restoreAll())
  }

  dispose(): void {
    this.#restoreAll()
    this.#unsubscribe()
  }

  #ownerOf(ref: Subscriber['ref']): CallbackOwner | undefined {
    if (!this.#owners) {
      this.#owners = callbackOwners(this.#get().gl.domElement)
      // React commits between tasks, so the search holds for one frame or one slice of steps.
      queueMicrotask(() => {
        this.#owners = null
      })
    }
    return this.#owners.get(ref)
  }

  #restore(ref: Subscriber['ref']): void {
    const entry = this.#intercepted.get(ref)
    // A render of the component may have put a newer callback there.
    if (entry && ref.current === entry.interceptor) ref.current = entry.callback
    this.#intercepted.delete(ref)
  }

  #restoreAll(): void {
    for (const ref of this.#intercepted.keys()) this.#restore(ref)
  }
}
