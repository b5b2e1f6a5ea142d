// The judges are the GL and WebGPU calls themselves, and the pixels of a twin game that has no overlay.
import { BACKENDS, NODE_BACKENDS, onEach } from './backends.js'
import { expect, openSample, test } from './fixture.js'
import { PIPELINES } from './pipelines.js'

const SMALL = { width: 160, height: 120 }
const QUICK = ['webgl addons composer', 'webgpu bloom']

function pipelinesOn({ backend, release }) {
  if (backend === 'webgl') return Object.keys(PIPELINES).filter((name) => name !== 'inset viewport')
  return release ? ['ACES with MSAA'] : ['bloom', 'straight to the canvas']
}

test.beforeEach(({ run }) => run(async () => void Object.assign(window, await loadDrawGames())))

function testPipeline({ backend }, pipeline) {
  const tag = QUICK.includes(`${backend} ${pipeline}`) ? '' : ' @long'
  test(`${pipeline}: the list is the calls that were made, live, in a pause and after an edit${tag}`, async ({
    run,
  }) => {
    const { made, paused, live, edited, passes, multiDraw } = await run(
      async (options) => {
        const game = await createGame(options)
        addEveryKind(game)
        const log = logDraws(game)
        await game.tick()
        await game.tick(() => (log.length = 0))
        const made = log.slice()
        const hud = await start(game)
        await must(hud, 'pause')
        await must(hud, 'step 1')
        const paused = (await must(hud, 'draws')).data.draws
        const passes = (await must(hud, 'frame')).data.passes
        const edited = (await must(hud, 'hide instanced; hide glass; draws')).data.draws
        const live = (await must(hud, 'show instanced; show glass; resume; draws')).data.draws
        const multiDraw = Boolean(game.gl?.getExtension('WEBGL_multi_draw'))
        return { made, paused, live, edited, passes, multiDraw }
      },
      { ...SMALL, pipeline },
    )
    expect(live.map(({ triangles, instances }) => [triangles, instances])).toEqual(made)
    expect(paused).toEqual(live)
    for (const { name, calls } of passes)
      expect(
        live.filter(({ pass }) => pass === name),
        name,
      ).toHaveLength(calls)
    const brief = ({ pass, name, triangles }) => [pass, name, triangles]
    expect(edited.map(brief)).toEqual(live.filter(({ name }) => !/^(instanced|glass)$/.test(name)).map(brief))
    const inScene = (wanted) => live.filter(({ pass, name }) => pass === 'scene' && name === wanted)
    expect(inScene('instanced')).toMatchObject([{ triangles: 84, instances: 7, row: expect.stringMatching(/^o\d+$/) }])
    // WebGPU and Firefox have no call that draws several geometries.
    const batch = multiDraw ? [{ triangles: 36, instances: 3 }] : Array(3).fill({ triangles: 12, instances: 1 })
    expect(inScene('batch')).toMatchObject(
      batch.map((counts) => ({ ...counts, material: 'MeshBasicMaterial', gpuMs: null })),
    )
    const counts = ['glass', 'groups', 'no instances', 'range past the end'].map((name) => inScene(name).length)
    expect(counts).toEqual([2, 2, 0, 0])
  })

  test(`${pipeline}: upto and pixel show what each draw call left${tag}`, async ({ run }) => {
    const found = await run(
      async (options) => {
        const twin = await createGame(options)
        const [, blue] = addLayers(twin)
        const whole = await twin.frame()
        blue.visible = false
        const withoutBlue = await twin.frame()
        const game = await createGame(options)
        addLayers(game)
        const hud = await start(game)
        const results = []
        for (const line of ['wait 1', 'pause']) {
          await must(hud, line)
          const { draws } = (await must(hud, 'draws')).data
          const upto = async (n) => must(hud, `draws upto ${n}`).then(() => gameOnly(hud))
          const n = draws.find(({ name }) => name === 'red').n
          const [before, after, last] = [await upto(n - 1), await upto(n), await upto(draws.length)]
          await must(hud, 'draws all')
          results.push({
            n,
            red: [before, after].map((picture) => hex(picture.at(80, 60))),
            offTwin: after.diff(withoutBlue).count,
            wholeOffTwin: [last, await gameOnly(hud)].map((picture) => picture.diff(whole).count),
            pixel: (await must(hud, 'pixel 0 0')).data,
            sky: (await must(hud, 'pixel 3 3')).data.draws.filter(({ row }) => row),
            notices: hud.notices.filter(({ id }) => id === 'wirehud.draws'),
          })
        }
        const viaTarget = game.backend === 'webgl' ? /composer|output|Effects/ : /bloom|ACES/
        return { results, middle: hex(whole.at(80, 59)), toCanvas: !viaTarget.test(options.pipeline) }
      },
      { ...SMALL, pipeline },
    )
    for (const { n, red, offTwin, wholeOffTwin, pixel, sky, notices } of found.results) {
      expect(red[0]).not.toBe(red[1])
      if (found.toCanvas) expect(offTwin).toBe(0)
      else expect(red).toEqual(['#203040', '#ff0000'])
      expect({ wholeOffTwin, sky, notices }).toEqual({ wholeOffTwin: [0, 0], sky: [], notices: [] })
      expect(pixel.draws.filter(({ row }) => row)).toMatchObject([
        { n, name: 'red', pass: 'scene', color: red[1] },
        { name: 'blue' },
      ])
      expect(pixel).toMatchObject({ x: 80, y: 59, before: red[0] })
      expect(pixel.draws.at(-1)).toMatchObject({ target: 'canvas', color: found.middle })
    }
  })
}

onEach(BACKENDS, (choice) => {
  for (const pipeline of pipelinesOn(choice)) testPipeline(choice, pipeline)
})

onEach(BACKENDS, () => {
  test('a shadow map and a multisampled target are shown as they stood, whatever clears them later @long', async ({
    run,
  }) => {
    const { texts, shadow, target, history } = await run(async (options) => {
      const game = await createGame(options)
      const { three: THREE, renderer, scene, camera } = game
      if (game.backend !== 'webgl') {
        // A WebGPURenderer then needs no output pass, and draws the shadows first.
        renderer.outputColorSpace = THREE.LinearSRGBColorSpace
        game.box.receiveShadow = true
      }
      const side = new THREE.Scene()
      const square = new THREE.Mesh(new THREE.PlaneGeometry(99, 99), new THREE.MeshBasicMaterial({ color: 0x3366cc }))
      const buffer = new THREE.WebGLRenderTarget(32, 32, { samples: 4, colorSpace: THREE.SRGBColorSpace })
      side.add(Object.assign(square, { name: 'square' }))
      buffer.texture.name = 'side'
      game.render = () => {
        renderer.render(scene, camera)
        renderer.setRenderTarget(buffer)
        renderer.render(side, camera)
        renderer.clear()
        renderer.setRenderTarget(null)
      }
      const hud = await start(game)
      const texts = []
      const upto = async (n) => {
        texts.push((await must(hud, `draws upto ${n}`)).text)
        return gameOnly(hud)
      }
      const [empty, cast, last] = [await upto(0), await upto(1), await upto(4)]
      return {
        texts,
        shadow: cast.diff(empty).count,
        target: [last.at(80, 60), last.at(2, 60)].map(hex),
        history: (await must(hud, 'pixel 0 0')).data.draws.map(({ n }) => n),
      }
    }, SMALL)
    expect(texts[1]).toMatch(/^showing light\.shadow after draw 1 of 4: .* in shadows$/)
    expect(texts[2]).toBe('showing side after draw 4 of 4: square in side')
    expect(shadow).toBeGreaterThan(50)
    expect(target).toEqual(['#3366cc', '#000000'])
    expect(history).toHaveLength(1)
  })
})

onEach(NODE_BACKENDS, ({ backend }) => {
  test('bundles and indirect draws are listed, traced and timed, and the slow material is the slowest @long', async ({
    run,
  }) => {
    const found = await run(async (options) => {
      const game = await createGame(options)
      addBundleAndMist(game)
      // r180 ends an occlusion query in the shadow pass that it never began.
      game.sun.castShadow = false
      const log = logDraws(game)
      await game.ticks(2)
      log.length = 0
      const whole = await game.frame()
      const made = log.slice()
      const counters = () => JSON.stringify([game.renderer.info.memory, game.renderer.info.render.drawCalls])
      const hud = await start(game)
      await must(hud, 'wait 2')
      const before = counters()
      const { data, text } = await must(hud, 'draws')
      const timed = (await must(hud, 'draws time')).data.draws
      const pixel = (await must(hud, 'pixel 0 0')).data.draws.filter(({ row }) => row)
      const { n } = data.draws.find(({ name }) => name === 'red')
      const upto = (await must(hud, `draws upto ${n}`).then(() => gameOnly(hud))).at(80, 60)
      await must(hud, 'draws all; overlay draws; wait 3')
      const changed = (await gameOnly(hud)).diff(whole).count
      const sameCounters = counters() === before
      const paused = (await must(hud, 'pause; draws')).data.draws
      game.scene.getObjectByName('mist').occlusionTest = true
      const occluded = await hud.run('resume; wait 2; pixel 0 0')
      return { occluded, made, draws: data.draws, paused, text, timed, pixel, upto: hex(upto), changed, sameCounters }
    }, SMALL)
    const { made, draws, timed, text } = found
    const names = (list) => list.map(({ name }) => name)
    expect(draws.map(({ triangles, instances }) => [triangles, instances])).toEqual(made)
    expect(names(found.paused)).toEqual(names(draws))
    expect(names(draws.filter(({ bundled }) => bundled))).toEqual(backend === 'webgpu' ? ['red', 'blue', 'green'] : [])
    if (backend === 'webgpu') expect(text).toMatch(/Render bundles make 3 of these[^]*indirect draw call/)
    expect(text).not.toContain('The game made')
    expect(found.occluded.text).toContain(backend === 'webgpu' ? 'an occlusion query open' : 'changed the pixel')
    expect(timed.filter(({ gpuMs }) => gpuMs === null)).toEqual([])
    expect(timed[0].name).toBe('mist')
    expect(names(found.pixel)).toEqual(['red', 'blue'])
    expect(found).toMatchObject({ upto: '#ff0000', changed: 0, sameCounters: true })
  })
})

test('a held frame keeps the names that the game gave its passes, also after an edit @long', async ({ run }) => {
  const { live, held, edited, timed, note } = await run(async (options) => {
    const game = await createGame(options)
    const { renderer, scene, camera } = game
    const cube = new THREE.CubeCamera(0.1, 20, new THREE.WebGLCubeRenderTarget(8))
    const map = new THREE.WebGLRenderTarget(16, 16)
    game.box.name = 'box'
    const hud = attach(renderer, { pageTime: true, overlays: '-stats' })
    game.render = () => {
      hud.pass('probes', () => {
        cube.update(renderer, scene)
        renderer.setRenderTarget(map)
        renderer.render(scene, camera)
        renderer.setRenderTarget(null)
      })
      hud.pass('world', () => renderer.render(scene, camera))
    }
    game.loop()
    await hud.ready
    const list = async (line) => (await must(hud, line)).data.draws.map(({ pass, name }) => `${pass} ${name}`)
    await must(hud, 'pause')
    const held = await list('draws')
    const timed = (await must(hud, 'draws time')).data.draws.filter(({ gpuMs }) => gpuMs !== null).length
    const edited = await list('hide box; draws')
    const note = (await must(hud, 'draws')).text
    return { held, edited, timed, note, live: await list('show box; resume; draws') }
  }, SMALL)
  expect(new Set(live.map((line) => line.split(' ')[0]))).toEqual(new Set(['shadows', 'probes', 'world']))
  expect(held).toEqual(live)
  expect(timed).toBe(live.length)
  expect(edited).toEqual(live.filter((line) => !line.endsWith(' box')))
  expect(note).toContain(`The game made ${live.length} calls`)
})

test('a large frame is listed again when a game that draws on demand stops @long', async ({ run }) => {
  await run(async (options) => {
    const game = await createGame(options)
    for (let i = 0; i < 1200; i++) game.scene.add(new THREE.Mesh(game.box.geometry, game.box.material))
    window.hud = await attachLoaded(game.renderer, { overlays: '-stats,draws' })
    await game.ticks(3)
    window.timed = (await must(hud, 'draws time')).data.draws.filter(({ gpuMs }) => gpuMs !== null).length
    await game.ticks(2)
    await game.tick(() => game.scene.children.at(-1).removeFromParent())
  }, SMALL)
  expect(await run(() => timed)).toBe(1203)
  await expect.poll(() => run(() => hud.read('draws')[0])).toContain('1,202 calls')
})

test('verbs sort, search and group, and a refusal changes nothing', async ({ run }) => {
  const replies = await run(async (options) => {
    const game = await createGame(options)
    addEveryKind(game)
    const hud = await start(game)
    await must(hud, 'overlay draws')
    const replies = {}
    const lines = ['draws SHADOWS', 'draws scnee', 'draws upto 999', 'draws group component', 'pixel 900 2']
    for (const line of [...lines, 'draws sort triangles', 'draws search GLASS', 'draws group material'])
      replies[line] = await hud.run(line)
    return { ...replies, panel: hud.read('draws'), notices: hud.notices }
  }, SMALL)
  expect(new Set(replies['draws SHADOWS'].data.draws.map(({ pass }) => pass))).toEqual(new Set(['shadows']))
  expect(replies['draws scnee'].text).toContain('Did you mean "scene"?')
  expect(replies['draws upto 999'].text).toMatch(/the frame has only \d+ draw calls/)
  expect(replies['draws group component'].text).toContain('no react-three-fiber components')
  expect(replies['pixel 900 2'].text).toContain('off the 160×120 canvas')
  expect(replies['draws sort triangles'].data.draws[0]).toMatchObject({ name: 'instanced', triangles: 84 })
  expect(replies['draws group material'].data.groups).toMatchObject([
    { name: 'MeshBasicMaterial #ffffff', calls: 2, triangles: 24 },
    { name: 'MeshDepthMaterial', calls: 1 },
  ])
  expect(replies.panel[0]).toMatch(/^draws 3 of \d+ calls, 36 tris$/)
  expect(replies.notices).toEqual([])
})

test('by mouse: a row selects, the slider steps, and a click gives a pixel, unseen by the game', async ({
  run,
  page,
}) => {
  await run(async () => {
    window.game = await createGame({ width: 800, height: 420 })
    addLayers(game)
    game.camera.position.x = 2
    window.hud = await start(game)
    window.presses = 0
    for (const type of ['pointerdown', 'click']) game.renderer.domElement.addEventListener(type, () => presses++)
    await must(hud, 'pause; overlay draws')
    await hud.ready
  })
  const rows = () => run(() => hud.read('draws').join('\n'))
  const click = async (x, y) => {
    await page.mouse.move(x, y)
    await page.mouse.click(x, y)
  }
  await click(560, 196)
  await expect.poll(() => run(async () => (await hud.run('describe')).text)).toContain('red')
  await click(740, 124)
  await expect.poll(rows).toContain('Click a pixel')
  await click(200, 210)
  await expect.poll(rows).toMatch(/pixel 200, 210: 2 draws\nbackground #203040\n2 +red in scene #ff0000\n3 +blue/)
  expect(await run(() => presses)).toBe(0)
  await click(620, 104)
  await expect.poll(() => run(() => hud.notices.map(({ text }) => text).join())).toContain('after draw 2 of 4: red')
  await click(560, 124)
  await expect.poll(() => run(() => hud.notices.map(({ text }) => text).join())).not.toContain('after draw')
})

test('closed, it leaves no wrapper and nothing on the GPU, also after a lost context @long', async ({ run }) => {
  const found = await run(async (options) => {
    const game = await createGame(options)
    const { gl, renderer } = game
    const hud = await start(game)
    await must(hud, 'overlay log; wait 2')
    // The overlay counts draw calls here for as long as it is attached.
    const { update } = renderer.info
    const calls = countCalls(gl, /^(create|delete)(Framebuffer|Query|Buffer)$/)
    await must(hud, 'draws time; draws upto 2; pixel 0 0; draws all; wait 2')
    const left = ['Framebuffer', 'Query', 'Buffer'].map((kind) => calls[`create${kind}`] - calls[`delete${kind}`])
    const unwrapped = renderer.info.update === update && !Object.hasOwn(gl, 'drawElements')
    await must(hud, 'draws upto 2')
    const before = await gameOnly(hud)
    const lose = gl.getExtension('WEBGL_lose_context')
    const event = (name) => new Promise((resolve) => renderer.domElement.addEventListener(name, resolve))
    await Promise.all([event('webglcontextlost'), lose.loseContext()])
    const lost = (await hud.run('draws')).text
    await nextFrame()
    await Promise.all([event('webglcontextrestored'), lose.restoreContext()])
    await must(hud, 'wait 3')
    const sameAfter = (await gameOnly(hud)).at(80, 60) === before.at(80, 60)
    const { notices } = hud
    hud.dispose()
    return { left, unwrapped, lost, sameAfter, notice: notices.find(({ id }) => id === 'wirehud.draws').text }
  }, SMALL)
  expect(found).toMatchObject({ left: [0, 0, 0], unwrapped: true, sameAfter: true })
  expect(found.lost).toContain('context is lost')
  expect(found.notice).toContain('after draw 2 of 3')
})

test('with trails, upto is refused, and the list and a pixel come from the live frame @long', async ({ run }) => {
  const { upto, draws, pixel, notices } = await run(async () => {
    const hud = await start(await (await loadHeldGames()).createHeldGame('trails on the canvas'))
    const [upto, draws, pixel] = [await hud.run('draws upto 1'), await hud.run('draws'), await hud.run('pixel 0 0')]
    await must(hud, 'wait 2')
    return { upto, draws, pixel, notices: hud.notices }
  })
  expect(upto).toMatchObject({ ok: false, text: expect.stringContaining('builds on earlier frames') })
  expect(draws.data.draws.length).toBeGreaterThan(0)
  expect(pixel.data.before).toMatch(/^#/)
  expect(notices).toEqual([])
})

test.describe('samples', () => {
  test.use({ viewport: { width: 240, height: 150 } })

  test('lab: each pass has its calls, a mirror can be stepped through, and the slow material is the slowest @long', async ({
    page,
  }) => {
    await openSample(page, 'lab/?step=2&overlays=-stats', { everyFrame: true })
    const data = (line) => page.evaluate(async (line) => (await wirehud.run(line)).data, line)
    const { passes } = await data('frame')
    const calls = (list) => Object.fromEntries(list.map(({ name, calls }) => [name, calls]))
    expect(calls((await data('draws')).groups)).toEqual(calls(passes))
    const [{ n }] = (await data('draws pond')).draws
    const { text } = await page.evaluate((n) => wirehud.run(`draws upto ${n}; draws all`), n)
    expect(text).toMatch(new RegExp(`^showing pond after draw ${n} of`))
    const { draws } = await data('lab mist; draws time')
    expect(draws.every(({ gpuMs }) => gpuMs >= 0 && gpuMs !== null)).toBe(true)
    expect(draws[0]).toMatchObject({ name: 'mist', material: 'mist', triangles: 2 })
  })

  test('r3f: draw calls are grouped by component @long', async ({ page }) => {
    await openSample(page, 'r3f/?step=2', { everyFrame: true })
    const { data } = await page.evaluate(() => wirehud.run('draws group component'))
    expect(data.groups.map(({ name }) => name)).toContain('Marble')
  })
})
