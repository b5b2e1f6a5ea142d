import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'

export function writeGame(folder, entry, source) {
  writeFileSync(join(folder, entry), source)
  writeFileSync(join(folder, 'index.html'), `<body><script type="module" src="./${entry}"></script>`)
}

/** Writes `source` as the game in `folder`, builds it with Vite, and has `page` get the build at /index.html. */
export async function serveBuiltGame(page, folder, entry, source, config = {}) {
  writeGame(folder, entry, source)
  await build({
    root: folder,
    configFile: false,
    logLevel: 'error',
    ...config,
    build: { chunkSizeWarningLimit: Infinity, ...config.build },
  })
  await serveBuild(page, folder)
}

export async function serveBuild(page, folder) {
  await page.route('**/*', (route) =>
    route.fulfill({ path: join(folder, 'dist', new URL(route.request().url()).pathname) }),
  )
}
