import { NEWEST_BACKENDS, onEach } from './backends.js'
import { chromiumSession, expect, test } from './fixture.js'

/** Runs in the page. A long timer that is left running then keeps the overlay for good. */
function putOffLongTimers() {
  const plainTimeout = setTimeout
  window.setTimeout = (work, ms) => plainTimeout(work, ms > 1000 ? 1e9 : ms)
}

/** Runs in the page. Once the page's clock has run ahead, its wrappers outlive the overlay. */
async function useAndDispose(line) {
  const { must, start } = await loadDrawGames()
  window.game = await createGame({ width: 64, height: 64 })
  game.box.name = 'crate'
  const hud = await start(game)
  await must(hud, `${line}; solo crate`)
  game.box.removeFromParent()
  await game.until(() => hud.notices.some(({ text }) => text.startsWith('solo has ended')))
  hud.dispose()
  await game.ticks(2)
  window.clock = new WeakRef(hud.clock)
}

onEach(NEWEST_BACKENDS, () => {
  for (const line of ['wait', 'speed 4; wait 10']) {
    test(`a game that goes on does not keep a disposed overlay in memory: ${line} @long`, async ({ run, page }) => {
      const session = await chromiumSession(page)
      await run(putOffLongTimers)
      await run(useAndDispose, line)
      const isKept = async () => {
        await session.send('HeapProfiler.collectGarbage')
        return run(() => clock.deref() !== undefined)
      }
      await expect.poll(isKept, { timeout: 10_000 }).toBe(false)
    })
  }
})
