import type { Entity } from 'koota'
import { type ReactNode, useCallback, useContext, useEffect, useState } from 'react'
import type { Group } from 'three'
import type { ComponentNode, NodeKind } from '../simulation/component-nodes.ts'
import { entityOf, NodeContext, useGame } from './context.ts'
import { nameless, placeOf, Probe } from './fiber-place.ts'

interface SlotProps {
  kind: NodeKind
  /** Null for a node without an entity. */
  spawn: (() => Entity) | null
  /** What moves with the entity. */
  body?: ReactNode
  /** What is written under it in the tree, and stands by itself in the scene. */
  children?: ReactNode
}

/** A node of the tree. It spawns its entity, and shows its children for as long as that lives. */
export function Slot({ kind, spawn, body, children }: SlotProps): ReactNode {
  const game = useGame()
  const parent = useContext(NodeContext)
  const [{ alive, id }, setLife] = useState<{ alive: boolean; id?: number | null }>({ alive: true })
  const [node] = useState((): ComponentNode => {
    const lifeChanged = (): void => {
      const now = { alive: node.id === null || entityOf(game, node) !== undefined, id: node.id }
      setLife((was) => (was.alive === now.alive && was.id === now.id ? was : now))
    }
    return { kind, parent, path: '', owner: null, id: null, given: new Map(), lifeChanged }
  })
  // The probe is the first child, so that the entity is there before the effects of its behaviours and its children.
  const mount = (probe: Probe): void => {
    if (!game.nodes.all.has(node)) Object.assign(node, placeOf(probe, parent))
    game.nodes.mount(node, spawn)
    if (game.nodes.awaited) node.lifeChanged()
  }
  // A passive effect, since Suspense runs layout clean-ups whenever it hides the tree.
  useEffect(() => {
    game.nodes.stay(node)
    return () => game.nodes.unmount(node)
  }, [game, node])
  const show = useCallback((group: Group) => game.views.add(id ?? node.id!, group), [game, node, id])
  return (
    <>
      <Probe onMount={mount} />
      {alive && (
        <NodeContext value={node}>
          {spawn && <group ref={show}>{body}</group>}
          {children}
        </NodeContext>
      )}
    </>
  )
}
nameless.add(Slot)
