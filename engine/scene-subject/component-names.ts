// Reads the internals of React and R3F, and imports neither. Where they have changed, objects keep their own names.
import type { Object3D } from 'three'
import { noteMixersIn } from './cards/known-mixers.ts'
import { reactRoots } from './react-roots.ts'

interface Component {
  name?: string
  displayName?: string
  render?: { name: string }
}

export interface Fiber {
  tag: number
  type: (Component & (() => unknown)) | Component | string | null
  stateNode: { object?: Object3D; isObject3D?: boolean } | null
  child: Fiber | null
  sibling: Fiber | null
  return: Fiber | null
  memoizedState: unknown
  memoizedProps: Record<string, unknown> | null
}

/** R3F's store. That of a portal names the store around it. */
interface FiberStore {
  getState?(): { previousRoot?: FiberStore }
}

/** Bundlers number the names that clash. It is '' for a fiber that is no component. */
function componentName({ type }: Fiber): string {
  if (typeof type === 'string' || !(typeof type === 'function' || type?.render)) return ''
  return String(type.displayName ?? type.render?.name ?? type.name ?? '').replace(/\$\d+$/, '')
}

/** The tags of function, `forwardRef` and `memo` components, whose state is a list of hooks. */
const HOOK_TAGS = [0, 11, 15]

/** Whether a component puts an object of its own around the children that it was given. */
function rendersOwnObject({ child, memoizedProps }: Fiber): boolean {
  const given = [memoizedProps?.children].flat() as ({ props?: unknown } | null)[]
  for (let fiber = child; fiber; fiber = fiber.child) {
    if (given.some((element) => element?.props === fiber.memoizedProps)) return false
    if (typeof fiber.type === 'string') return true
  }
  return false
}

interface Hook {
  memoizedState?: unknown
  next?: Hook | null
}

const hookKeys = (state: object): string[] => [Array.isArray(state) ? '0' : 'current']

/** drei's `useAnimations` keeps its mixer in `useState`. Other components use `useMemo` or `useRef`. */
function noteMixersOf(fiber: Fiber): void {
  for (const value of hookValues(fiber)) noteMixersIn(value, hookKeys)
}

/** Names a fiber's outermost objects, which are those of `outermost` from index `first` on. */
function nameObjects(fiber: Fiber, outermost: Object3D[], first: number, names: Map<Object3D, string>): void {
  const { type, stateNode, memoizedProps } = fiber
  if (typeof type === 'string') {
    // In R3F 8 the instance is the object itself.
    const own = (stateNode?.isObject3D ? stateNode : stateNode?.object) as Object3D | undefined
    outermost.length = first
    if (!own?.isObject3D) return
    outermost.push(own)
    if (!names.has(own)) names.set(own, '')
    return
  }
  const name = componentName(fiber)
  const wraps = memoizedProps?.children !== undefined
  const count = outermost.length - first
  if (!name || (wraps && (count > 1 || !rendersOwnObject(fiber)))) return
  for (let i = first; i < outermost.length; i++)
    if (!names.get(outermost[i]) || (count === 1 && !wraps)) names.set(outermost[i], name)
}

/**
 * The component that made each object that is the outermost of what that component renders, and '' for other objects.
 * Of several in a row, such as Marble and its RigidBody, it is the outermost that renders this object alone and is no
 * mere wrapper of its children. The same walk notes the components' animation mixers.
 */
export function componentNamesUnder(roots: readonly Fiber[]): Map<Object3D, string> {
  const names = new Map<Object3D, string>()
  const outermost: Object3D[] = []
  for (const root of roots) {
    const entered: Fiber[] = []
    const firsts: number[] = []
    let next: Fiber | null = root
    do {
      if (next) {
        entered.push(next)
        firsts.push(outermost.length)
        next = next.child
      } else {
        const fiber = entered.pop()!
        nameObjects(fiber, outermost, firsts.pop()!, names)
        noteMixersOf(fiber)
        next = fiber.sibling
      }
    } while (entered.length > 0)
  }
  return names
}

function rootFiberOf(scene: Object3D): Fiber | undefined {
  let store = (scene as { __r3f?: { root?: FiberStore } }).__r3f?.root
  while (store && !reactRoots().has(store)) store = store.getState?.().previousRoot
  return store && (reactRoots().get(store) as { current?: Fiber }).current
}

/** The names in a game that has no `<Overlay>`, through React's devtools hook. Null if the hook has not seen the game. */
export function hookedComponentNames(scenes: readonly Object3D[]): Map<Object3D, string> | null {
  const roots = new Set(scenes.flatMap((scene) => rootFiberOf(scene) ?? []))
  return roots.size > 0 ? componentNamesUnder([...roots]) : null
}

export function hookValues({ tag, memoizedState }: Fiber): unknown[] {
  const values: unknown[] = []
  if (!HOOK_TAGS.includes(tag)) return values
  for (let hook = memoizedState as Hook | null | undefined; hook; hook = hook.next) values.push(hook.memoizedState)
  return values
}

/** Libraries leave components without a name, as @react-three/postprocessing does with its composer. */
function ownerName(fiber: Fiber): string {
  if (componentName(fiber)) return componentName(fiber)
  const provided = fiber.child?.memoizedProps?.value as { composer?: unknown } | null | undefined
  if (provided?.composer) return 'EffectComposer'
  let named = fiber.return
  while (named && !componentName(named)) named = named.return
  return named ? `unnamed in ${componentName(named)}` : ''
}

/** The component of a scene's Canvas that keeps each of `values` in a hook. */
export function hookOwners(scene: Object3D, values: ReadonlySet<unknown>): Map<unknown, string> {
  const owners = new Map<unknown, string>()
  const stack = [rootFiberOf(scene)]
  for (let fiber = stack.pop(); fiber; fiber = stack.pop()) {
    for (const value of hookValues(fiber)) {
      if (values.has(value)) owners.set(value, ownerName(fiber))
    }
    for (let { child } = fiber; child; child = child.sibling) stack.push(child)
  }
  return owners
}
