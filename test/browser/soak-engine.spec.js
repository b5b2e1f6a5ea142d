import { expect, openSample, test } from './fixture.js'
import { judge, SAMPLE_SLACK, SEED, SOAK_OPTIONS } from './soak-judges.js'
import { ENGINE_LINES } from './soak-lines.js'
import { installPlayer } from './soak-player.js'
import { setUpSample } from './soak-sample.js'

test.use(SOAK_OPTIONS)

test('valid lines among random actions, in an R3F game on the engine @long', async ({
  page,
  problems,
  browserName,
}) => {
  await page.addInitScript(installPlayer)
  await openSample(page, 'coins/')
  await page.evaluate(setUpSample, { seed: SEED, reset: 'map; restart 1; step 2' })
  const round = () => page.evaluate((lines) => soak.lines(lines), ENGINE_LINES)
  expect(await judge({ page, problems, browserName }, round, SAMPLE_SLACK)).toEqual({})
})
