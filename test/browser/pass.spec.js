import { BACKENDS, longOnNodes, NEWEST_BACKENDS, onEach, pipelinesOf } from './backends.js'
import { chromiumSession, expect, test } from './fixture.js'

onEach(BACKENDS, (setUp) => {
  for (const [pipeline, tag] of pipelinesOf(setUp, 'pmndrs composer')) {
    test(`${pipeline}: colours are exact, and the game's pixels and counters do not change${tag}`, async ({ run }) => {
      const result = await run(async (name) => {
        // Two copies of one game run the same frames, and only one has the overlay.
        const [plain, game] = [await createGame({ pipeline: name }), await createGame({ pipeline: name })]
        const hud = await attachTo(game, { overlays: '-stats' })
        hud.panel('p', (ui) => ui.value('a', 1, { swatch: 0xff8001 }), { on: true, width: 12 })
        const shapes = () => {
          draw.line(v(-1, 0.5), v(1, 0.5), 0x00ff00)
          draw.pen({ width: 4 }).line(v(-1, -0.5), v(1, -0.5), 0xffffff)
        }
        const counters = ({ renderer: { info } }) =>
          JSON.stringify([info.render, info.compute, info.memory, info.programs?.length, info.autoReset])
        // WebGPURenderer resets its counters in each animation frame.
        const counted = async (each, work) => Object.assign(await each.frame(work), { counters: counters(each) })
        const both = async (work) => {
          for (const { box } of [plain, game]) box.material.map.needsUpdate = true
          return [await counted(plain), await counted(game, work)]
        }
        await both(shapes)
        const [before, after] = await both(shapes)
        // On a see-through canvas, the soft edge of a line has its colour too.
        const solid = (rgb) =>
          after.where((x, y) => after.at(x, y) === rgb && after.data[(y * 320 + x) * 4 + 3] === 255)
        const [green, white] = [solid(0x00ff00), solid(0xffffff)]
        const near = (box, x, y) => x >= box.left - 2 && x <= box.right + 2 && y >= box.top - 1 && y <= box.bottom + 1
        const painted = (x, y) => near(green, x, y) || near(white, x, y) || (x >= 8 && x < 108 && y >= 36 && y < 80)
        const shown = { stray: after.diff(before, painted).count, sameCounters: before.counters === after.counters }
        const expected = v(1, 0.5).project(game.camera)
        const [, , width, height] = game.renderer.getViewport(new THREE.Vector4())
        hud.dispose()
        const [plainEnd, gameEnd] = await both()
        return {
          ...shown,
          swatch: after.find(0xff8001).count,
          offTarget: Math.hypot(
            green.right - (160 + (expected.x * width) / 2),
            green.top + 0.5 - (120 - (expected.y * height) / 2),
          ),
          whiteRows: white.bottom - white.top + 1,
          afterDispose: gameEnd.diff(plainEnd).count,
          error: game.gl?.getError() ?? 0,
        }
      }, pipeline)
      expect(result).toMatchObject({ stray: 0, sameCounters: true, swatch: 64, afterDispose: 0, error: 0 })
      expect(result.offTarget).toBeLessThan(1.6)
      expect([3, 4]).toContain(result.whiteRows)
    })
  }
})

test('a composer made after the overlay, and a render target left bound, change nothing', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame()
    attach(game.renderer, { overlays: '-stats' })
    await (await import('/test/browser/pipelines.js')).PIPELINES['addons composer'].setUp(game)
    const target = new THREE.WebGLRenderTarget(4, 4)
    const { render } = game
    game.render = () => {
      render()
      game.renderer.setRenderTarget(target)
    }
    const picture = await game.frame(() => draw.box(v(), 2, 0x00ff00))
    game.renderer.setClearColor(0xff0000)
    game.renderer.clear()
    const texel = new Uint8Array(4)
    game.renderer.readRenderTargetPixels(target, 0, 0, 1, 1, texel)
    return { green: picture.find(0x00ff00).count > 300, texel: [...texel] }
  })
  expect(result).toEqual({ green: true, texel: [255, 0, 0, 255] })
})

onEach(NEWEST_BACKENDS, ({ backend }) => {
  for (const pixelRatio of backend === 'webgl' ? [1, 1.5, 2] : [1.5]) {
    test(`pixel ratio ${pixelRatio}: widths are CSS pixels, lines are smooth, and text is sharp${longOnNodes(backend)}`, async ({
      run,
    }) => {
      const { widths, shades, text } = await run(async (ratio) => {
        const game = await createGame({ pixelRatio: ratio })
        game.scene.clear().background.set(0)
        await attachTo(game, { overlays: '-stats' })
        const column = (picture) => Array.from({ length: picture.height }, (_, y) => picture.at(160 * ratio, y) & 255)
        const widths = []
        for (const width of [0.5, 1, 3, 25]) {
          const picture = await game.frame(() => draw.pen({ width }).line(v(-1, 0.013), v(1, 0.013), 0x0000ff))
          widths.push(column(picture).reduce((a, b) => a + b) / 255 / ratio)
        }
        const slope = await game.frame(() => draw.line(v(-2, -0.3), v(2, 0.3), 0x0000ff))
        const letters = await game.frame(() => draw.screenText(10, 10, 'HILT 10 Hello', 0xff0000))
        const red = (least) => letters.where((x, y) => letters.at(x, y) >> 16 >= least).count
        return { widths, shades: new Set(slope.data).size, text: red(160) / red(48) }
      }, pixelRatio)
      widths.forEach((width, i) => expect(width).toBeCloseTo([0.5, 1, 3, 25][i], 1))
      expect(shades).toBeGreaterThan(20)
      // Most of the ink is near full strength. A blurred font has mostly faint pixels.
      expect(text).toBeGreaterThan(0.55)
    })
  }
})

test('under a strict CSP there is text on the first frame, and no request', async ({ page }) => {
  await page.route('**/test/browser/', async (route) => {
    const response = await route.fetch()
    const policy = "default-src 'self' ws:; style-src 'unsafe-inline'; img-src data:"
    await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } })
  })
  await page.goto('/test/browser/')
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  await page.context().setOffline(true)
  const { ink, violations } = await page.evaluate(async () => {
    const violations = []
    document.addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective))
    const game = await createGame({ pixelRatio: 2 })
    attach(game.renderer)
    const picture = await game.frame(() => draw.text(v(0, -2.3), 'first frame', 0xff00ff))
    await game.ticks(2)
    return { ink: picture.find(0xff00ff).count, violations }
  })
  expect(ink).toBeGreaterThan(100)
  expect([requests, violations]).toEqual([[], []])
})

test('after a lost context the same pixels return, and the timers resume', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ height: 300 })
    const hud = attach(game.renderer, { overlays: '-stats' })
    const shapes = () => {
      draw.sphere(v(), 1, 0x00ff00)
      draw.text(v(), 'label')
    }
    const before = await game.frame(shapes)
    const event = (type) =>
      new Promise((resolve) => game.renderer.domElement.addEventListener(type, () => setTimeout(resolve)))
    const lose = game.gl.getExtension('WEBGL_lose_context')
    lose.loseContext()
    await game.tick(shapes)
    if (!(await hud.run('overlays')).ok) throw new Error('a verb failed while the context was lost')
    await game.ticks(2, shapes)
    const whileLost = await hud.capture().catch((error) => error.message)
    lose.restoreContext()
    await event('webglcontextrestored')
    const after = await game.frame(shapes)
    await game.until(() => figures(hud, 'gpu', 'shadows').length > 0)
    return { whileLost, changed: after.diff(before).count, calls: figures(hud, 'stats', 'draw calls') }
  })
  expect(result).toEqual({ whileLost: expect.stringContaining('context is lost'), changed: 0, calls: [3] })
})

onEach(NEWEST_BACKENDS, () => {
  test('a wide line with one end behind the camera is cut cleanly, and a label there is not drawn @long', async ({
    run,
  }) => {
    const results = await run(async () => {
      const results = {}
      for (const pipeline of ['plain', 'reversed depth', 'log depth']) {
        for (const orthographic of [false, true]) {
          const game = await createGame({ pipeline, orthographic })
          const hud = await attachTo(game, { overlays: '-stats' })
          const empty = await game.frame()
          const pen = draw.pen({ width: 10 })
          const [front, behind] = [v(0.5, 0, 0), v(2.5, 0, 12)]
          const line = (await game.frame(() => pen.line(front, behind, 0x00ff00))).diff(empty)
          const hidden = await game.frame(() => {
            pen.line(behind, v(1, 1, 9))
            pen.text(v(0, 0, 9), 'behind')
          })
          const start = 160 + front.project(game.camera).x * 160
          // In perspective the line runs off the right edge. Seen flat, it ends where it meets the near plane.
          const end = orthographic ? 160 + (0.5 + (2 * 5.9) / 12) * 40 + 5 : 320
          const off = Math.max(Math.abs(line.left - (start - 5)), Math.abs(line.right + 1 - end))
          results[`${pipeline} ${orthographic}`] = {
            rows: line.bottom - line.top + 1,
            clean: off < 1.5,
            hidden: hidden.diff(empty).count,
          }
          hud.dispose()
        }
      }
      return results
    })
    expect(Object.values(results)).toEqual(Array(6).fill({ rows: 10, clean: true, hidden: 0 }))
  })
})

test('with points that change on every frame, GL objects and the heap stay flat @long', async ({ run, page }) => {
  const session = await chromiumSession(page)
  const heap = async () => {
    await session.send('HeapProfiler.collectGarbage')
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage')
    return usedSize + backingStorageSize
  }
  await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    game.scene.clear()
    const hud = attach(game.renderer, { overlays: 'gpu' })
    window.made = countCalls(game.gl, /^create(Texture|Buffer|Program|VertexArray)/)
    const trail = draw.pen({ seconds: 0.5 })
    hud.clock.onTick((_, tick) => trail.point(v(Math.sin(tick))))
    let frame = 0
    // Many frames to a browser frame: minutes of play in seconds.
    window.play = async (frames) => {
      for (const end = frame + frames; frame < end; frame++) {
        if (frame % 50 === 0) await nextFrame()
        hud.clock.advance(1 / 60)
        for (let i = 0; i < 20 + (frame % 7); i++) draw.point(v(Math.random(), i))
        draw.text(v(), `frame ${frame}`)
        game.render()
        await Promise.resolve()
      }
      return made.total
    }
  })
  await run(() => play(1500))
  const heapBefore = await heap()
  // After a gap in the loop, the game's picture is kept again for 120 frames.
  const [warm, later] = await run(async () => [await play(150), await play(7200)])
  expect(later).toBe(warm)
  expect((await heap()) - heapBefore).toBeLessThan(500_000)
})

onEach(NEWEST_BACKENDS, ({ backend }) => {
  test(`the game's scene, raycasts and random numbers see nothing of the overlay${longOnNodes(backend)}`, async ({
    run,
  }) => {
    const result = await run(async () => {
      const game = await createGame()
      await game.tick()
      const before = JSON.stringify(game.scene.toJSON())
      let randoms = 0
      Math.random = () => ++randoms / 1e9
      await attachTo(game, { overlays: 'bounds,gpu' })
      await game.ticks(3, () => {
        draw.box(v(0, 0, 3), 1)
        draw.bounds(game.scene)
      })
      const hits = new THREE.Raycaster(v(0.5, 0.5, 6), v(0, 0, -1)).intersectObject(game.scene)
      return {
        randoms,
        same: JSON.stringify(game.scene.toJSON()) === before,
        near: hits.filter((hit) => hit.distance < 4).length,
        box: game.box.geometry.boundingBox,
      }
    })
    expect(result).toEqual({ randoms: 0, same: true, near: 0, box: null })
  })

  test(`on a transparent canvas, a panel blends with the page${longOnNodes(backend)}`, async ({ run, page }) => {
    await run(async () => {
      document.body.style.background = '#fff'
      const game = await createGame({ height: 300, renderer: { alpha: true } })
      game.scene.background = null
      await attachTo(game)
      await game.tick()
    })
    const shot = (await page.screenshot()).toString('base64')
    const [panel, beside] = await run(async (png) => {
      const picture = pictureOf(await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob()))
      return [picture.at(11, 68), picture.at(3, 68)]
    }, shot)
    expect(beside).toBe(0xffffff)
    for (const shift of [16, 8, 0]) {
      expect(Math.abs(((panel >> shift) & 255) - (((0x0d1117 >> shift) & 255) * 0.9 + 25.5))).toBeLessThan(1.5)
    }
  })

  test(`100 km from the origin, shapes fall on the same pixels as at the origin${longOnNodes(backend)}`, async ({
    run,
  }) => {
    const worst = await run(async () => {
      const game = await createGame()
      game.scene.clear()
      await attachTo(game, { overlays: '-stats' })
      let worst = 0
      for (const nudge of [0, 0.0013, 0.0031, 0.0052]) {
        const pictures = []
        for (const far of [0, 100_000]) {
          game.camera.position.set(far + nudge, far, far + 0.6)
          pictures.push(
            await game.frame(() => {
              draw.box(v(far + 0.0021, far, far), 0.2)
              draw.text(v(far + 0.0021, far, far), 'x')
            }),
          )
        }
        worst = Math.max(
          worst,
          pictures[0].data.reduce((most, value, i) => Math.max(most, Math.abs(value - pictures[1].data[i])), 0),
        )
      }
      return worst
    })
    expect(worst).toBeLessThanOrEqual(2)
  })
})

test('shapes go through the main camera, and not that of a minimap, a mirror or a HUD scene', async ({ run }) => {
  const dot = await run(async () => {
    const game = await createGame()
    const { renderer, scene, camera } = game
    attach(renderer, { overlays: '-stats' })
    const above = new THREE.OrthographicCamera(-9, 9, 9, -9, -9, 9)
    const mirror = new THREE.WebGLRenderTarget(320, 240)
    const hudScene = new THREE.Scene().add(
      ...Array.from({ length: 9 }, () => new THREE.Mesh(new THREE.PlaneGeometry(0.1, 0.1))),
    )
    renderer.autoClear = false
    game.render = () => {
      renderer.setRenderTarget(mirror)
      renderer.render(scene, above)
      renderer.setRenderTarget(null)
      renderer.render(scene, camera)
      renderer.setViewport(0, 0, 80, 80)
      renderer.render(scene, above)
      renderer.setViewport(0, 0, 320, 240)
      renderer.render(hudScene, above)
    }
    const { left, right } = (await game.frame(() => draw.point(v(2, 0, 0), 0x00ff00))).find(0x00ff00)
    return (left + right + 1) / 2 - (160 + v(2).project(camera).x * 160)
  })
  expect(Math.abs(dot)).toBeLessThan(1)
})
