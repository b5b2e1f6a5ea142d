// A loss frees every GPU object, and so would hide a leak from soak-verbs.spec.js. That is why it has a soak of its own.
import { NEWEST_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'
import { setUpGame } from './soak-game.js'
import { judge, LINES_SLACK, SEED, SOAK_OPTIONS } from './soak-judges.js'
import { SCENE_LINES } from './soak-lines.js'
import { installPlayer } from './soak-player.js'

const DRAWING_LINES = SCENE_LINES.filter((line) =>
  /\b(view|viewmode|draws|pixel|why|doctor|memory|pick|capture|freecam|seek|physics depth)\b/.test(line),
)

test.use(SOAK_OPTIONS)

test('valid lines among random actions and losses of the WebGL context @long', async ({
  run,
  page,
  problems,
  browserName,
}) => {
  await run(installPlayer)
  await run(setUpGame, { seed: SEED, furnished: true, losses: true })
  const round = () => run((lines) => soak.lines(lines), DRAWING_LINES)
  expect(await judge({ page, problems, browserName }, round, LINES_SLACK)).toEqual({})
})

onEach(NEWEST_BACKENDS.slice(1), () => {
  test('lines that are under way when the device is lost all get their reply @long', async ({ run }) => {
    await run(installPlayer)
    await run(setUpGame, { seed: SEED, furnished: true })
    expect(await run((lines) => soak.loseAmid(lines), DRAWING_LINES)).toEqual([])
  })
})
