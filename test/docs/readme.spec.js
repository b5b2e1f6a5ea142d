import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect } from '@playwright/test'
import { createServer } from 'vite'
import { copyOfSource, must } from '../package/tarball.js'
import { examplesIn, test } from '../remote/command.js'
import { openLive, run } from '../replay/recording.js'
import { enter } from './console.js'
import { keepPicture, stepsIn } from './guide.js'

test("the README's install lines and import give a game the console @long", async ({ page, folder }) => {
  const [source, game] = [await copyOfSource(folder), join(folder, 'my-game')]
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'))
  cpSync('test/docs/harbour', game, { recursive: true })
  writeFileSync(join(game, 'package.json'), '{ "type": "module", "dependencies": { "three": "0.188.0" } }')
  await must('sh', ['-ec', examplesIn('README.md', 'sh')[0]], source)
  const entry = join(game, 'main.js')
  writeFileSync(entry, examplesIn('README.md', 'js')[0] + readFileSync(entry, 'utf8'))

  const server = await createServer({ root: game, logLevel: 'silent', server: { host: '127.0.0.1', port: 0 } })
  try {
    await openLive(page, (await server.listen()).resolvedUrls.local[0])
    expect(await enter(page, 'help')).toContain('First steps')
  } finally {
    await server.close()
  }
})

test("the README's picture has measured figures @long", async ({ page }) => {
  await page.setViewportSize({ width: 1000, height: 460 })
  await openLive(page, '/samples/playground/?overlays=gpu,physics&step=120')
  await run(page, 'resume; wait 65; clear')
  await enter(page, 'drop 3')
  await page.evaluate(async () => {
    for (let frame = 0; frame < 12; frame++) await new Promise(requestAnimationFrame)
  })
  const panels = await page.evaluate(() => [...wirehud.read('stats'), ...wirehud.read('gpu')].join('\n'))
  expect(panels).toMatch(/gpu ms .*\d\.\d\n[^]*bloom \d/)
  keepPicture(stepsIn('README.md').find(({ kind }) => kind === 'picture').text, await page.screenshot())
})
