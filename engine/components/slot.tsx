import type { ConfigurableTrait, Entity } from 'koota'
import { type ReactNode, useCallback, useContext, useEffect, useState } from 'react'
import type { Group } from 'three'
import { internalsOf, traitNames } from '../base/trait-names.ts'
import { roomOf } from '../room/room-link.ts'
import type { ComponentNode, NodeKind } from '../simulation/component-nodes.ts'
import { entityOf, NodeContext, useGame } from './context.ts'
import { nameless, placeOf, Probe } from './fiber-place.ts'

interface SlotProps {
  kind: NodeKind
  /** Null for a node without an entity. */
  spawn: (() => Entity) | null
  /** Of those that `spawn` adds, the game's own. */
  traits?: readonly ConfigurableTrait[] | undefined
  /** What moves with the entity. */
  body?: ReactNode
  /** What is written under it in the tree, and stands by itself in the scene. */
  children?: ReactNode
}

function isStreamed(given: ConfigurableTrait): boolean {
  const trait = Array.isArray(given) ? given[0] : given
  if (typeof trait === 'function') return traitNames.has(trait)
  // An older koota keeps a pair's relation among its internals.
  return traitNames.has((internalsOf<typeof trait>(trait) ?? trait).relation)
}

/** A node of the tree. It spawns its entity, and shows its children for as long as that lives. */
export function Slot({ kind, spawn, traits = [], body, children }: SlotProps): ReactNode {
  const game = useGame()
  const parent = useContext(NodeContext)
  const onReplica = roomOf(game) !== undefined
  const [{ alive, id }, setLife] = useState<{ alive: boolean; id?: number | null }>({ alive: !onReplica })
  const [node] = useState((): ComponentNode => {
    let last: Entity | undefined
    const lifeChanged = (): void => {
      const entity = entityOf(game, node)
      if (onReplica && entity !== last) entity?.add(...traits.filter((trait) => !isStreamed(trait)))
      last = entity
      const now = { alive: node.id === null || entity !== undefined, id: node.id }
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
