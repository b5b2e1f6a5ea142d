import { expect } from '@playwright/test'
import { open, run, test } from './project.js'

test('the plugin alone puts the overlay on a game', async ({ page, project }) => {
  const { url } = await project({ samples: ['bounce'], options: {} })
  await open(page, `${url}/bounce/`)
  expect((await run(page, 'dump object("red").name')).data).toBe('red')
})
