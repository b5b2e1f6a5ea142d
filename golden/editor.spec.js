import { mergeTests } from '@playwright/test'
import { expect, test as withHud } from 'wirehud/playwright'
import { gitAdd, pointOf } from '../test/vite/editor-page.js'
import { test as withProject } from '../test/vite/project.js'

const test = mergeTests(withHud, withProject)

test.use({ viewport: { width: 960, height: 540 } })

test('bounce: the editor at a stop, with a change and a value @long', async ({ hud, page, project }) => {
  const { url, root, read, write, lineOf } = await project({ samples: ['bounce'] })
  const path = 'bounce/ball.ts'
  const text = read(path)
  write(path, text.replace('    this.bounces++\n', '').replace(' * seconds', ''))
  gitAdd(root, path)
  write(path, text)
  await hud.open(`${url}/bounce/?overlays=-stats`)
  await hud.run(`break at ball.ts:${lineOf(path, 'addScaledVector')} if seconds > 1`)
  await hud.run(`break at ball.ts:${lineOf(path, 'const rise')}; step 60; step over`)
  await expect.poll(() => hud.read('editor')).toContainEqual(expect.stringContaining('→     this.mesh.position.y'))
  await page.mouse.move(...(await pointOf(page, lineOf(path, 'this.velocity.y = rise'), 24)))
  await expect.poll(() => hud.read('editor')).toContainEqual(expect.stringMatching(/^\| rise: -/))
  await expect(hud).toMatchGolden('editor')
})
