// Where the overlay cannot work on a WebGPURenderer, it says so once, and the game runs on.
import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

test.beforeEach(({ run }) =>
  run(() => {
    const warnings = []
    for (const level of ['warn', 'error']) {
      console[level] = (text) => String(text).includes('wirehud') && warnings.push(text)
    }
    /** What each way of asking the overlay says, and whether the game's loop still runs. */
    window.outcome = async (hud, loop) => {
      await hud.ready
      const { ok, text } = await hud.run('stats')
      const capture = await hud.capture().catch(({ message }) => message)
      let frames = 0
      await new Promise((resolve) => loop(() => ++frames === 3 && resolve()))
      const notice = hud.notices.find(({ id }) => id === 'wirehud.failed')?.text
      return { ok, global: window.wirehud === hud, texts: [text, capture, notice, ...warnings.splice(0)] }
    }
  }),
)

const refused = (reason) => ({ ok: false, global: true, texts: Array(4).fill(expect.stringMatching(reason)) })

onEach(NODE_BACKENDS, ({ backend }) => {
  test('a lost device ends a pause and all that waits, and a new renderer gets a new overlay', async ({ run }) => {
    const { waiting, after, again } = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      const hud = await attachLoaded(game.renderer, { overlays: 'gpu', pageTime: true })
      game.loop()
      await hud.ready
      await hud.run('pause')
      const pending = [hud.run('wait 3000').then(({ text }) => text), hud.run('step 100000').then(({ text }) => text)]
      if (game.device) game.device.destroy()
      else game.gl.getExtension('WEBGL_lose_context').loseContext()
      const waiting = await Promise.all(pending)
      const after = await outcome(hud, game.loop)
      await game.renderer.setAnimationLoop(null)
      const next = await createGame({ width: 64, height: 64 })
      const nextHud = await attachLoaded(next.renderer)
      await next.tick()
      return { waiting, after, again: [window.wirehud === nextHud, figures(nextHud, 'stats', 'draw calls')] }
    })
    const reason = backend === 'webgpu' ? /the WebGPU device was destroyed/ : /the WebGL context was lost/
    expect(waiting).toEqual(Array(2).fill(expect.stringMatching(reason)))
    expect(after).toEqual(refused(reason))
    expect(again).toEqual([true, [4]])
  })
})

onEach(NODE_BACKENDS.slice(1, 2), () => {
  test("a game's clock and variables go on working after a failure, also under ?hold", async ({ run }) => {
    const result = await run(async () => {
      const { renderer } = await createGame({ width: 64, height: 64 })
      renderer.domElement.dataset.engine = 'three.js r179 webgpu'
      const hud = attach(renderer, { flags: '?hold' })
      const speed = hud.variable({ name: 'speed', type: 'number', default: 2, min: 0, max: 5 })
      let ticks = 0
      hud.clock.onTick(() => ticks++)
      await hud.ready
      hud.clock.advance(0.1)
      speed.value = 9
      return [ticks, speed.value]
    })
    expect(result).toEqual([6, 5])
  })

  test('a private name that one feature needs fails only that feature @long', async ({ run }) => {
    const replies = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      const { renderer, box } = game
      box.name = 'crate'
      // This game uses none of these.
      renderer._attributes.delete = undefined
      renderer._geometries.wireframes = undefined
      renderer.backend.copyTextureToTexture = undefined
      renderer.backend.bufferRenderer.renderMultiDraw = undefined
      const hud = await attachLoaded(renderer, { overlays: '-stats' })
      game.loop()
      await hud.ready
      const replies = {}
      for (const line of ['viewmode normals', 'memory', 'doctor', 'why crate', 'draws', 'solo crate', 'frame']) {
        const { ok, text } = await hud.run(line)
        replies[line] = ok || (/needs renderer\.(\S+), which/.exec(text)?.[1] ?? text)
      }
      return replies
    })
    expect(replies).toEqual({
      'viewmode normals': '_attributes.delete',
      memory: '_geometries.wireframes',
      doctor: '_geometries.wireframes',
      'why crate': 'backend.copyTextureToTexture',
      draws: 'backend.bufferRenderer.renderMultiDraw',
      'solo crate': true,
      frame: true,
    })
  })
})

onEach(NODE_BACKENDS.slice(0, 1), () => {
  test('a missing private name, an old release, an OffscreenCanvas and a failed start are each refused', async ({
    run,
  }) => {
    const found = await run(async () => {
      const found = {}
      const game = await createGame({ width: 64, height: 64 })
      const { renderer, three, scene, camera } = game
      const bare = await game.frame()
      const { _renderObjectDirect: direct } = renderer
      // As if a release had renamed it: three has its own way to it, and we have none.
      Object.defineProperty(renderer, '_renderObjectDirect', {
        get: () => (game.drawing ? direct : undefined),
        configurable: true,
      })
      const { render } = game
      game.render = () => {
        game.drawing = true
        render()
        game.drawing = false
      }
      found.name = await outcome(attach(renderer, { flags: '?step=3', pageTime: true }), game.loop)
      await renderer.setAnimationLoop(null)
      found.changed = (await game.frame()).diff(bare).count
      delete renderer._renderObjectDirect

      renderer.domElement.dataset.engine = 'three.js r176 webgpu'
      found.old = await outcome(attach(renderer), game.loop)
      await renderer.setAnimationLoop(null)

      const offscreen = new three.WebGPURenderer({ canvas: new OffscreenCanvas(64, 64) })
      const hud = attach(offscreen)
      await offscreen.init()
      const loop = (work) => offscreen.setAnimationLoop(() => (offscreen.render(scene, camera), work()))
      found.offscreen = await outcome(hud, loop)

      const broken = new three.WebGPURenderer({ forceWebGL: true })
      broken.backend.init = () => Promise.reject(new Error('no adapter'))
      const brokenHud = attach(broken)
      found.heard = await broken.init().catch(({ message }) => message)
      found.start = await outcome(brokenHud, loop)
      return found
    })
    expect(found).toEqual({
      name: refused(/needs renderer._renderObjectDirect, which this release of three does not have/),
      changed: 0,
      old: refused(/r180 or later, and this is r176/),
      offscreen: refused(/OffscreenCanvas/),
      heard: 'no adapter',
      start: refused(/no adapter/),
    })
  })
})
