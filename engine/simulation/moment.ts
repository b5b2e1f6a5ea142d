import type { Marks } from './field-edits.ts'
import { hashOf } from './digest.ts'
import type { Game } from './game.ts'
import type { ModalEntry } from './modals.ts'
import type { PhysicsMark } from './physics.ts'
import { restoreProblem, restoreWorld } from './restore-world.ts'
import { rowOf, type WorldFrame } from './world-frame.ts'

const IN_TRAITS = 'Keep what decides that in a trait, and read it with useWorld'

/** A game's whole state between two ticks. */
export interface Moment {
  readonly tick: number
  readonly frame: WorldFrame
  readonly physics: PhysicsMark
  readonly nextId: number
  readonly seed: number
  readonly keys: readonly string[]
  readonly origins: Map<number, string>
  readonly marks: Marks
  /** Those that code opened. A component opens its own again. */
  readonly modals: readonly ModalEntry[]
  readonly journal: { readonly entries: Game['journal']; readonly length: number }
  readonly undos: readonly (() => void)[]
}

export function saveMoment(game: Game, last?: WorldFrame): Moment {
  return {
    tick: game.tickCount,
    frame: game.capture(last),
    physics: game.physics.mark(),
    nextId: game.ids.next,
    seed: game.seed,
    keys: game.input.keys,
    origins: game.nodes.origins,
    marks: game.nodes.marks,
    modals: game.modals.stack,
    journal: { entries: game.journal, length: game.journal.length },
    undos: [game.random.save(), game.timers.save()],
  }
}

/** Puts the traits back and lets the components follow. Returns why they did not, or ''. */
function restoreScene(game: Game, { frame, origins, nextId, tick }: Moment): string {
  const { nodes, ids } = game
  const awaited = new Map([...origins].map(([id, path]) => [path, id]))
  nodes.awaited = awaited
  try {
    game.commit(() => {
      restoreWorld(game.world, ids, frame)
      ids.next = nextId
      game.tickCount = tick
      nodes.origins = origins
      // A component that has mounted again since then has another entity now, and gets its old one back.
      nodes.byId.clear()
      for (const node of nodes.all) {
        if (node.id === null) continue
        node.id = awaited.get(node.path) ?? -1
        if (node.id >= 0) nodes.byId.set(node.id, node)
        node.lifeChanged()
      }
    })
  } finally {
    nodes.awaited = null
    nodes.version++
  }
  for (const [id, path] of origins)
    if (rowOf(frame.ids, id) >= 0 && !nodes.byId.has(id))
      return `the component of #${id} (${path}) did not mount again. ${IN_TRAITS}`
  for (const { id, path } of nodes.all) if (id === -1) return `a component (${path}) did not unmount. ${IN_TRAITS}`
  const hooked = hashOf(game.capture()) !== hashOf(frame)
  return hooked ? 'a koota hook or a React effect changed the world while it was put back. Change it in systems' : ''
}

/** Makes the game what it was. Where that cannot be done, it throws the reason and leaves the game as it is. */
export function restoreMoment(game: Game, moment: Moment): void {
  game.checkIdle()
  const present = saveMoment(game)
  let problem = (game.physics.steps > 0 && game.physics.problem) || restoreProblem(moment.frame, present.frame)
  if (!problem) {
    problem = restoreScene(game, moment)
    if (problem) restoreScene(game, present)
  }
  if (problem) throw new Error(`cannot go back to tick ${moment.tick}: ${problem}`)
  game.abandonTick()
  game.physics.restore(moment.physics)
  game.seed = moment.seed
  game.nodes.marks = moment.marks
  game.input.restore(moment.keys)
  game.journal = moment.journal.entries.slice(0, moment.journal.length)
  for (const undo of moment.undos) undo()
  game.modals.set([
    ...moment.modals.filter(({ mounted }) => !mounted),
    ...game.modals.stack.filter(({ mounted }) => mounted),
  ])
  game.views.keepPoses()
}
