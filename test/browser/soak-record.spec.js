import { writeFileSync } from 'node:fs'
import { expect, test } from './fixture.js'
import { judge, SAMPLE_SLACK, SEED, SOAK_OPTIONS } from './soak-judges.js'
import { RECORD_LINES } from './soak-lines.js'
import { installPlayer } from './soak-player.js'
import { setUpSample } from './soak-sample.js'

test.use(SOAK_OPTIONS)

test('valid lines among random actions under ?record, and the recording then replays @long', async ({
  hud,
  page,
  problems,
  browserName,
}, info) => {
  await page.addInitScript(installPlayer)
  await hud.open('/samples/bounce/', { record: true, golden: false })
  // These would reload the page, and so end the round.
  await page.evaluate(() => {
    for (const name of ['back', 'rewind']) wirehud.verb({ name, run() {} })
  })
  // The balls have landed after these steps, and they stay there.
  await page.evaluate(setUpSample, { seed: SEED, reset: 'step 70' })
  const round = () => page.evaluate((lines) => soak.lines(lines), [...RECORD_LINES, ...RECORD_LINES])
  expect(await judge({ page, problems, browserName }, round, SAMPLE_SLACK)).toEqual({})

  const file = info.outputPath('soak.json')
  writeFileSync(file, (await hud.run('replay save')).data.replay)
  const position = await hud.dump('object("red").position')
  await hud.replay(file, { url: '/samples/bounce/' })
  expect(await hud.dump('object("red").position')).toEqual(position)
  expect((await hud.run('back 5')).data).toMatchObject({ ok: true })
})
