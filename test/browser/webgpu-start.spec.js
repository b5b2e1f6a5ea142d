// Each way to put the overlay on a WebGPURenderer, whose device and backend both come late.
import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

const RED = 0xff0000

onEach(NODE_BACKENDS, ({ backend }) => {
  test('attach returns at once before, during and after init, and a frame that is drawn only once is painted', async ({
    run,
  }) => {
    const results = await run(async (red) => {
      const three = await loadNodeThree(gameDefaults.release)
      const found = {}
      // The first finds the backend's code still to be loaded.
      for (const moment of ['after', 'before', 'during']) {
        const renderer = new three.WebGPURenderer({ forceWebGL: gameDefaults.backend === 'fallback' })
        renderer.setSize(200, 150)
        const scene = new three.Scene()
        scene.background = new three.Color(0x203040)
        const init = moment === 'before' ? null : renderer.init()
        if (moment === 'after') await init
        const hud = attach(renderer, { overlays: ['-stats'] })
        await (init ?? renderer.init())
        draw.point(v(0, 0, -3), red)
        renderer.render(scene, new three.PerspectiveCamera())
        const drawn = renderer.info.render.calls
        await hud.ready
        const again = renderer.info.render.calls > drawn
        draw.point(v(0, 0, -3), red, { duration: 99 })
        const picture = await captured(hud)
        const api = renderer.backend.isWebGPUBackend ? 'webgpu' : 'fallback'
        found[moment] = { api, dot: picture.at(100, 75), corner: picture.at(5, 5), again }
        hud.dispose()
      }
      return found
    }, RED)
    const painted = { api: backend, dot: RED, corner: 0x203040 }
    expect(results).toMatchObject({ after: painted, during: painted, before: { ...painted, again: false } })
  })

  test('a looping game has no frame drawn twice, and a hud that is disposed of early leaves nothing', async ({
    run,
  }) => {
    const result = await run(async () => {
      const game = await createGame()
      const { renderer } = game
      const keys = Object.keys(renderer)
      attach(renderer).dispose()
      const left = Object.keys(renderer).filter((key) => !keys.includes(key))
      let [frames, renders] = [0, 0]
      game.box.onBeforeRender = (_, __, camera) => void (renders += Number(camera === game.camera))
      const hud = attach(renderer)
      game.render()
      game.loop(() => frames++)
      await hud.ready
      await hud.run('wait 12')
      return { left, extra: renders - frames - 1 }
    })
    expect(result).toEqual({ left: [], extra: 0 })
  })
})

for (const backend of ['webgpu', 'fallback']) {
  const long = backend === 'fallback' ? ' @long' : ''

  test(`<Overlay /> steps and draws in a Canvas with an async gl, on ${backend}${long}`, async ({ page }) => {
    await page.goto('/test/browser/react.html')
    const result = await page.evaluate(async (choice) => {
      show({ backend: choice, flags: '?overlays=physics,-stats&step=7' })
      const hud = await mounted()
      await hud.ready
      const atReady = seen.steps
      await hud.run('step 5')
      const picture = await captured(hud)
      return { atReady, steps: seen.steps, dots: [0x00ff00, 0x0000ff].map((rgb) => picture.find(rgb).count > 10) }
    }, backend)
    expect(result).toEqual({ atReady: 7, steps: 12, dots: [true, true] })
  })

  test(`the injected script holds an unchanged game on the same frame twice, on ${backend}${long}`, async ({
    hud,
    page,
  }) => {
    const runs = []
    for (let i = 0; i < 2; i++) {
      await hud.open(`/test/games/?webgpu&${backend}`, { step: 7, overlays: 'bounds', seed: 1 })
      runs.push(await page.evaluate(async () => ({ ...state, png: [...(await (await wirehud.capture()).bytes())] })))
    }
    expect(runs[0]).toMatchObject({ api: backend, frames: 8 })
    expect(runs[1]).toEqual(runs[0])
    expect((await hud.run('draws')).data.draws.map(({ triangles }) => triangles)).toContain(12)
  })
}
