// The only file of wirehud/game that reads React's internals. If they change, nodes are named after their kind.
import { Component } from 'react'
import type { ComponentNode } from '../simulation/component-nodes.ts'
import { NodeContext } from './context.ts'

interface Fiber {
  type: unknown
  key: string | null
  index: number
  return: Fiber | null
}

/** The engine's own components, and each scene's, which no entity is named after. */
export const nameless = new WeakSet<object>()

/** Renders nothing, and is there to be asked for its fiber. */
export class Probe extends Component<{ onMount(probe: Probe): void }> {
  override componentDidMount(): void {
    this.props.onMount(this)
  }

  override render(): null {
    return null
  }
}

function nameOf(type: unknown): string {
  const component = (type as { render?: unknown } | null)?.render ?? type
  if (typeof component !== 'function' || nameless.has(component)) return ''
  // A bundler numbers a name that is in use, as in Coin$1.
  return String((type as { displayName?: string }).displayName ?? component.name).replace(/\$\d+$/, '')
}

/** Finds a node's place under its parent, and the nearest of the game's components on the way there. */
export function placeOf(probe: Probe, parent: ComponentNode | null): Pick<ComponentNode, 'path' | 'owner'> {
  const fibers: Fiber[] = []
  let fiber = (probe as { _reactInternals?: Fiber })._reactInternals?.return
  for (; fiber && fiber.type !== NodeContext; fiber = fiber.return) fibers.unshift(fiber)
  let path = parent?.path ?? ''
  let owner: ComponentNode['owner'] = null
  for (const { type, key, index } of fibers) {
    const name = nameOf(type)
    // The `$` keeps a key of 1 apart from an index of 1.
    const place = key === null ? index : `$${key.replaceAll('/', '%2F')}`
    path += name || place !== 0 ? `/${name.replace(/[/:]/g, '_')}:${place}` : '/'
    if (name) owner = { name, path }
  }
  return { path, owner }
}

/** What is left of a path in any build of the game, since a minifier renames components. */
export function withoutNames(path: string): string {
  return path.replace(/\/[^/:]*:0?/g, '/')
}
