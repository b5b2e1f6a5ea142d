import { writeFileSync } from 'node:fs'
import { expect as base } from '@playwright/test'

const expect = base.configure({ timeout: 60_000 })

/** Opens a page as a tester does, with nothing injected. */
export async function openLive(page, url) {
  await page.goto(url)
  await expect.poll(() => page.evaluate(() => Boolean(window.wirehud))).toBe(true)
  await page.evaluate(() => wirehud.ready)
}

export async function run(page, line) {
  const reply = await page.evaluate((text) => wirehud.run(text), line)
  expect(reply.ok, reply.text).toBe(true)
  return reply
}

/** Lets the game run for some more frames. */
export async function frames(page, count) {
  const recorded = async () => (await run(page, 'replay')).data.frames
  const until = (await recorded()) + count
  await expect.poll(recorded, { intervals: [10] }).toBeGreaterThanOrEqual(until)
}

export async function hold(page, key, count = 3) {
  await page.keyboard.down(key)
  await frames(page, count)
  await page.keyboard.up(key)
}

export const diaryOf = (page) => page.evaluate(() => window.diary)

/** Pauses, and saves the replay as `file`. Returns the reply's text. */
export async function save(page, file) {
  await run(page, 'pause')
  const { text, data } = await run(page, 'replay save')
  writeFileSync(file, data.replay)
  return text
}
