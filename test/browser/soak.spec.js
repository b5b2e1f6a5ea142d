// WIREHUD_SOAK=20000 makes the long soak longer, and WIREHUD_SEED takes another way through it.
import { expect, test } from './fixture.js'
import { setUpGame } from './soak-game.js'
import { judge, SEED } from './soak-judges.js'
import { installPlayer } from './soak-player.js'

const SOAKS = [
  { actions: 120, seed: SEED, tag: '' },
  // These ways pick an object before a detach, and redraw a canvas of no size.
  ...[5, 6, 16].map((seed) => ({ actions: 120, seed, tag: `, with seed ${seed} @long` })),
  { actions: Number(process.env.WIREHUD_SOAK ?? 1200), seed: SEED, tag: ' @long' },
]

for (const { actions, seed, tag } of SOAKS) {
  test(`${actions} random actions: nothing reaches the game, nothing grows, and the pixels come back${tag}`, async ({
    run,
    page,
    problems,
    browserName,
  }) => {
    test.setTimeout(300_000 + 500 * actions)
    await run(installPlayer)
    await run(setUpGame, { seed, losses: true })
    const round = () => run((count) => soak.actions(count), actions / 2)
    expect(await judge({ page, problems, browserName }, round)).toEqual({})
  })
}
