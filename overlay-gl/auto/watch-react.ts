import { reactRoots } from '../../engine/scene-subject/react-roots.ts'

const HOOK = '__REACT_DEVTOOLS_GLOBAL_HOOK__'

interface Hook {
  onCommitFiberRoot?(id: number, root: { containerInfo?: unknown }, ...rest: unknown[]): void
}

/** The least that React and Fast Refresh need of a hook. */
function createHook(): Hook {
  const renderers = new Map<number, unknown>()
  const hook = {
    renderers,
    supportsFiber: true,
    inject: (renderer: unknown): number => renderers.set(renderers.size + 1, renderer).size,
    onCommitFiberRoot() {},
    onCommitFiberUnmount() {},
  }
  return hook
}

/** Notes React's roots, from which the tree gets component names. React looks for the hook once, when R3F loads. */
export function watchReact(): void {
  const hook = (Reflect.get(window, HOOK) as Hook | undefined) ?? createHook()
  const before = hook.onCommitFiberRoot?.bind(hook)
  const onCommit: Hook['onCommitFiberRoot'] = (id, root, ...rest) => {
    if (root?.containerInfo instanceof Object) reactRoots().set(root.containerInfo, root)
    before?.(id, root, ...rest)
  }
  // Unlike an assignment, these do not throw where the page has locked the hook.
  Reflect.set(hook, 'onCommitFiberRoot', onCommit)
  Reflect.set(window, HOOK, hook)
}
