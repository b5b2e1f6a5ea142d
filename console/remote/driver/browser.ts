import { existsSync, readdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import type { Browser, BrowserType, LaunchOptions } from '@playwright/test'
import { firstLine } from './failure.ts'
import { loadPeers } from './peers.ts'

/** The headless shell comes first: it has no windows to draw, so a page opens in a fraction of the time. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

/** Where Playwright expects each channel. On Windows, that is under one of the folders for programs. */
const CHANNELS: Record<string, Partial<Record<NodeJS.Platform, string>>> = {
  chrome: {
    linux: '/opt/google/chrome/chrome',
    darwin: '/Applications/Google Chrome.app',
    win32: 'Google/Chrome/Application/chrome.exe',
  },
  msedge: {
    linux: '/opt/microsoft/msedge/msedge',
    darwin: '/Applications/Microsoft Edge.app',
    win32: 'Microsoft/Edge/Application/msedge.exe',
  },
}

/** Software GL gives the same pixels on every machine, and with these two flags it has timer queries. */
const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
/** WebGPU in software. Without the first, three falls back to WebGL 2. Without the others, the device dies at once. */
const SOFTWARE_WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader']
const NO_CALLS_HOME = ['--disable-quic', '--disable-component-update']

export const VIEWPORT = { width: 1280, height: 720 }
/** Without these, a game that shows the hour or formats a number differs from one machine to the next. */
export const REGION = { timezoneId: 'UTC', locale: 'en-US' }

/** The launch options that choose a browser. With neither, Playwright takes its own. */
type Choice = Pick<LaunchOptions, 'executablePath' | 'channel'>

function playwrightsOwn(): Choice | undefined {
  const { chromium } = createRequire(import.meta.url)('@playwright/test') as { chromium: BrowserType }
  const whole = chromium.executablePath()
  // Playwright tells only the path of the whole browser. The headless shell, which it prefers, is in a folder beside it.
  const [, root, revision] = /^(.*[\\/])chromium(-\d+)[\\/]/.exec(whole) ?? []
  const shell = `${root}chromium_headless_shell${revision}`
  const files = root && existsSync(shell) ? readdirSync(shell, { recursive: true, encoding: 'utf8' }) : []
  if (files.some((file) => /headless.shell(\.exe)?$/.test(file))) return {}
  return existsSync(whole) ? { executablePath: whole } : undefined
}

function onPath(): Choice | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  return executablePath ? { executablePath } : undefined
}

export function installedChannel(): Choice | undefined {
  const { env, platform } = process
  const roots = platform === 'win32' ? [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']] : ['/']
  const channel = Object.keys(CHANNELS).find((name) => {
    const path = CHANNELS[name][platform]
    return path && roots.some((root) => root && existsSync(join(root, path)))
  })
  return channel ? { channel } : undefined
}

/** WIREHUD_CHROMIUM, else Playwright's own, whose version a lockfile pins, else one on PATH, else Chrome or Edge. */
export function findChromium(): Choice | undefined {
  const setting = process.env.WIREHUD_CHROMIUM
  if (!setting) return playwrightsOwn() ?? onPath() ?? installedChannel()
  if (!existsSync(setting)) throw new Error(`WIREHUD_CHROMIUM is "${setting}", which is no file. Fix or unset it.`)
  return { executablePath: setting }
}

export const chromiumArgs = (gl: readonly string[] = [...SOFTWARE_GL, ...SOFTWARE_WEBGPU]): string[] => [
  ...gl,
  ...NO_CALLS_HOME,
]

export function launchOptions(gl?: readonly string[]): LaunchOptions {
  return { ...findChromium(), args: chromiumArgs(gl) }
}

/** On Ctrl+C the browser closes first, so what waited for it fails. That failure must not set the exit code. */
function noteInterrupt(): void {
  process.exitCode = 130
}

/** Playwright ends it when this process ends, also on Ctrl+C. */
export async function launchBrowser(): Promise<Browser> {
  const { chromium } = await loadPeers('driving a page', () => import('@playwright/test'))
  const choice = findChromium()
  if (!choice)
    throw new Error('no Chromium was found. Run "npx playwright install chromium", or set WIREHUD_CHROMIUM to its path')
  try {
    process.on('SIGINT', noteInterrupt)
    const browser = await chromium.launch({ ...choice, args: chromiumArgs(), timeout: 30_000 })
    return browser.on('disconnected', () => process.off('SIGINT', noteInterrupt))
  } catch (cause) {
    process.off('SIGINT', noteInterrupt)
    throw new Error(`Chromium did not start (${firstLine(cause)}). Set WIREHUD_CHROMIUM to one that does`, { cause })
  }
}
