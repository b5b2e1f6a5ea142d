import type { LaunchOptions, PlaywrightTestConfig } from '@playwright/test'
import { chromiumArgs, findChromium, REGION, VIEWPORT } from '../console/remote/driver/browser.ts'

type Use = NonNullable<PlaywrightTestConfig['use']>

/** Settings that name a channel or a program keep it, and those for Firefox or WebKit get nothing of Chromium's. */
function launchOptionsFor({ browserName, defaultBrowserType, channel, launchOptions: own = {} }: Use): LaunchOptions {
  if ((browserName ?? defaultBrowserType ?? 'chromium') !== 'chromium') return own
  const chosen = channel ?? own.channel ?? own.executablePath
  return { ...own, ...(!chosen && findChromium()), args: [...chromiumArgs(), ...(own.args ?? [])] }
}

/** Playwright lets `timezoneId` and `locale` win over `contextOptions`, so ours have to follow what that says. */
function pinned(use: Use): Use {
  return {
    timezoneId: use.timezoneId ?? use.contextOptions?.timezoneId ?? REGION.timezoneId,
    locale: use.locale ?? use.contextOptions?.locale ?? REGION.locale,
    launchOptions: launchOptionsFor(use),
  }
}

/**
 * Your Playwright settings over those that make goldens repeat: software GL, the viewport, the pixel ratio, the time
 * zone and the locale, and one image for all platforms.
 * @example export default wirehudConfig({ use: { baseURL }, webServer })
 */
export function wirehudConfig(config: PlaywrightTestConfig = {}): PlaywrightTestConfig {
  const { use = {}, expect, projects } = config
  return {
    snapshotPathTemplate: '{testDir}/{testFileDir}/goldens/{arg}{ext}',
    // Software GL takes every core that there is.
    workers: 1,
    timeout: 90_000,
    ...config,
    expect: { ...expect, toMatchSnapshot: { threshold: 0.02, maxDiffPixels: 0, ...expect?.toMatchSnapshot } },
    use: { viewport: VIEWPORT, deviceScaleFactor: 1, ...use, ...pinned(use) },
    ...(projects && {
      projects: projects.map((project) =>
        project.use ? { ...project, use: { ...pinned({ ...use, ...project.use }), ...project.use } } : project,
      ),
    }),
  }
}
