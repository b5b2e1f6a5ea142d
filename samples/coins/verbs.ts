import { DebugTools, type PresentationClock } from 'wirehud/engine'
import { useGame } from 'wirehud/game'
import { useVerb } from 'wirehud/react'

export function Verbs({ clock }: { clock: PresentationClock }): null {
  const game = useGame()
  const reports = {
    systems: () => DebugTools.inspectPhases(game),
    input: () => DebugTools.inspectInputRouter(game.input),
    scenes: () => DebugTools.inspectScenes(game),
    clock: () => DebugTools.inspectClock(game.clock),
    banner: () => DebugTools.inspectClock(clock),
  }
  useVerb({
    name: 'report',
    help: "Print one of the test kit's reports on this game",
    args: { part: ['systems', 'input', 'scenes', 'clock', 'banner'] },
    run: ({ part }) => reports[part](),
  })
  return null
}
