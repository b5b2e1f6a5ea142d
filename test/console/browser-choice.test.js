import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { chromium } from '@playwright/test'
import { wirehudConfig } from '../../golden/config.ts'

const { files } = vi.hoisted(() => ({ files: new Set() }))
vi.mock('node:fs', () => {
  const under = (folder) => [...files].filter((file) => file.startsWith(`${folder}/`))
  return { existsSync: (path) => files.has(path) || under(path).length > 0, readdirSync: under }
})

const WHOLE = chromium.executablePath()
const SHELL = WHOLE.replace(/chromium(-\d+)\/.*/, 'chromium_headless_shell$1/any/chrome-headless-shell')
const choiceOf = ({ launchOptions: { executablePath, channel } }) => executablePath ?? channel ?? "Playwright's choice"

beforeEach(() => {
  files.clear()
  vi.stubEnv('PATH', '/bin')
  vi.stubEnv('WIREHUD_CHROMIUM', '')
})
afterEach(() => vi.unstubAllEnvs())

test.runIf(process.platform === 'linux')('each browser wins over those before it', () => {
  for (const [file, choice = file] of [
    ['/opt/microsoft/msedge/msedge', 'msedge'],
    ['/opt/google/chrome/chrome', 'chrome'],
    ['/bin/chromium'],
    [WHOLE],
    [SHELL, "Playwright's choice"],
  ]) {
    files.add(file)
    expect(choiceOf(wirehudConfig().use)).toBe(choice)
  }
  vi.stubEnv('WIREHUD_CHROMIUM', '/bin/chromium')
  expect(choiceOf(wirehudConfig().use)).toBe('/bin/chromium')
})

test("a config's or a project's own browser is left alone", () => {
  files.add('/bin/chromium')
  const uses = [{}, { channel: 'msedge' }, { browserName: 'firefox' }, { defaultBrowserType: 'webkit' }]
  const { projects } = wirehudConfig({ projects: uses.map((use) => ({ use })) })
  for (const results of [projects, uses.map((use) => wirehudConfig({ use }))]) {
    expect(results.map(({ use }) => use.launchOptions)).toEqual([
      { executablePath: '/bin/chromium', args: expect.arrayContaining(['--use-angle=swiftshader']) },
      { args: expect.arrayContaining(['--use-angle=swiftshader']) },
      {},
      {},
    ])
  }
  expect(choiceOf(wirehudConfig({ use: { launchOptions: { channel: 'chrome' } } }).use)).toBe('chrome')
})

test("the time zone and the locale are pinned, and a project's own win", () => {
  expect(wirehudConfig().use).toMatchObject({ timezoneId: 'UTC', locale: 'en-US' })
  const { use, projects } = wirehudConfig({
    use: { locale: 'de-DE' },
    projects: [{ use: { timezoneId: 'Asia/Tokyo' } }, { use: { contextOptions: { timezoneId: 'Europe/Oslo' } } }],
  })
  expect([use, ...projects.map((project) => project.use)]).toMatchObject(
    ['UTC', 'Asia/Tokyo', 'Europe/Oslo'].map((timezoneId) => ({ timezoneId, locale: 'de-DE' })),
  )
})
