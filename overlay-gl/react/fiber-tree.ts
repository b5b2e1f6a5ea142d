// Reads the internals of React and R3F. Where they have changed, `scan` returns null.
import type { World } from '@dimforge/rapier3d-compat'
import { _roots } from '@react-three/fiber'
import type { Camera, Matrix4, Object3D } from 'three'
import { reactRoots } from '../../engine/scene-subject/react-roots.ts'
import { componentNamesUnder, type Fiber, hookValues } from '../../engine/scene-subject/component-names.ts'
import type { Composer } from '../frame/composer-watcher.ts'

type StepCallbacks = Set<{ current(): void }>

/** What @react-three/rapier keeps for a rigid body or a collider. */
export interface BodyState {
  readonly object: Object3D
  readonly rigidBody?: object
  readonly collider?: object
  readonly meshType?: string
  readonly getMatrix?: (out: Matrix4) => unknown
}

/** The context value of @react-three/rapier's `<Physics>`. */
export interface PhysicsContext {
  /** A proxy. Touching it after `<Physics>` has unmounted makes a new world. */
  world: World
  beforeStepCallbacks: StepCallbacks
  afterStepCallbacks: StepCallbacks
  rigidBodyStates?: ReadonlyMap<number, BodyState>
  colliderStates?: ReadonlyMap<number, BodyState>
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

/** Does what React's devtools hook does for a game that has no `<Overlay>`. */
export function shareRoot(canvas: HTMLCanvasElement): void {
  const root = _roots?.get(canvas)
  if (root?.store) reactRoots().set(root.store, root.fiber)
}

export function componentNames(canvas: HTMLCanvasElement): Map<Object3D, string> | null {
  const root = rootOf(canvas)?.current
  return root ? componentNamesUnder([root]) : null
}

export interface CameraControls {
  autoRotate?: boolean
}

/** Whose a `useFrame` callback is, where that can be told. */
export type CallbackOwner = CameraControls | 'composer' | 'physics'

/** The controls of three, three-stdlib and camera-controls all have this shape. */
function isCameraControls(value: unknown): value is CameraControls {
  if (typeof value !== 'object' || !value || 'isObject3D' in value) return false
  const { update, object, camera } = value as { update?: unknown; object?: Camera; camera?: Camera }
  return typeof update === 'function' && (object?.isCamera ?? camera?.isCamera ?? false)
}

function ownerOf(fiber: Fiber): CallbackOwner | undefined {
  const { child, memoizedProps } = fiber
  if (typeof memoizedProps?.onStep === 'function' && 'updatePriority' in memoizedProps) return 'physics'
  // A component that only has a ref to controls may be the player, so they must be all that it renders or makes.
  if (!child)
    return hookValues(fiber)
      .flatMap((value) => (Array.isArray(value) ? [value[0]] : []))
      .find(isCameraControls)
  if (child.sibling) return undefined
  const provided = child.memoizedProps?.value as { composer?: Composer } | null | undefined
  if (Array.isArray(provided?.composer?.passes)) return 'composer'
  if (typeof child.type !== 'string') return undefined
  return [child.stateNode, child.stateNode?.object].find(isCameraControls) as CameraControls | undefined
}

/** By the ref in which `useFrame` keeps its callback. Names are no help, since a minifier changes them. */
export function callbackOwners(canvas: HTMLCanvasElement): Map<unknown, CallbackOwner> {
  const owners = new Map<unknown, CallbackOwner>()
  const stack = [rootOf(canvas)?.current]
  for (let fiber = stack.pop(); fiber; fiber = stack.pop()) {
    const owner = ownerOf(fiber)
    if (owner) for (const value of hookValues(fiber)) owners.set(value, owner)
    for (let { child } = fiber; child; child = child.sibling) stack.push(child)
  }
  return owners
}
