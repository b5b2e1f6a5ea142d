// Reads the internals of R3F, and does not import it. Where they have changed, callbacks are not timed.
import type { Object3D } from 'three'
import type { Profiler } from '../../../engine/profiling/profiler.ts'
import { Kind } from '../../../engine/profiling/scope-ring.ts'
import { hookOwners } from '../../../engine/scene-subject/component-names.ts'
import { realNow } from '../../../engine/time/real-time.ts'

/** After a search of React's tree, there is none for this many times as long as it took. */
const REST = 50
/** Next after the callback with which `<Overlay>` holds the others, so that these wrappers go around its own. */
const PRIORITY = Number.MIN_SAFE_INTEGER + 1
const UNNAMED = 'unnamed components'

type Callback = (...args: unknown[]) => void
interface Ref {
  current: Callback
}
interface Store {
  getState(): {
    internal?: { subscribers?: { ref: Ref }[]; subscribe(ref: Ref, priority: number, store: Store): () => void }
  }
}

interface Timed {
  readonly ref: Ref
  readonly wrapper: Callback
  /** What the ref held before this frame. */
  inner: Callback
  name: string | undefined
  /** Whether the next callback is of a component of the same name, and so shares its scope. */
  continues: boolean
}

/** Puts each `useFrame` callback in a scope that has its component's name. */
export class UseFrameScopes {
  readonly #profiler: Profiler
  readonly #first: Ref = { current: () => this.#wrapAll() }
  readonly #known = new WeakMap<Ref, Timed>()
  /** The callbacks of the frame under way. */
  readonly #wrapped: Timed[] = []
  #scene: Object3D | undefined
  #store: Store | undefined
  #unsubscribe: (() => void) | undefined
  /** The token of the scope that is open, or -1. */
  #token = -1
  #nextSearchMs = 0

  constructor(profiler: Profiler) {
    this.#profiler = profiler
  }

  /** Times the callbacks of a scene's Canvas from its next frame on, or none. Returns whether this call has started it. */
  follow(scene: Object3D | undefined): boolean {
    const store = (scene as { __r3f?: { root?: Store } } | undefined)?.__r3f?.root
    if (store === this.#store) return false
    this.#unsubscribe?.()
    this.#scene = scene
    this.#store = store
    this.#unsubscribe = undefined
    const internal = store?.getState?.().internal
    if (!Array.isArray(internal?.subscribers)) return false
    // R3F sorts the list in place, and may be going through it now.
    internal.subscribers = [...internal.subscribers]
    this.#unsubscribe = internal.subscribe(this.#first, PRIORITY, store!)
    return true
  }

  /** A render gives a ref another callback, so they are wrapped anew for each frame. */
  #wrapAll(): void {
    this.#unwrapAll()
    // A step may leave a callback out.
    queueMicrotask(this.#unwrapAll)
    const wrapped = this.#wrapped
    const subscribers = this.#store?.getState().internal?.subscribers ?? []
    for (let i = subscribers.findIndex(({ ref }) => ref === this.#first) + 1; i < subscribers.length; i++) {
      const { ref } = subscribers[i]
      const timed = this.#known.get(ref) ?? this.#create(ref)
      timed.inner = ref.current
      ref.current = timed.wrapper
      wrapped.push(timed)
    }
    if (realNow() >= this.#nextSearchMs && wrapped.some(({ name }) => name === undefined)) this.#findNames()
    for (let i = 0; i < wrapped.length; i++)
      wrapped[i].continues = i + 1 < wrapped.length && wrapped[i].name === wrapped[i + 1].name
  }

  #create(ref: Ref): Timed {
    const wrapper: Callback = (state, delta, frame) => {
      let returned = false
      if (ref.current === wrapper) ref.current = timed.inner
      if (this.#token < 0) this.#token = this.#profiler.open(timed.name ?? UNNAMED, Kind.component)
      try {
        timed.inner(state, delta, frame)
        returned = true
      } finally {
        // A callback that throws keeps the later ones from running.
        if (!returned) this.#unwrapAll()
        else if (!timed.continues) this.#closeScope()
      }
    }
    const timed: Timed = { ref, wrapper, inner: ref.current, name: undefined, continues: false }
    this.#known.set(ref, timed)
    return timed
  }

  #findNames(): void {
    const startMs = realNow()
    const owners = hookOwners(this.#scene!, new Set(this.#wrapped.map(({ ref }) => ref)))
    for (const timed of this.#wrapped) timed.name ??= owners.get(timed.ref) || UNNAMED
    this.#nextSearchMs = startMs + REST * (realNow() - startMs)
  }

  #closeScope(): void {
    if (this.#token >= 0) this.#profiler.close(this.#token)
    this.#token = -1
  }

  readonly #unwrapAll = (): void => {
    this.#closeScope()
    for (const { ref, wrapper, inner } of this.#wrapped) if (ref.current === wrapper) ref.current = inner
    this.#wrapped.length = 0
  }
}
