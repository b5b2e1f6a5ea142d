import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, openSample, test } from './fixture.js'
import { longIfOldThree } from './tags.js'

test.describe('in the lab sample', () => {
  test.use({ viewport: { width: 480, height: 360 } })

  test('a planted leak shows by name, and a chord is three voices with a level', async ({ page }) => {
    await openSample(page, 'lab/?overlays=memory,audio')
    const rows = (panel) => expect.poll(() => page.evaluate((name) => wirehud.read(name).join('\n'), panel))
    await rows('audio').toContain('state suspended')
    await page.keyboard.type('`memory mark; lab leak 4\n')
    await rows('memory').toContain('ring paint (texture) +4 +1.0 MB\nring (geometry) +4')
    // The chord lasts four seconds, so the page itself watches for it: a poll from here could come too late.
    await page.evaluate(() => {
      window.readings = new Set()
      setInterval(() => readings.add(wirehud.read('audio').join('\n')), 50)
    })
    await page.keyboard.type('lab chime\n')
    await expect
      .poll(() => page.evaluate(() => [...readings]))
      .toContainEqual(expect.stringMatching(/state running[^]*voices 3\nlevel dB -\d/))
  })
})

function testView(pipeline, tag) {
  test(`${pipeline}: view shows a target, its depth, a shadow map and a cube, and changes nothing${tag}`, async ({
    run,
  }) => {
    const result = await run(async (name) => {
      const game = await createGame({ pipeline: name, width: 640, height: 300 })
      const { renderer, scene, camera, three } = game
      const target = new (three.TSL ? three.RenderTarget : three.WebGLRenderTarget)(64, 32, {
        depthTexture: new three.DepthTexture(64, 32),
      })
      target.texture.name = 'Minimap'
      const cube = new three.CubeCamera(0.1, 50, new (three.CubeRenderTarget ?? three.WebGLCubeRenderTarget)(16))
      const sky = new three.Scene()
      sky.background = new three.Color(0xff00ff)
      const work = () => {
        renderer.setRenderTarget(target)
        renderer.render(scene, camera)
        renderer.setRenderTarget(null)
        cube.update(renderer, sky)
      }
      // The first frame of r180 on WebGPU is not yet the steady picture.
      await game.tick(work)
      const bare = await game.frame(work)
      const hud = await attachLoaded(renderer, { overlays: '-stats' })
      await game.tick(work)
      const look = async (what) => {
        void hud.run(`view ${what}`)
        await game.tick(work)
        const picture = await game.frame(work)
        const inside = (test) =>
          picture.where((x, y) => x > 400 && x < 560 && y > 130 && y < 265 && test(picture.at(x, y))).count
        return {
          harmed: picture.diff(bare, (x) => x >= 329).count,
          backdrop: inside((rgb) => Math.abs((rgb & 255) - 0x40) < 3 && Math.abs((rgb >> 16) - 0x20) < 5) > 5000,
          magenta: inside((rgb) => rgb === 0xff00ff) > 20_000,
          greys: inside((rgb) => rgb > 0x303030 && rgb % 0x010101 === 0) > 100,
          black: inside((rgb) => rgb === 0) > 5000,
        }
      }
      const looks = []
      for (const what of ['minimap', 'minimap.depth', 'light.shadow', 'cube-camera']) looks.push(await look(what))
      return { looks, unknown: (await hud.run('view minmap')).text }
    }, pipeline)
    const depth = { harmed: 0, backdrop: false, greys: true, black: true }
    expect(result.looks).toMatchObject([
      { harmed: 0, backdrop: true, black: false },
      depth,
      depth,
      { harmed: 0, magenta: true },
    ])
    expect(result.unknown).toContain('Did you mean "minimap"?')
  })
}

onEach(NODE_BACKENDS, ({ release }) => testView('plain', release ? '' : ' @long'))

for (const pipeline of ['plain', 'three r160']) {
  testView(pipeline, longIfOldThree(pipeline))

  test(`${pipeline}: memory growth equals the bytes that GL was given, and disposal takes it back${longIfOldThree(pipeline)}`, async ({
    run,
  }) => {
    const { given, grown, after, all } = await run(async (name) => {
      const game = await createGame({ pipeline: name })
      const { three, gl } = game
      await game.ticks(2)
      const hud = attach(game.renderer, { overlays: 'none' })
      game.loop()
      await hud.run('memory mark')
      const given = [0, 0]
      const [bufferData, texStorage2D] = [gl.bufferData, gl.texStorage2D]
      gl.bufferData = (...args) => {
        given[0] += args[1].byteLength
        bufferData.apply(gl, args)
      }
      gl.texStorage2D = (...args) => {
        given[1] += args[3] * args[4] * 4
        texStorage2D.apply(gl, args)
      }
      const map = Object.assign(new three.DataTexture(new Uint8Array(300 * 200 * 4), 300, 200), { needsUpdate: true })
      const mesh = new three.Mesh(new three.SphereGeometry(), new three.MeshLambertMaterial({ map }))
      game.scene.add(mesh)
      await hud.run('')
      mesh.removeFromParent()
      const growth = async () =>
        (await hud.run('memory')).data.growth.kinds.slice(0, 2).map(({ count, bytes }) => [count, bytes])
      const grown = await growth()
      map.dispose()
      mesh.geometry.dispose()
      return { given, grown, after: await growth(), all: (await hud.run('memory')).data }
    }, pipeline)
    expect(grown).toEqual(given.map((bytes) => [1, bytes]))
    expect(after).toEqual([
      [0, 0],
      [0, 0],
    ])
    expect([all.unsized, ...all.kinds.slice(0, 3).map(({ count }) => count)]).toEqual([0, 2, 1, 1])
  })
}

test('the log has console calls, errors and rejections, and the console works on and is restored', async ({
  run,
  page,
  problems,
}) => {
  const printed = []
  page.on('console', (message) => printed.push(message.text()))
  await page.route('**/enemy.js', (route) =>
    route.fulfill({
      contentType: 'text/javascript',
      body: `export function shout() {
        for (let i = 0; i < 3; i++) console.warn('%s has %d hp', 'orc', 4.5)
        console.log({ at: new THREE.Vector2(1, 2) })
        setTimeout(() => { throw new TypeError('no target') })
        setTimeout(() => Promise.reject(new Error('no path')))
      }`,
    }),
  )
  const result = await run(async () => {
    const game = await createGame()
    const { warn } = console
    const [hud, second] = [attach(game.renderer), attach((await createGame()).renderer)]
    hud.clock.pause()
    for (let i = 0; i < 90; i++) hud.clock.step()
    ;(await import('/enemy.js')).shout()
    await game.until(() => hud.read('log').length === 5)
    const rows = hud.read('log')
    const filtered = [
      (await hud.run('log level error; log')).data.length,
      (await hud.run('log level; log filter ORC; log')).data.length,
    ]
    hud.dispose()
    second.dispose()
    return { rows, filtered, restored: console.warn === warn }
  })
  expect(result).toEqual({
    rows: [
      'log 4 lines',
      '1.50 warn enemy.js orc has 4 hp ×3',
      '1.50 log enemy.js {at: Vector2 {x: 1, y: 2}}',
      '1.50 error enemy.js Uncaught TypeError: no target',
      '1.50 error enemy.js Uncaught (in promise) Error: no path',
    ],
    filtered: [2, 1],
    restored: true,
  })
  expect(printed.filter((text) => text.includes('orc'))).toHaveLength(3)
  expect(problems.splice(0)).toEqual(['no target', 'no path'])
})

test('a demand loop is asked for one frame by a late log line, and for none by a line from its own frame @long', async ({
  run,
}) => {
  const frames = await run(async () => {
    const game = await createGame()
    let frames = 0
    const invalidate = () => game.tick(() => console.log('frame', frames++))
    const hud = await attachLoaded(game.renderer, { overlays: 'log', invalidate })
    await hud.ready
    const settled = async () => {
      for (let i = 0; i < 20; i++) await nextFrame()
      return frames
    }
    const counts = [await settled(), await settled()]
    console.log('late')
    return [...counts, await settled()].map((count) => count - counts[0])
  })
  expect(frames).toEqual([0, 0, 1])
})

test("streaming follows a manager beside the game's own callbacks, and no streamer is dashes", async ({
  run,
  page,
}) => {
  await page.route('**/missing.bin', (route) => route.fulfill({ status: 404 }))
  const result = await run(async () => {
    const hud = await attachLoaded((await createGame()).renderer)
    let loaded
    const finished = new Promise((resolve) => (loaded = resolve))
    const manager = new THREE.LoadingManager(loaded)
    hud.loading(manager)
    for (const url of ['data:,a', 'data:,b', '/missing.bin'])
      new THREE.FileLoader(manager).load(url, undefined, undefined, () => {})
    const during = hud.read('streaming').slice(0, 2)
    await finished
    const after = hud.read('streaming')
    hud.streamer(() => ({ resident: 3, budget: 4, unit: 'pages' }))
    return { during, after, streamer: hud.read('streaming').slice(5) }
  })
  expect(result).toEqual({
    during: ['streaming loading', 'loads pending 3'],
    after: [
      'streaming idle',
      'loads pending 0',
      'loads done 2',
      'loads failed 1',
      'the last missing.bin',
      'resident -',
      'budget -',
      'refused -',
      'No streamer: see hud.streamer.',
    ],
    streamer: ['streamer', 'resident 3 pages', 'budget 4 pages', '% used 75', 'refused -'],
  })
})

test('a bare audio context: a sine of amplitude 0.5 reads -9 dB, and a stopped voice is gone', async ({
  run,
  page,
}) => {
  await page.mouse.click(1, 1)
  const { before, level, after } = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const hud = await attachLoaded(game.renderer)
    const context = new AudioContext()
    hud.audio(context)
    await context.resume()
    const before = hud.read('audio')
    const [sine, gain] = [context.createOscillator(), context.createGain()]
    gain.gain.value = 0.5
    sine.connect(gain).connect(context.destination)
    sine.start()
    const startedAt = context.currentTime
    // Audio has its own thread, which no count of frames can wait for.
    while (context.currentTime <= startedAt + 0.3) await game.tick()
    const level = hud.read('audio').slice(-2)
    const ended = new Promise((resolve) => sine.addEventListener('ended', resolve))
    sine.stop()
    await ended
    while (!hud.read('audio').includes('level dB silent')) await game.tick()
    return { before, level, after: hud.read('audio') }
  })
  expect(before).toEqual(expect.arrayContaining(['voices -', 'level dB -']))
  expect(level).toEqual(['voices 1', expect.stringMatching(/^level dB -(9\.[01]|8\.9)$/)])
  expect(after).toContain('voices 0')
})
