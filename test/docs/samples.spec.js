// Does what samples/index.html says to try.
import { existsSync, readdirSync } from 'node:fs'
import { expect } from '@playwright/test'
import { drawOnlyForCaptures } from '../browser/fixture.js'
import { openLive, run } from '../replay/recording.js'
import { test } from '../vite/project.js'

const SAMPLES = readdirSync('samples').filter((name) => existsSync(`samples/${name}/index.html`))

test.use({ viewport: { width: 480, height: 320 } })

async function openLink(page, url) {
  await openLive(page, url.href)
  const badFlags = await page.evaluate(() => wirehud.notices.filter(({ id }) => id.startsWith('wirehud.flag')))
  expect(badFlags, url.href).toEqual([])
  const switches = (await run(page, 'overlays')).data
  for (const name of url.searchParams.get('overlays')?.split(',') ?? [])
    expect(switches).toContainEqual(expect.objectContaining({ name, on: true }))
}

for (const sample of SAMPLES) {
  test(`what the index says to try in ${sample} works @long`, async ({ page, baseURL, project }) => {
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto('/samples/')
    const section = page.locator('section', { has: page.locator(`a[href="./${sample}/"]`) })
    await expect(section, 'the index lists the sample').toHaveCount(1, { timeout: 1000 })
    const steps = await section
      .locator('a, kbd, samp')
      .evaluateAll((all) => all.map((each) => [each.localName, each.getAttribute('href') ?? each.innerText]))
    expect(steps.map(([tag]) => tag)).toContain('kbd')
    const needsPlugin = (await section.innerText()).includes('npm run debug')
    const base = needsPlugin ? `${(await project({ samples: [sample] })).url}/` : `${baseURL}/samples/`

    await page.addInitScript(drawOnlyForCaptures)
    let reply
    for (const [tag, text] of steps) {
      if (tag === 'a') await openLink(page, new URL(text, base))
      if (tag === 'samp') expect(reply.text).toContain(text)
      if (tag !== 'kbd') continue
      reply = await run(page, text)
      // A person takes some frames to type the next line.
      await run(page, 'wait 3')
      if (text.startsWith('break at'))
        await expect.poll(async () => (await run(page, 'breaks')).data.debugger.stop).toBeTruthy()
    }
    expect(errors).toEqual([])
  })
}
