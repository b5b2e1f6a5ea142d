import type { PlaywrightTestConfig } from '@playwright/test'
import { launchOptions, VIEWPORT } from '../console/remote/driver/browser.ts'

/**
 * Your Playwright settings over those that make goldens repeat: software GL, the viewport and the pixel ratio, and one
 * image for all platforms.
 * @example export default wirehudConfig({ use: { baseURL }, webServer })
 */
export function wirehudConfig(config: PlaywrightTestConfig = {}): PlaywrightTestConfig {
  const { use, expect } = config
  const pinned = launchOptions()
  return {
    snapshotPathTemplate: '{testDir}/{testFileDir}/goldens/{arg}{ext}',
    // Software GL takes every core that there is.
    workers: 1,
    timeout: 90_000,
    ...config,
    expect: { ...expect, toMatchSnapshot: { threshold: 0.02, maxDiffPixels: 0, ...expect?.toMatchSnapshot } },
    use: {
      viewport: VIEWPORT,
      deviceScaleFactor: 1,
      ...use,
      launchOptions: { ...pinned, ...use?.launchOptions, args: [...pinned.args!, ...(use?.launchOptions?.args ?? [])] },
    },
  }
}
