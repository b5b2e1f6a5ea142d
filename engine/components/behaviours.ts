import type { Entity, Trait, TraitRecord } from 'koota'
import React, { useContext, useEffect, useLayoutEffect } from 'react'
import { pluginLink } from '../debugger/plugin-link.ts'
import { type Behaviour, behaviours } from '../simulation/behaviours.ts'
import { BUILT_IN } from '../simulation/built-ins.ts'
import type { ComponentNode } from '../simulation/component-nodes.ts'
import { entityOf, NodeContext, useGame } from './context.ts'

type Props = Readonly<Record<string, unknown>>

/** Owner stacks are in React's development builds from 19.1 on. Past its limit for a second, it knows no owner. */
function noteElement(node: ComponentNode, name: string): void {
  const [stack] = (React.captureOwnerStack?.() ?? '').split('UnknownOwner')
  node.elements ??= new Map()
  node.elements.set(name, { stack })
}

/**
 * Gives the entity around the component a registered behaviour, with these props, for as long as it is mounted. An
 * edit survives re-renders until the component passes a different value for that prop. `start` is written once.
 * @example
 * function Glow(props) {
 *   useBehaviour(GlowBehaviour, props)
 *   return null
 * }
 */
export function useBehaviour<T extends Trait>(
  { trait }: Behaviour<T>,
  props: Partial<TraitRecord<T>>,
  start?: Partial<TraitRecord<T>>,
): void {
  const game = useGame()
  const node = useContext(NodeContext)
  const name = [...behaviours].find(([, other]) => other.trait === trait)?.[0]
  if (!name) throw new Error('useBehaviour takes a behaviour that was given to registerBehaviour')
  if (!node || node.kind === 'camera') throw new Error(`the behaviour "${name}" goes inside an <Entity> or a <Player>`)
  const { nodes } = game

  useLayoutEffect(() => {
    const { children: _, ...given } = props as Props
    const last = node.given.get(name)
    node.given.set(name, given)
    if (!last && pluginLink()) noteElement(node, name)
    const schema = trait.schema as Props
    const changed = Object.keys(schema).filter((field) => !Object.is(given[field], last?.[field]))
    if (last && changed.length === 0) return
    nodes.version++
    const entity = entityOf(game, node)
    if (entity === undefined || nodes.awaited) return
    const fallback = (field: string): unknown =>
      typeof schema[field] === 'function' ? (schema[field] as () => unknown)() : schema[field]
    const values = {
      ...(!last && start),
      ...Object.fromEntries(changed.map((field) => [field, given[field] ?? fallback(field)])),
    }
    if (!entity.has(trait)) entity.add(trait(values as never))
    else entity.set(trait, values as never)
    nodes.unmark(`${node.id}/${name}`, changed)
  })
  useEffect(
    () => () => {
      node.given.delete(name)
      nodes.version++
      if (!nodes.awaited) entityOf(game, node)?.remove(trait)
    },
    [game, nodes, node, name, trait],
  )
}

/** Called inside the tick. The hero is undefined when the last one has left. */
type Callback = (entity: Entity, hero: Entity | undefined) => void

export function Spin(props: { speed?: number }): null {
  useBehaviour(BUILT_IN.spin, props)
  return null
}

export function Bob(props: { height?: number; period?: number }): null {
  useBehaviour(BUILT_IN.bob, props)
  return null
}

export function Pickup(props: { radius?: number; value?: number; onCollect?: Callback }): null {
  useBehaviour(BUILT_IN.pickup, props)
  return null
}

/** It starts full, unless `current` is given. */
export function Health(props: { max?: number; current?: number; grace?: number }): null {
  useBehaviour(BUILT_IN.health, props, props.max === undefined ? {} : { current: props.max })
  return null
}

export function Trigger(props: { radius?: number; onEnter?: Callback; onExit?: Callback }): null {
  useBehaviour(BUILT_IN.trigger, props)
  return null
}

export function Chase(props: { speed?: number; range?: number; reach?: number; damage?: number }): null {
  useBehaviour(BUILT_IN.chase, props)
  return null
}
