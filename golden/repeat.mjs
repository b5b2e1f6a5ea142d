// `npm run repeat [captures]` takes the same pictures again and again in fresh browsers, every other one with all cores busy.
import { createHash } from 'node:crypto'
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { createServer } from 'vite'
import { HudPage } from 'wirehud/playwright'
import { launchBrowser } from '../dist/console/remote/driver/browser.js'

const PAGES = [
  ['samples/arena/', { step: 90, seed: 1 }],
  ['samples/coins/', { step: 90, overlays: 'physics,nav' }],
  ['samples/gallery/', { step: 60 }],
  ['samples/orrery/', { step: 7, seed: 1 }],
  ['samples/playground/', { step: 120, overlays: 'gpu,physics' }],
  ['test/games/?raw', { step: 7, seed: 1 }],
]
const BROWSERS = 8
const rounds = Math.ceil(Number(process.argv[2] ?? 200) / BROWSERS / PAGES.length)
const hashes = PAGES.map(() => new Map())

const server = await createServer({ mode: 'bundled', server: { host: '127.0.0.1', hmr: false }, logLevel: 'error' })
await server.listen()
for (let n = 0; n < BROWSERS; n++) {
  const load = Array.from({ length: n % 2 ? availableParallelism() : 0 }, () => new Worker('for (;;);', { eval: true }))
  const browser = await launchBrowser()
  for (const [i, [path, options]] of PAGES.entries()) {
    const hud = new HudPage(await browser.newPage({ viewport: { width: 480, height: 360 } }))
    for (let round = 0; round < rounds; round++) {
      await hud.open(new URL(path, server.resolvedUrls.local[0]).href, { ...options, timeout: 120_000 })
      const hash = createHash('sha1')
        .update(await hud.capture())
        .digest('hex')
      hashes[i].set(hash, (hashes[i].get(hash) ?? 0) + 1)
    }
    await hud.page.close()
  }
  await Promise.all([browser.close(), ...load.map((worker) => worker.terminate())])
}
await server.close()
console.table(
  Object.fromEntries(
    PAGES.map(([path], i) => [path, { 'captures of each picture': [...hashes[i].values()].join(', ') }]),
  ),
)
process.exitCode = hashes.some(({ size }) => size > 1) ? 1 : 0
