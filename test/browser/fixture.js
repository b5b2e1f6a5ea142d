import { test as base, expect } from '@playwright/test'

/** Fails a test in whose page anything threw, was rejected or upset WebGL, unless the test took it from `problems`. */
export const test = base.extend({
  problems: [
    async ({ page }, use) => {
      const problems = []
      page.on('pageerror', (error) => problems.push(error.message))
      page.on('console', (message) => {
        if (/GL_INVALID|WebGL: INVALID|wirehud failed/.test(message.text())) problems.push(message.text())
      })
      await use(problems)
      expect(problems).toEqual([])
    },
    { auto: true },
  ],
  /** Runs a function in the test page, which has the globals of page.js. */
  run: async ({ page }, use) => {
    await page.goto('/test/browser/')
    await use((work, argument) => page.evaluate(work, argument))
  },
})

/** Opens a sample, and waits until its picture is ready. */
export async function openSample(page, path) {
  await page.goto(`/samples/${path}`)
  if (!(await page.evaluate(() => document.createElement('canvas').getContext('webgl2') !== null))) {
    throw new Error('this browser has no WebGL 2 context. Launch it with --use-angle=swiftshader')
  }
  await page.waitForFunction(() => window.wirehud)
  await page.evaluate(() => wirehud.ready)
}

export { expect }
