import { wirehudConfig } from 'wirehud/playwright'

const port = Number(process.env.WIREHUD_PORT ?? 5184)
// A project runs all of its dependencies, which is not wanted when one file is run by hand.
const afterTimed = process.env.npm_lifecycle_event === 'test' ? ['timed'] : []

export const webServer = {
  command: `npx vite --mode bundled --host 127.0.0.1 --port ${port} --strictPort --logLevel error`,
  url: `http://127.0.0.1:${port}/samples/`,
  timeout: 180_000,
  // Vite removes its lock file only when it is asked to end, and a run that follows at once would find it.
  gracefulShutdown: { signal: 'SIGTERM', timeout: 2000 },
}

export default wirehudConfig({
  testMatch: ['golden/*.spec.js', 'test/**/*.spec.js'],
  snapshotPathTemplate: 'golden/images/{arg}{ext}',
  // Most tests wait for frames more than they work, so two share the cores.
  // A tag in a test's title picks its project: @timed asserts on time and runs alone, and @long is for test:long.
  workers: 2,
  projects: [
    { name: 'timed', grep: /@timed/, grepInvert: /@long/, workers: 1 },
    { name: 'others', grepInvert: /@timed|@long/, dependencies: afterTimed },
    { name: 'long', grep: /@long/ },
  ],
  // These two limits only end a test that hangs. They are wide so that a busy machine does not reach them.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { baseURL: `http://127.0.0.1:${port}` },
  webServer,
})
