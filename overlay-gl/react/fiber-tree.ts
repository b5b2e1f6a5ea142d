// The only file that reads the internals of React and R3F. Where they have changed, `scan` returns null.
import type { World } from '@dimforge/rapier3d-compat'
import { _roots, type RootState } from '@react-three/fiber'
import type { Object3D } from 'three'
import type { Composer } from '../host/composer-watcher.ts'

interface Fiber {
  tag: number
  type: { name?: string; displayName?: string; render?: { name: string } } | string | null
  stateNode: { object?: Object3D } | null
  child: Fiber | null
  sibling: Fiber | null
  return: Fiber | null
  memoizedState: unknown
  memoizedProps: Record<string, unknown> | null
}

export type StepCallbacks = Set<{ current(): void }>

/** The context value of @react-three/rapier's `<Physics>`. */
export interface PhysicsContext {
  /** A proxy. Touching it after `<Physics>` has unmounted makes a new world. */
  world: World
  beforeStepCallbacks: StepCallbacks
  afterStepCallbacks: StepCallbacks
  step(seconds: number): void
}

export interface FoundPhysics {
  context: PhysicsContext
  props: { timeStep?: number | 'vary'; updateLoop?: string; updatePriority?: number; paused?: boolean }
}

export interface TreeScan {
  physics: FoundPhysics[]
  composers: Composer[]
  /** Whether a Suspense boundary shows its fallback. */
  suspended: boolean
  /** Whether React has updates still to render. */
  updating: boolean
}

const SUSPENSE_TAG = 13
/** R3F's own components, which stand around everything. */
const WRAPPERS = /^(_?ErrorBoundary|_?class|\w*Provider|\w*Context|Bridge|_a|.)?\d*$/

function rootOf(canvas: HTMLCanvasElement): { current?: Fiber; pendingLanes?: number } | undefined {
  return _roots?.get(canvas)?.fiber
}

/** A value that changes with each commit. It alternates between two, so it can miss an even number of them. */
export function commitMark(canvas: HTMLCanvasElement): unknown {
  return rootOf(canvas)?.current
}

export function scan(canvas: HTMLCanvasElement): TreeScan | null {
  const root = rootOf(canvas)
  if (!root?.current) return null
  const found: TreeScan = { physics: [], composers: [], suspended: false, updating: Boolean(root.pendingLanes) }
  const stack = [root.current]
  for (let parent = stack.pop(); parent; parent = stack.pop()) {
    if (parent.tag === SUSPENSE_TAG && parent.memoizedState !== null) found.suspended = true
    for (let fiber = parent.child; fiber; fiber = fiber.sibling) {
      stack.push(fiber)
      const value = fiber.memoizedProps?.value as Partial<PhysicsContext & { composer: Composer }> | null | undefined
      if (value?.afterStepCallbacks instanceof Set && value.world) {
        found.physics.push({ context: value as PhysicsContext, props: parent.memoizedProps ?? {} })
      } else if (Array.isArray(value?.composer?.passes)) found.composers.push(value.composer)
    }
  }
  return found
}

/** The name of the nearest component around each object that is the outermost of what that component renders. */
export function componentNames(canvas: HTMLCanvasElement): Map<Object3D, string> | null {
  const root = rootOf(canvas)?.current
  if (!root) return null
  const names = new Map<Object3D, string>()
  const visit = (parent: Fiber, owner: string): void => {
    for (let fiber = parent.child; fiber; fiber = fiber.sibling) {
      const { type, stateNode } = fiber
      const isHost = typeof type === 'string'
      const name = !isHost && (type?.displayName ?? type?.render?.name ?? type?.name)
      if (isHost && owner && stateNode?.object?.isObject3D) names.set(stateNode.object, owner)
      visit(fiber, isHost ? '' : name && !WRAPPERS.test(name) ? name.replace(/\$\d+$/, '') : owner)
    }
  }
  visit(root, '')
  return names
}

/** Runs the `useFrame` callbacks that simulate. Those above priority 0 render, and are left out. */
export function runFrameCallbacks(state: RootState, seconds: number): void {
  for (const { ref, priority, store } of state.internal.subscribers) {
    if (priority <= 0) ref.current(store.getState(), seconds)
  }
}
