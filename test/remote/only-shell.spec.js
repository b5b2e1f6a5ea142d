import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from '@playwright/test'
import { exec, wirehud } from './command.js'
import { test } from './loading-server.js'

/** Playwright names the path of its headless shell only when it fails to launch it. */
const WHERE = "require('@playwright/test').chromium.launch().catch(({ message }) => console.log(message))"

test("shot launches Playwright's headless shell when only that is installed, and not a chromium on PATH @long", async ({
  launchOptions: { executablePath },
  folder,
  server,
}) => {
  test.skip(!executablePath, "the other tests already run in Playwright's own")
  const env = { ...process.env, PLAYWRIGHT_BROWSERS_PATH: folder, WIREHUD_CHROMIUM: '' }
  const [, shell] = /exist at (.*)/.exec((await exec(process.execPath, ['-e', WHERE], { env })).stdout)
  mkdirSync(dirname(shell), { recursive: true })
  writeFileSync(shell, `#!/bin/sh\ntouch "${folder}/launched"\nexec "${executablePath}" "$@"`, { mode: 0o755 })
  const args = ['shot', `${server.url}?loads=json`, '--golden', '--out', join(folder, 'a.png'), '--timeout', '300']
  const { code, stderr } = await wirehud(args, { env })
  expect([code, existsSync(join(folder, 'launched'))], stderr).toEqual([0, true])
})
