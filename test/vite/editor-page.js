// Works the editor as a user does, at its default place and scale.
import { execFileSync } from 'node:child_process'
import { expect } from '@playwright/test'

const CODE_X = 65
const CODE_Y = 80
const CELL = 7
const LINE = 16
/** A row of code as `hud.read` gives it: the marks, the line's number, more marks, and its text. */
const ROW = /^[+~-]?[●◆○]?(\d+)!?→?( |$)/

export const GUTTER_X = 22
export const MARKER_X = 11

export const rows = (page) => page.evaluate(() => window.wirehud.read('editor'))
/** For `toContain` and the like. It waits through a reload. */
export const expectRows = (page) => expect.poll(() => rows(page).catch(() => []))
export const painted = (page) => page.evaluate(() => window.wirehud.run('echo').then(() => {}))
export const hasKeys = (page) => page.evaluate(() => window.wirehud.wantsKeyboard)

/** The middle of a line that is in sight, at the left edge of a column. Both count from 1. */
export async function pointOf(page, line, column = 1) {
  await painted(page)
  const numbers = (await rows(page)).flatMap((row) => ROW.exec(row)?.[1] ?? []).map(Number)
  expect(numbers).toContain(line)
  return [CODE_X + (column - 1) * CELL + 1, CODE_Y + (line - numbers[0] + 0.5) * LINE]
}

export async function clickAt(page, line, column, options) {
  await page.mouse.click(...(await pointOf(page, line, column)), options)
}

export async function clickBeside(page, line, x) {
  const [, y] = await pointOf(page, line)
  await page.mouse.click(x, y)
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key)
}

/** Puts a file in the index of a repository in the project's folder. */
export function gitAdd(root, path) {
  execFileSync('git', ['init', '--quiet'], { cwd: root })
  execFileSync('git', ['add', path], { cwd: root })
}
