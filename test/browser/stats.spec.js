import { BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'
import { longIfOldThree } from './tags.js'

for (const pipeline of ['plain', 'three r160', 'setEffects', 'addons composer', 'pmndrs composer']) {
  test(`${pipeline}: draw calls and triangles equal a count of the GL calls${longIfOldThree(pipeline)}`, async ({
    run,
  }) => {
    const { gl, shown } = await run(async (name) => {
      const game = await createGame({ pipeline: name })
      await game.tick()
      const gl = { calls: 0, triangles: 0 }
      for (const [method, countAt] of [
        ['drawElements', 1],
        ['drawArrays', 2],
      ]) {
        const original = game.gl[method].bind(game.gl)
        game.gl[method] = (...args) => {
          gl.calls++
          gl.triangles += args[countAt] / 3
          original(...args)
        }
      }
      const hud = attach(game.renderer)
      await game.ticks(2, () => Object.assign(gl, { calls: 0, triangles: 0 }))
      return { gl, shown: ['draw calls', 'triangles', 'for shadows'].flatMap((label) => figures(hud, 'stats', label)) }
    }, pipeline)
    expect(shown).toEqual([gl.calls, gl.triangles, 1])
  })
}

onEach(BACKENDS, ({ backend }) => {
  test(`CPU time takes in what the game does before it renders, even if its loop started first @timed${backend === 'webgl' ? '' : ' @long'}`, async ({
    run,
  }) => {
    const { cpu, overlay, frame, label } = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      game.loop(() => busy(20))
      await nextFrame()
      const hud = await attachLoaded(game.renderer)
      for (let i = 0; i < 90; i++) await nextFrame()
      const [cpu, overlay, frame] = ['cpu ms', 'overlay ms', 'frame ms'].map((row) => figures(hud, 'stats', row)[0])
      return { cpu, overlay, frame, label: hud.read('stats')[3] }
    })
    expect(label).toMatch(/^cpu ms \d/)
    expect(cpu).toBeGreaterThan(19)
    expect(frame).toBeGreaterThan(cpu)
    expect(overlay).toBeLessThan(cpu)
  })
})

test('timer results that come late, together or disjoint each count once, for their own frame', async ({ run }) => {
  const result = await run(async () => {
    const { WebGLTimer } = await import('/overlay-gl/backends/webgl/gpu-timer.ts')
    const { gl, tick, until } = await createGame({ width: 64, height: 64 })
    const got = []
    const timer = new WebGLTimer(gl, ({ frame, totalMs }) => got.push([frame, totalMs > 0]))
    const time = async (frame) => {
      await tick(() => (timer.beginFrame(frame, 'frame'), timer.charge(0)))
      timer.endFrame([], 3)
    }
    for (const frame of [0, 1, 2]) await time(frame)
    await until(() => (timer.poll(), got.length === 3))
    await time(3)
    // Software GL is never disjoint, so the flag is raised once by hand.
    gl.getParameter = () => (delete gl.getParameter, true)
    timer.poll()
    await time(4)
    await until(() => (timer.poll(), got.length >= 4))
    timer.poll()
    return got
  })
  expect(result).toEqual([0, 1, 2, 4].map((frame) => [frame, true]))
})

onEach(BACKENDS, ({ backend }) => {
  test(`without the timer extension, GPU time is a dash with its reason${backend === 'webgl' ? '' : ' @long'}`, async ({
    run,
  }) => {
    const { stats, gpu } = await run(async () => {
      const game = await createGame()
      const [owner, method] = game.gl ? [game.gl, 'getExtension'] : [game.device.features, 'has']
      const ask = owner[method].bind(owner)
      // The device gives a new set of features each time that it is asked.
      if (game.device) Object.defineProperty(game.device, 'features', { value: owner })
      owner[method] = (name) => (name.includes('time') ? null : ask(name))
      const hud = await attachLoaded(game.renderer, { overlays: 'gpu' })
      await game.ticks(5)
      return { stats: hud.read('stats'), gpu: hud.read('gpu') }
    })
    const reason = backend === 'webgpu' ? 'this device has no timestamp-query' : 'this browser has no GPU timer'
    expect(stats).toEqual(expect.arrayContaining(['gpu ms - -', reason]))
    expect(gpu).toEqual([
      'gpu not measured',
      reason,
      'shadows -',
      'scene -',
      ...(backend === 'webgl' ? [] : ['output -']),
      'unattributed -',
      'overlay -',
    ])
  })
})

for (const inside of [false, true]) {
  test(`another tool's timer query, begun ${inside ? 'inside' : 'before'} the render call, is never ended`, async ({
    run,
  }) => {
    const result = await run(async (within) => {
      const game = await createGame()
      const { gl } = game
      const { TIME_ELAPSED_EXT } = gl.getExtension(gl.getSupportedExtensions().find((name) => name.includes('timer')))
      const hud = attach(game.renderer)
      await game.until(() => figures(hud, 'stats', 'gpu ms').length > 0)
      const query = gl.createQuery()
      const begin = () => gl.beginQuery(TIME_ELAPSED_EXT, query)
      if (within) game.scene.onBeforeRender = begin
      const stillOpen = []
      for (let i = 0; i < 3; i++) {
        await game.tick(within ? undefined : begin)
        stillOpen.push(gl.getQuery(TIME_ELAPSED_EXT, gl.CURRENT_QUERY) === query)
        gl.endQuery(TIME_ELAPSED_EXT)
      }
      return { stillOpen, error: gl.getError(), rows: hud.read('stats') }
    }, inside)
    expect(result).toEqual({
      stillOpen: [true, true, true],
      error: 0,
      rows: expect.arrayContaining(['gpu ms - -', 'another tool holds the GPU timer']),
    })
  })
}

test('after any number of remounts, dispose leaves the renderer as it was', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ pipeline: 'addons composer' })
    const { renderer, gl, composer } = game
    await game.ticks(2)
    const made = countCalls(gl, /^create/)
    const deleted = countCalls(gl, /^delete/)
    const methods = () =>
      [
        renderer,
        renderer.info,
        renderer.shadowMap,
        gl,
        composer,
        ...composer.passes,
        { raf: requestAnimationFrame },
      ].flatMap((object) => Object.values(object).filter((value) => typeof value === 'function'))
    const before = methods()
    const calls = []
    for (let i = 0; i < 3; i++) {
      const hud = attach(renderer, { overlays: 'gpu,bounds' })
      hud.composer(composer)
      await game.ticks(2)
      calls.push(attach(renderer) === hud && window.wirehud === hud && figures(hud, 'stats', 'draw calls')[0])
      hud.dispose()
      hud.dispose()
    }
    const after = methods()
    return {
      calls: new Set(calls).size === 1 && calls[0] > 3,
      leaked: made.total - deleted.total,
      global: 'wirehud' in window,
      same: after.length === before.length && after.every((method, i) => method === before[i]),
    }
  })
  expect(result).toEqual({ calls: true, leaked: 0, global: false, same: true })
})

test("under setAnimationLoop, CPU time counts from the callback's start, with no callback of the overlay's own @timed @long", async ({
  run,
}) => {
  const result = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const hud = attach(game.renderer)
    const request = window.requestAnimationFrame
    let [frames, requests] = [0, 0]
    const until = (count) =>
      new Promise((resolve) =>
        game.loop(() => {
          busy(10)
          frames++
          if (frames === count) resolve()
        }),
      )
    await until(80)
    window.requestAnimationFrame = (callback) => {
      requests++
      return request(callback)
    }
    await until(90)
    const [asked, [cpu]] = [requests, figures(hud, 'stats', 'cpu ms')]
    game.renderer.setAnimationLoop(null)
    await new Promise((resolve) => setTimeout(resolve, 1500))
    await until(92)
    return {
      asked,
      cpu,
      longest: Math.max(0, ...(await hud.run('hitches')).data.filter(({ frame }) => frame > 80).map(({ ms }) => ms)),
    }
  })
  expect(result.asked).toBe(10)
  expect(result.cpu).toBeGreaterThan(9.9)
  expect(result.longest).toBeLessThan(1500)
})

onEach(BACKENDS, ({ backend }) => {
  test(`an idle gap is no hitch, but a long frame is one @timed${backend === 'webgl' ? '' : ' @long'}`, async ({
    run,
  }) => {
    const [afterIdle, afterHitch] = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      await game.ticks(2)
      const hud = await attachLoaded(game.renderer, { overlays: 'none' })
      const sleep = () => new Promise((resolve) => setTimeout(resolve, 900))
      await game.ticks(5)
      await sleep()
      await game.ticks(2)
      const afterIdle = figures(hud, 'stats', 'frame ms')[1]
      await game.tick(() => busy(700))
      await game.ticks(2)
      return [afterIdle, figures(hud, 'stats', 'frame ms')[1]]
    })
    expect(afterIdle).toBeLessThan(700)
    expect(afterHitch).toBeGreaterThanOrEqual(700)
  })
})

test('two canvases have their own numbers and pens, and disposing of one leaves the other', async ({ run }) => {
  const result = await run(async () => {
    const games = [await createGame(), await createGame()]
    games[1].box.visible = false
    const huds = games.map((game) => attach(game.renderer, { overlays: '-stats' }))
    const look = async (game) => {
      const picture = await game.frame(() => {
        draw.point(v(), 0x00ff00)
        huds[1].draw.point(v(1), 0x0000ff)
      })
      return [0x00ff00, 0x0000ff].map((rgb) => Math.sign(picture.find(rgb).count)).join('')
    }
    const pens = [await look(games[0]), await look(games[1])]
    const calls = huds.map((hud) => figures(hud, 'stats', 'draw calls')[0])
    const first = window.wirehud === huds[0]
    huds[0].dispose()
    return { pens, calls, first, after: await look(games[1]) }
  })
  expect(result).toEqual({ pens: ['10', '01'], calls: [3, 1], first: true, after: '01' })
})

onEach(BACKENDS, ({ backend }) => {
  test('stats, frame and draws give the triangles that the GPU makes of odd counts and of wireframes @long', async ({
    run,
  }) => {
    const { made, stats, frame, draws } = await run(async () => {
      const { logDraws, must, start } = await loadDrawGames()
      const game = await createGame({ width: 160, height: 120 })
      const { three, scene } = game
      const add = (name, geometry, options) =>
        scene.add(Object.assign(new three.Mesh(geometry, new three.MeshBasicMaterial(options)), { name }))
      const squares = (instanceCount, corners = 6) =>
        Object.assign(new three.InstancedBufferGeometry().copy(new three.PlaneGeometry()), {
          instanceCount,
          drawRange: { start: 0, count: corners },
        })
      // troika's text has this count until it has synced. WebGPU itself throws on it.
      if (game.gl) add('endless', squares(Infinity))
      add('fraction', squares(2.5))
      add('spare corners', squares(30, 5))
      add('wire', new three.BoxGeometry(), { wireframe: true })
      const log = logDraws(game)
      await game.tick()
      await game.tick(() => (log.length = 0))
      const made = log.slice()
      const hud = await start(game)
      await must(hud, 'overlay stats on; wait 5')
      const stats = ['draw calls', 'triangles'].flatMap((label) => figures(hud, 'stats', label))
      const frame = (await must(hud, 'frame')).data
      return { made, stats, frame, draws: (await must(hud, 'draws')).data.draws }
    })
    // The log has the counts as three passed them. GL and WebGPU take whole ones, and GL takes Infinity for 0.
    const drawn = made.map(([triangles, instances]) =>
      instances === Infinity
        ? [0, 0]
        : [Math.floor(triangles / instances) * Math.floor(instances), Math.floor(instances)],
    )
    const total = drawn.reduce((sum, [triangles]) => sum + triangles, 0)
    expect(made.some(([, instances]) => instances === Infinity)).toBe(backend !== 'webgpu')
    expect.soft(stats).toEqual([made.length, total])
    expect.soft([frame.triangles, frame.passes.reduce((sum, pass) => sum + pass.triangles, 0)]).toEqual([total, total])
    expect(draws.map(({ triangles, instances }) => [triangles, instances])).toEqual(drawn)
  })
})

test('GL draws nothing for an instance count of Infinity, and two instances for 2.5 @long', async ({ run }) => {
  const added = await run(async () => {
    const game = await createGame({ width: 160, height: 120 })
    const geometry = new THREE.InstancedBufferGeometry().copy(new THREE.PlaneGeometry())
    const material = new THREE.MeshBasicMaterial({ color: 0x100000, blending: THREE.AdditiveBlending })
    game.scene.add(new THREE.Mesh(geometry, Object.assign(material, { transparent: true, depthWrite: false })))
    game.box.visible = false
    const reds = []
    for (const count of [0, Infinity, 2.5]) {
      geometry.instanceCount = count
      reds.push((await game.frame()).at(80, 60) >> 16)
    }
    return reds.map((red) => (red - reds[0]) / 0x10)
  })
  expect(added).toEqual([0, 0, 2])
})
