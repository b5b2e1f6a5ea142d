import type { Marks } from './field-edits.ts'
import { hashOf } from './digest.ts'
import type { Game } from './game.ts'
import { saveObjects } from './held-objects.ts'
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
  readonly strays: ReadonlySet<number>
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
    strays: game.strays,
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
function restoreScene(game: Game, { frame, origins, nextId, tick }: Moment, keepsMeshes = false): string {
  const { nodes, ids } = game
  const awaited = new Map([...origins].map(([id, path]) => [path, id]))
  nodes.awaited = awaited
  try {
    game.commit(() => {
      restoreWorld(game.world, ids, frame, keepsMeshes)
      ids.next = nextId
      game.tickCount = tick
      nodes.origins = origins
      // A component that has mounted again since then has another entity now, and gets its old one back.
      nodes.rebind(awaited)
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

/** Puts back all but the traits and the components. */
function restoreRest(game: Game, moment: Moment): void {
  game.strays = new Set([...moment.strays].filter((id) => id < moment.nextId))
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

const physicsProblem = ({ physics }: Game): string => (physics.steps > 0 ? physics.problem : '')

/** Makes the game what it was. Where that cannot be done, it throws the reason and leaves the game as it is. */
export function restoreMoment(game: Game, moment: Moment): void {
  game.checkIdle()
  const present = saveMoment(game)
  let problem = physicsProblem(game) || restoreProblem(moment.frame, present.frame)
  if (!problem) {
    const handles = game.ids.handles()
    problem = restoreScene(game, moment)
    if (problem) game.ids.keeping(handles, () => restoreScene(game, present))
  }
  if (problem) throw new Error(`cannot go back to tick ${moment.tick}: ${problem}`)
  restoreRest(game, moment)
}

/** Why the present could not be put back exactly after a restart, or ''. */
export function returnProblem(game: Game): string {
  const frame = game.capture()
  return physicsProblem(game) || restoreProblem(frame, frame)
}

/** Returns a function that puts the present back, whatever has happened since. That gives why it is not exact, or ''. */
function keepPresent(game: Game): () => string {
  const present = saveMoment(game)
  const handles = game.ids.handles()
  const withObjects = saveObjects(game)
  const restoreTick = game.saveTick()
  return () => {
    let problem = ''
    withObjects(() => {
      // Components that have mounted again have made their own meshes, and the old ones are gone.
      problem = game.ids.keeping(handles, () => restoreScene(game, present, game.hasComponents))
      restoreRest(game, present)
      restoreTick()
    })
    return problem
  }
}

/** Runs `work`, and puts the present back if it throws. */
export function allOrNothing(game: Game, work: () => void): void {
  const putBack = keepPresent(game)
  try {
    work()
  } catch (error) {
    putBack()
    throw error
  }
}

/** Runs `work`, which may restart the game, and then puts the present back. Check `returnProblem` first. */
export function runAside<T>(game: Game, work: () => T): T {
  const putBack = keepPresent(game)
  let result: T
  try {
    result = game.ids.keeping(game.ids.handles(), work)
  } catch (error) {
    putBack()
    throw error
  }
  const problem = putBack()
  if (problem) throw new Error(`cannot go back to tick ${game.tickCount}: ${problem}`)
  return result
}
