import { wirehudConfig } from 'wirehud/playwright'

const port = Number(process.env.WIREHUD_PORT ?? 5184)
const TIMED = /browser\/(stats|profile)\.spec/

export const webServer = {
  command: `npx vite --mode bundled --host 127.0.0.1 --port ${port} --strictPort --logLevel error`,
  url: `http://127.0.0.1:${port}/samples/`,
}

export default wirehudConfig({
  testMatch: ['golden/*.spec.js', 'test/**/*.spec.js'],
  snapshotPathTemplate: 'golden/images/{arg}{ext}',
  // Most tests wait for frames more than they work, so two share the cores. Those that measure time run alone.
  workers: 2,
  projects: [
    { name: 'timed', testMatch: TIMED, workers: 1 },
    { name: 'others', testIgnore: TIMED, dependencies: process.env.npm_lifecycle_event === 'test' ? ['timed'] : [] },
  ],
  timeout: 150_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  expect: { timeout: 20_000 },
  use: { baseURL: `http://127.0.0.1:${port}` },
  webServer,
})
