import { NEWEST_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

// In r180, three's own `setSize(0, 0)` has the device report an error.
const ON_WEBGPU = NEWEST_BACKENDS.filter(({ backend }) => backend === 'webgpu')
const EDITS = ['hide crate', 'show crate', 'pick 0 0']
const QUESTIONS = ['draws', 'draws time', 'doctor', 'why crate', 'viewmode uv', 'solo crate', 'freecam on']

// The fixture fails the test on any error that the device reports.
onEach(ON_WEBGPU, () => {
  test('a paused game whose canvas has no size is not drawn again until it has one @long', async ({ run }) => {
    const { texts, changed, notices } = await run(
      async (lines) => {
        const { gameOnly, must, start } = await loadDrawGames()
        const game = await createGame({ width: 64, height: 48 })
        game.box.name = 'crate'
        const hud = await start(game)
        await must(hud, 'pause')
        const before = await gameOnly(hud)
        game.renderer.setSize(0, 0)
        const texts = []
        for (const line of lines) texts.push((await hud.run(line)).text)
        game.renderer.setSize(64, 48)
        await must(hud, 'wait')
        const after = await gameOnly(hud)
        await game.device.queue.onSubmittedWorkDone()
        return { texts, changed: after.diff(before).count, notices: hud.notices.map(({ id }) => id) }
      },
      [...EDITS, ...QUESTIONS],
    )
    expect(texts.slice(EDITS.length)).toEqual(QUESTIONS.map(() => expect.stringContaining('the canvas has no pixels')))
    expect({ changed, notices }).toEqual({ changed: 0, notices: ['wirehud.paused'] })
  })
})
