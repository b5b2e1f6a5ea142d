import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { mergeTests } from '@playwright/test'
import { open, test as withProject } from '../vite/project.js'
import { expect, test as withProblems } from './fixture.js'
import { judge, SAMPLE_SLACK, SEED, SOAK_OPTIONS } from './soak-judges.js'
import { PLUGIN_LINES } from './soak-lines.js'
import { installPlayer } from './soak-player.js'
import { setUpSample } from './soak-sample.js'

const test = mergeTests(withProblems, withProject)

test.use(SOAK_OPTIONS)
test.afterEach(() => {
  delete process.env.LAUNCH_EDITOR
})

test('valid lines among random actions, with the line debugger and the editor @long', async ({
  page,
  problems,
  browserName,
  project,
}) => {
  const { root, url, read } = await project({ samples: ['bounce'], files: { 'editor.sh': '#!/bin/sh\n' } })
  // `source open` starts this in place of the user's editor.
  process.env.LAUNCH_EDITOR = join(root, 'editor.sh')
  chmodSync(process.env.LAUNCH_EDITOR, 0o755)
  const sources = () => ['ball', 'main'].map((name) => read(`bounce/${name}.ts`))
  const before = sources()
  // The page leaves the test server's origin, so the next test needs a new one.
  page.context()
  await page.addInitScript(installPlayer)
  await open(page, `${url}/bounce/`)
  // The balls have landed after these steps, and they stay there.
  await page.evaluate(setUpSample, { seed: SEED, reset: 'break remove; break next off; step 70' })
  const round = () => page.evaluate((lines) => soak.lines(lines), [...PLUGIN_LINES, ...PLUGIN_LINES])
  expect(await judge({ page, problems, browserName }, round, SAMPLE_SLACK)).toEqual({})
  expect(sources()).toEqual(before)
})
