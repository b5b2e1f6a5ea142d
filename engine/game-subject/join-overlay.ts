import type { OverlayLink } from '../devtools/overlay-link.ts'
import type { Game } from '../simulation/game.ts'
import type { GameClock } from '../time/game-clock.ts'
import type { GameSubject } from './game-subject.ts'
import type { Recorder } from './recorder.ts'

/** Moves a game to another clock, with its speed. */
function handOver(game: Game, to: GameClock, paused: boolean): void {
  const from = game.clock
  const { remote } = from
  from.source = null
  from.remote = undefined
  to.remote = remote
  to.setTimeScale(from.timeScale === 1 && to !== game.ownClock ? to.timeScale : from.timeScale)
  if (paused) to.pause()
  else to.resume()
  game.clock = to
  to.source = game
}

function showPhysics(game: Game, link: OverlayLink, recorder: Recorder): () => void {
  return link.addPhysics({
    get world() {
      return game.disposed ? null : (recorder.scrubbedPhysics ?? game.physics.state).world
    },
    get steps() {
      return recorder.scrubbed?.moment.physics.steps ?? game.physics.steps
    },
  })
}

/** Runs a game on an overlay's clock, with its systems in the flame chart and its bodies on the physics panel. Returns the undo. */
export function joinOverlay(game: Game, link: OverlayLink, { timeline, room }: GameSubject): () => void {
  handOver(game, link.clock, game.clock.paused || link.clock.paused)
  game.schedule.profiler = link.history.profiler
  const removePhysics = timeline && showPhysics(game, link, timeline)
  room?.followClock()
  // The room's shapes and the notices about its link come with the code that loads on demand.
  if (room) void link.loadAll()
  return () => {
    removePhysics?.()
    game.schedule.profiler = null
    handOver(game, game.ownClock, link.clock.paused)
  }
}
