// What the final pass must get right on WebGPURenderer alone. pass.spec.js and depth.spec.js have the rest.
import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

/** What the browser shows of the page's first canvas, which a read inside the page would not tell. */
async function onScreen(page, look) {
  const png = (await page.screenshot({ clip: { x: 0, y: 0, width: 320, height: 240 } })).toString('base64')
  await page.evaluate(async (text) => {
    window.shown = pictureOf(await createImageBitmap(await (await fetch(`data:image/png;base64,${text}`)).blob()))
  }, png)
  return page.evaluate(look)
}

onEach(NODE_BACKENDS, ({ backend, release }) => {
  test('an idle canvas keeps its picture through repaints and captures, and is painted after a resize', async ({
    run,
    page,
  }) => {
    const captures = await run(async () => {
      const game = await createGame({ pipeline: 'ACES with MSAA' })
      await game.tick()
      const bare = await game.frame()
      const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
      Object.assign(window, { game, bare, hud })
      draw.pen({ seconds: 1000 }).line(v(0, -2), v(2, -2), 0x00ff00)
      await game.ticks(2)
      hud.panel('p', (ui) => ui.value('a', 1, { swatch: 0xff8001 }), { on: true, width: 12 })
      const found = {}
      for (const only of ['game', 'world', 'overlay', undefined]) {
        const picture = pictureOf(await createImageBitmap(await hud.capture({ only })))
        const has = (rgb) => picture.find(rgb).count > 0
        found[only] = [picture.diff(bare).count === 0, has(bare.at(160, 120)), has(0x00ff00), has(0xff8001)].map(Number)
      }
      return found
    })
    // Whether it is the bare picture, and whether it has the box, the line and the panel.
    expect(captures).toEqual({
      game: [1, 1, 0, 0],
      world: [0, 1, 1, 0],
      overlay: [0, 0, 1, 1],
      undefined: [0, 1, 1, 1],
    })
    const look = () => [shown.find(0xff8001).count, shown.diff(bare, (x, y) => (x < 110 && y < 80) || y > 200).count]
    expect(await onScreen(page, look)).toEqual([64, 0])
    await run(async () => {
      await hud.run('overlays off')
      await hud.capture()
    })
    expect(await onScreen(page, () => shown.diff(bare).count)).toBe(0)

    const resized = await run(async () => {
      await hud.run('overlays on')
      const found = []
      for (const [width, height] of [
        [200, 150],
        [400, 300],
      ]) {
        game.renderer.setSize(width, height)
        // This repaint has only the view of the old size.
        await hud.capture()
        const picture = await game.frame()
        const end = v(2, -2).project(game.camera)
        const off = Math.abs(picture.find(0x00ff00).right - ((end.x + 1) * width) / 2)
        found.push([picture.find(0xff8001).count, off < 1.6])
      }
      return found
    })
    expect(resized).toEqual(Array(2).fill([64, true]))
  })

  test("awaited renders get one paint, over the game's own pixels @long", async ({ run }) => {
    const result = await run(async () => {
      const [plain, game] = [await createGame(), await createGame()]
      await attachLoaded(game.renderer, { overlays: '-stats' })
      const frame = async ({ three, renderer, scene, camera }, work) => {
        await nextFrame()
        work?.()
        renderer.autoClear = true
        await renderer.renderAsync(scene, camera)
        renderer.autoClear = false
        await renderer.renderAsync(new three.Scene(), new three.OrthographicCamera())
        // The overlay waits some microtasks for another render.
        for (let i = 0; i < 200; i++) await Promise.resolve()
        return pictureOf(renderer.domElement)
      }
      const line = () => draw.pen({ depth: 'hide', width: 3 }).line(v(-2, 0, -1), v(2, 0, -1), 0x00ff00)
      await frame(plain)
      await frame(game, line)
      const [before, after] = [await frame(plain), await frame(game, line)]
      return {
        line: [100, 160].map((x) => after.at(x, 120) === 0x00ff00),
        stray: after.diff(before, (_, y) => Math.abs(y - 120) < 3).count,
      }
    })
    expect(result).toEqual({ line: [true, false], stray: 0 })
  })

  if (release) return

  test('depth is copied only while a pen needs it, its absence is told, and dispose frees all @long', async ({
    run,
  }) => {
    const result = await run(async () => {
      const game = await createGame({ width: 64, height: 48 })
      await game.ticks(2)
      const [held, made] = [new Set(), { count: 0 }]
      const api = game.device ?? game.gl
      for (const kind of ['Texture', 'Buffer']) {
        const [create, remove] = [api[`create${kind}`].bind(api), api[`delete${kind}`]?.bind(api)]
        api[`create${kind}`] = (...args) => {
          const object = create(...args)
          // The GPU timer's buffers are not the pass's.
          if (args[0]?.usage & (GPUBufferUsage.MAP_READ | GPUBufferUsage.QUERY_RESOLVE) && kind === 'Buffer')
            return object
          made.count++
          held.add(object)
          const destroy = object.destroy?.bind(object)
          if (destroy) object.destroy = () => destroy(held.delete(object))
          return object
        }
        if (remove) api[`delete${kind}`] = (object) => remove(object, held.delete(object))
      }
      const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
      const box = (depth) => () => {
        draw.pen({ depth }).box(v(), 0.2, 0x00ff00)
        draw.text(v(2), `Ж ${game.renderer.info.render.calls % 10}`)
      }
      const heldAfter = async (depth, frames = 4) => {
        await game.ticks(frames, box(depth))
        return held.size
      }
      // A copy is still made for 60 frames after the last pen that needs it.
      const counts = [await heldAfter('top'), await heldAfter('hide'), await heldAfter('top', 64)]
      const warm = made.count
      await heldAfter('top')
      const madeLater = made.count - warm
      await game.ticks(2, box('hide'))
      hud.dispose()

      const told = []
      for (const options of [
        { renderer: { depth: false } },
        { pipeline: 'straight to the canvas', renderer: { depth: false } },
      ]) {
        const bare = await createGame(options)
        bare.renderer.shadowMap.enabled = false
        const bareHud = await attachLoaded(bare.renderer, { overlays: '-stats' })
        await bare.ticks(3, box('hide'))
        told.push((await bare.frame(box('hide'))).find(0x00ff00).count > 0 && bareHud.notices[0].text)
        bareHud.dispose()
      }
      return { copies: counts.map((count) => count - counts[0]), some: counts[0] > 4, madeLater, left: held.size, told }
    })
    const told = Array(2).fill(expect.stringContaining('a depth buffer'))
    expect(result).toEqual({ copies: [0, 1, 0], some: true, madeLater: 0, left: 0, told })
  })

  if (backend === 'webgpu') {
    test('with setCanvasTarget, only its own canvas is painted, and never emptied @long', async ({ run, page }) => {
      const result = await run(async () => {
        const game = await createGame()
        const { three, renderer, render } = game
        const [own, other] = [renderer.getCanvasTarget(), new three.CanvasTarget(document.createElement('canvas'))]
        other.setPixelRatio(2)
        other.setSize(80, 60)
        document.body.append(other.domElement)
        const drawTo =
          (...targets) =>
          () => {
            for (const target of targets) {
              renderer.setCanvasTarget(target)
              render()
            }
          }
        game.render = drawTo(other, own)
        await game.tick()
        const [bare, otherBare] = [pictureOf(own.domElement), pictureOf(other.domElement)]
        const hud = await attachLoaded(renderer, { overlays: '-stats' })
        hud.panel('p', (ui) => ui.value('a', 1, { swatch: 0xff8001 }), { on: true, width: 12 })
        const line = () => draw.pen({ depth: 'hide', width: 3 }).line(v(-2, 0, -1), v(2, 0, -1), 0x00ff00)
        game.render = drawTo(own, other)
        await game.ticks(3, line)
        const [picture, otherChanged] = [pictureOf(own.domElement), pictureOf(other.domElement).diff(otherBare).count]
        game.render = drawTo(other)
        await game.ticks(10)
        window.bare = bare
        return { line: [100, 160].map((x) => picture.at(x, 120) === 0x00ff00), otherChanged }
      })
      expect(result).toEqual({ line: [true, false], otherChanged: 0 })
      const look = () => [
        shown.find(0xff8001).count,
        shown.diff(bare, (x, y) => (x < 110 && y < 80) || Math.abs(y - 120) < 3).count,
      ]
      expect(await onScreen(page, look)).toEqual([64, 0])
    })
  }

  if (backend === 'fallback') {
    test("on a preserved context of the game's own, no paint stays on the canvas @long", async ({ run }) => {
      const left = await run(async () => {
        const canvas = document.createElement('canvas')
        const context = canvas.getContext('webgl2', { preserveDrawingBuffer: true })
        const game = await createGame({ pipeline: 'inset viewport', renderer: { canvas, context } })
        const bare = await game.frame()
        await attachLoaded(game.renderer, { overlays: '-stats' })
        const marked = await game.frame(() => draw.screenText(2, 2, 'outside the viewport'))
        return [marked.diff(bare).count > 0, (await game.frame()).diff(bare).count]
      })
      expect(left).toEqual([true, 0])
    })
  }
})
