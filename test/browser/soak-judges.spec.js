import { NEWEST_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'
import { setUpGame } from './soak-game.js'
import { judge, LINES_SLACK } from './soak-judges.js'
import { installPlayer } from './soak-player.js'

/** Runs in the page. Each overlay gets a verb that commits every fault that the soak looks for. */
function plantFaults() {
  const { device, gl, box } = soak.game
  const [plainAttach, kept] = [attach, []]
  window.attach = (...args) => {
    const hud = plainAttach(...args)
    hud.verb({
      name: 'misbehave',
      run() {
        reportError(new Error('planted'))
        if (device) device.createBuffer({ size: 4, usage: 0 }).destroy()
        else gl.enable(0)
        if (device) device.createBuffer({ size: 4, usage: GPUBufferUsage.COPY_DST })
        else gl.createBuffer()
        box.position.x += 0.5
        addEventListener('resize', () => {})
        kept.push(Array.from({ length: 1e6 }, Math.random))
        return box.missing.name
      },
    })
    return hud
  }
}

onEach(NEWEST_BACKENDS, ({ backend }) => {
  test('each judge of the soak objects to a planted fault @long', async ({ run, page, problems, browserName }) => {
    await run(installPlayer)
    await run(setUpGame, { seed: 1 })
    const verdict = (line) =>
      judge({ page, problems, browserName }, () => run((text) => soak.lines([text]), line), LINES_SLACK)
    expect(await verdict('echo')).toEqual({})

    await run(plantFaults)
    const crash = expect.stringContaining('misbehave: Cannot read')
    const growth = [expect.stringMatching(/^from \d+ to \d+$/)]
    expect(await verdict('misbehave')).toEqual({
      errors: expect.arrayContaining([
        'planted',
        expect.stringMatching(backend === 'webgpu' ? /usage/i : /INVALID_ENUM/),
      ]),
      refused: [crash, crash],
      crashes: [crash, crash],
      pixels: [expect.any(Number), expect.any(Number)],
      objects: growth,
      listeners: growth,
      heap: growth,
    })
  })
})
