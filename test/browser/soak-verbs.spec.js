import { NEWEST_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'
import { setUpGame } from './soak-game.js'
import { judge, LINES_SLACK, SEED, SOAK_OPTIONS } from './soak-judges.js'
import { SCENE_LINES } from './soak-lines.js'
import { installPlayer } from './soak-player.js'

const pipeline = SEED % 2 === 1 ? 'plain' : 'ACES with MSAA'

test.use(SOAK_OPTIONS)

onEach(NEWEST_BACKENDS, () => {
  test(`valid lines among random actions, in a plain game (${pipeline}) @long`, async ({
    run,
    page,
    problems,
    browserName,
  }) => {
    await run(installPlayer)
    await run(setUpGame, { seed: SEED, pipeline, furnished: true })
    const round = () => run((lines) => soak.lines(lines), SCENE_LINES)
    expect(await judge({ page, problems, browserName }, round, LINES_SLACK)).toEqual({})
  })
})
