import { expect, mergeTests } from '@playwright/test'
import { test as withHud } from 'wirehud/playwright'
import { test as withProject } from './project.js'

const test = mergeTests(withHud, withProject)

test('the fixture stops at a line in a frame and in a key handler @long', async ({ hud, project }) => {
  const game = await project({ samples: ['bounce'] })
  await hud.open(`${game.url}/bounce/`)
  await hud.breakAt(`ball.ts:${game.lineOf('bounce/ball.ts', 'this.bounces++')}`, { condition: 'this.radius > 0.5' })
  await expect(hud.untilBreak({ steps: 10 })).rejects.toThrow('did not stop at a line within 10 ticks')
  expect((await hud.untilBreak()).source).toBe('this.bounces++')
  expect(await hud.locals(0, ['this'])).toMatchObject({ radius: 0.6, bounces: 0 })

  await hud.run('break remove; step')
  await hud.breakAt(`main.ts:${game.lineOf('bounce/main.ts', 'ball.velocity.set')}`, { hit: 3 })
  await hud.keys('Space')
  expect((await hud.untilBreak()).frames).toHaveLength(3)
  expect((await hud.locals()).i).toBe(2)
})
