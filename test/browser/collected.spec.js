import { NEWEST_BACKENDS, onEach } from './backends.js'
import { chromiumSession, expect, test } from './fixture.js'

onEach(NEWEST_BACKENDS, () => {
  test('a renderer that lives on does not keep a disposed overlay in memory @long', async ({ run, page }) => {
    const session = await chromiumSession(page)
    await run(async () => {
      window.game = await createGame({ width: 64, height: 64 })
      const hud = await attachLoaded(game.renderer)
      await game.ticks(2)
      hud.dispose()
      await game.ticks(2)
      window.clock = new WeakRef(hud.clock)
    })
    const isKept = async () => {
      await session.send('HeapProfiler.collectGarbage')
      return run(() => clock.deref() !== undefined)
    }
    await expect.poll(isKept, { timeout: 10_000 }).toBe(false)
  })
})
