import type { Entity } from 'koota'
import { type ReactNode, useCallback, useContext, useEffect, useState } from 'react'
import type { Group } from 'three'
import type { ComponentRow, RowKind } from '../simulation/component-nodes.ts'
import { entityOf, RowContext, useGame } from './context.ts'
import { nameless, placeOf, Probe } from './fiber-place.ts'

interface SlotProps {
  kind: RowKind
  /** Null for a row without an entity. */
  spawn: (() => Entity) | null
  /** What moves with the entity. */
  body?: ReactNode
  /** What is written under it in the tree, and stands by itself in the scene. */
  children?: ReactNode
}

/** A row of the tree. It spawns its entity, and shows its children for as long as that lives. */
export function Slot({ kind, spawn, body, children }: SlotProps): ReactNode {
  const [game, parent] = [useGame(), useContext(RowContext)]
  const [{ alive, id }, setLife] = useState<{ alive: boolean; id?: number | null }>({ alive: true })
  const [row] = useState((): ComponentRow => {
    const lifeChanged = (): void => {
      const now = { alive: row.id === null || entityOf(game, row) !== undefined, id: row.id }
      setLife((was) => (was.alive === now.alive && was.id === now.id ? was : now))
    }
    return { kind, parent, path: '', owner: null, id: null, given: new Map(), lifeChanged }
  })
  // The probe is the first child, so that the entity is there before the effects of its behaviours and its children.
  const mount = (probe: Probe): void => {
    if (!game.rows.all.has(row)) Object.assign(row, placeOf(probe, parent))
    game.rows.mount(row, spawn)
    if (game.rows.awaited) row.lifeChanged()
  }
  // A passive effect, since Suspense runs layout clean-ups whenever it hides the tree.
  useEffect(() => (game.rows.stay(row), () => game.rows.unmount(row)), [game, row])
  const show = useCallback((group: Group) => game.views.add(id ?? row.id!, group), [game, row, id])
  return (
    <>
      <Probe onMount={mount} />
      {alive && (
        <RowContext value={row}>
          {spawn && <group ref={show}>{body}</group>}
          {children}
        </RowContext>
      )}
    </>
  )
}
nameless.add(Slot)
