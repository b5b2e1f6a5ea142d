// The browser tests in a stock Firefox, which Playwright drives through WebDriver BiDi. Goldens are Chromium's alone.
import config, { webServer } from '../playwright.config.mjs'

const executablePath = process.env.WIREHUD_FIREFOX
if (!executablePath) throw new Error('set WIREHUD_FIREFOX to the path of Firefox')

export default {
  ...config,
  testDir: 'browser',
  testMatch: '*.spec.js',
  // Firefox has no WebGPU on Linux.
  grepInvert: /webgpu/i,
  outputDir: '../test-results',
  workers: 1,
  projects: [{ name: 'firefox' }],
  webServer: { ...webServer, cwd: '..' },
  use: {
    ...config.use,
    browserName: 'firefox',
    channel: 'moz-firefox',
    // Without a display, Firefox has no WebGL on Linux.
    headless: false,
    launchOptions: {
      executablePath,
      // The second gives pages the GPU timer, which a Firefox as installed keeps from them.
      firefoxUserPrefs: { 'webgl.force-enabled': true, 'webgl.enable-privileged-extensions': true },
    },
  },
}
