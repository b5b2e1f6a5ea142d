// What only WebGPURenderer has to be measured: node passes, compute, bundles, awaited calls, and three's own loop.
import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'
import { longUnless } from './tags.js'

test.beforeEach(({ run }) => run(async () => void Object.assign(window, await loadProfilePage())))

onEach(NODE_BACKENDS, ({ backend, release }) => {
  // Of the two graphics APIs, `npm test` runs most of these on WebGPU alone.
  const long = longUnless(backend, 'webgpu')

  for (const slow of ['cloth', 'output']) {
    test(`compute calls and nodes are named passes, and a slow shader in ${slow} is charged to it${longUnless(slow, 'output')}`, async ({
      run,
    }) => {
      const { data, times, drawn, graph, flame } = await run(async (slowName) => {
        const game = await createGame({ pipeline: 'bloom', width: 64, height: 64 })
        const { renderer, three, post, box } = game
        const [flock, cloth, unnamed] = ['flock', 'cloth', ''].map((name) =>
          computeNode(game, name, name === slowName ? { count: 4096, turns: 3000 } : {}),
        )
        box.onBeforeRender = (_, __, camera) => {
          if (camera !== game.camera) return
          renderer.compute(cloth)
          busy(20)
        }
        if (slowName === 'output')
          post.outputNode = post.outputNode.add(slowValue(game, three.TSL.screenUV.x, 3000).mul(0.01))
        const made = countGameDraws(game)
        const tick = async () => {
          await game.tick(() => {
            renderer.compute(flock)
            void renderer.computeAsync(unnamed)
          })
          await gpuIdle(game)
        }
        // The first frame's GPU time holds the compiles.
        await tick()
        const hud = await attachLoaded(renderer, { overlays: '-stats' })
        // A busy machine can slow any pass of one frame, so each counts with the least of three results.
        const times = []
        let data
        for (let i = 0; i < 3; i++) {
          void hud.run('hud.timers off')
          await tick()
          void hud.run('hud.timers on')
          await tick()
          data = await frameData(hud, tick)
          data.passes.forEach(({ gpuMs }, n) => (times[n] = Math.min(times[n] ?? Infinity, gpuMs)))
        }
        hud.read('graph')
        await tick()
        return { data, times, drawn: [made.calls, made.triangles], graph: hud.read('graph'), flame: hud.read('flame') }
      }, slow)
      const { passes, calls, triangles } = data
      const names = ['flock', 'compute', 'cloth', 'shadows', 'scene', 'bloom', 'output']
      expect(passes.map(({ name }) => name)).toEqual(names)
      expect([calls, triangles]).toEqual(drawn)
      expect(passes.map((pass) => pass.calls)).toEqual([0, 0, 0, 1, 2, calls - 4, 1])
      expect(times[names.indexOf(slow)]).toBeGreaterThan(5 + 5 * times.toSorted((a, b) => a - b)[3])
      expect(flame).toContainEqual(expect.stringMatching(/^scene 1 ([2-9]\d|\d{3,})\./))
      expect(graph.slice(1)).toEqual([
        'flock: 1 dispatch',
        'compute: 1 dispatch',
        'cloth: 1 dispatch',
        expect.stringMatching(/^shadows: 1 draw, 12 tris → light.shadow 128×128 /),
        'scene: 2 draws, 24 tris → scene 64×64 rgba16f ← shadows',
        expect.stringMatching(/^bloom: .* → bloom\.\S+ .* ← scene$/),
        expect.stringMatching(/^output: 1 draw, 1 tri → canvas 64×64 .*← scene, bloom$/),
      ])
    })
  }

  test('point and VSM shadows, a reflector and an environment map have their passes @long', async ({ run }) => {
    const { baking, data, drawn, offScreen } = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      const { renderer, three, scene } = game
      renderer.shadowMap.type = three.VSMShadowMap
      const lamp = Object.assign(new three.PointLight(), { castShadow: true, name: 'lamp' })
      lamp.position.set(0, 2, 0)
      lamp.shadow.mapSize.setScalar(32)
      const colorNode = three.TSL.reflector()
      const mirror = new three.Mesh(new three.PlaneGeometry(), new three.MeshBasicNodeMaterial({ colorNode }))
      mirror.position.set(2, 0, -2)
      scene.add(lamp, mirror.add(colorNode.target))
      const made = countGameDraws(game)
      const hud = await attachLoaded(renderer, { overlays: '-stats' })
      const data = await frameData(hud, () => game.tick().then(() => gpuIdle(game)))
      const drawn = made.calls
      const sky = new three.DataTexture(new Uint8Array(64 * 32 * 4).fill(200), 64, 32)
      Object.assign(sky, { mapping: three.EquirectangularReflectionMapping, needsUpdate: true })
      game.box.material = new three.MeshStandardMaterial({ envMap: sky })
      hud.read('graph')
      await game.tick()
      return { baking: hud.read('graph'), data, drawn, offScreen: (await hud.run('view')).text }
    })
    const calls = Object.fromEntries(data.passes.map((pass) => [pass.name, pass.calls]))
    expect(calls).toEqual({ shadows: drawn - 6, reflector: 2, scene: 3, output: 1 })
    expect(baking).toContainEqual(expect.stringMatching(/^pmrem/i))
    expect(offScreen).toContain('lamp.shadow')
  })

  test(`a hitch has the game's compiles and uploads, and not the overlay's${long}`, async ({ run }) => {
    const { stalls, names, pipelines } = await run(async () => {
      const game = await createGame()
      const { three, gl, device } = game
      await game.tick()
      const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
      await game.ticks(2)
      const [api, method] = gl ? [gl, 'linkProgram'] : [device, 'createRenderPipeline']
      const create = api[method].bind(api)
      let made = 0
      api[method] = (...args) => (made++, create(...args))
      let pipelines
      game.scene.onAfterRender = () => (pipelines = made)
      await game.tick(() => {
        const map = Object.assign(new three.DataTexture(new Uint8Array(512 * 512 * 4), 512, 512), { needsUpdate: true })
        const geometry = new three.BufferGeometry()
        geometry.setAttribute('position', new three.BufferAttribute(new Float32Array(900), 3))
        geometry.setAttribute('uv', new three.BufferAttribute(new Float32Array(600), 2))
        game.scene.add(new three.Mesh(geometry, new three.MeshBasicMaterial({ map, name: 'poster' })))
        // The overlay's first text and first shape are compiled and uploaded in this frame too.
        draw.text(v(), 'sale')
        draw.point(v())
        hud.scope('spawn', () => busy(60))
      })
      game.scene.onAfterRender = () => {}
      await game.ticks(1)
      game.loop()
      const { id } = (await hud.run('hitches')).data.findLast(({ stalls }) => stalls.texture.bytes > 1e6)
      const { stalls, scopes } = (await hud.run(`hitch ${id}`)).data
      return { stalls, pipelines, names: scopes.map(({ name }) => name) }
    })
    expect(pipelines).toBe(1)
    expect(stalls).toMatchObject({
      compile: { count: 1 },
      texture: { count: 1, bytes: 512 * 512 * 4 },
      buffer: { count: 2, bytes: 6000 },
    })
    expect(names).toEqual(expect.arrayContaining(['spawn', 'compile poster']))
  })

  test(`awaited calls make one frame, with the overlay on top once${long}`, async ({ run }) => {
    const { frames, differing, line, names } = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      const { renderer, scene, camera } = game
      const node = computeNode(game, 'flock')
      const hud = await attachLoaded(renderer, { overlays: '-stats' })
      const halves = async (awaited) => {
        if (awaited) await renderer.computeAsync(node)
        renderer.setScissorTest(true)
        for (const x of [0, 32]) {
          renderer.setScissor(x, 0, 32, 64)
          if (awaited) await renderer.renderAsync(scene, camera)
          else renderer.render(scene, camera)
        }
        renderer.setScissorTest(false)
      }
      const frame = async (awaited, shape = true) => {
        await nextFrame()
        if (shape) draw.pen({ opacity: 0.5 }).line(v(-9), v(9), 0xff0000)
        void halves(awaited)
        // Longer than any chain of the game's, and still before the canvas is shown.
        for (let i = 0; i < 200; i++) await Promise.resolve()
        return pictureOf(renderer.domElement)
      }
      const bare = await frame(false, false)
      const atOnce = await frame(false)
      const before = (await frameData(hud, () => frame(true))).frame
      let drawn = 0
      const counted = () => (drawn++, frame(true))
      const picture = await counted()
      const data = await frameData(hud, counted)
      const { left, right } = picture.diff(bare)
      return {
        frames: [data.frame - before, drawn],
        names: data.passes.map(({ name }) => name),
        differing: picture.diff(atOnce).count,
        line: [left, right],
      }
    })
    expect(frames[0]).toBe(frames[1])
    expect(names).toEqual(['flock', 'shadows', 'scene', 'output'])
    expect([differing, line]).toEqual([0, [0, 63]])
  })

  test(`three's own timestamps and ours work side by side${long}`, async ({ run }) => {
    const results = await run(async () => {
      const results = []
      const isOld = gameDefaults.release === 'r180'
      const { Inspector } = isOld ? {} : await loadInspector()
      for (const threeFirst of isOld ? [true] : [true, false]) {
        const game = await createGame({ width: 64, height: 64, renderer: isOld ? { trackTimestamp: true } : {} })
        const { renderer } = game
        const node = computeNode(game, 'flock', { count: 4096, turns: 2000 })
        const inspect = () => !isOld && (renderer.inspector = new Inspector())
        const tick = () => game.tick(() => renderer.compute(node)).then(() => gpuIdle(game))
        await tick()
        if (threeFirst) inspect()
        const hud = await attachLoaded(renderer, { overlays: 'gpu' })
        await tick()
        if (!threeFirst) inspect()
        const theirs = async () => {
          if (isOld)
            return (await renderer.resolveTimestampsAsync('render'), renderer.resolveTimestampsAsync('compute'))
          const computes = renderer.inspector.frames.flatMap((frame) => frame.computes)
          return computes.findLast(({ name, gpu }) => name === 'flock' && gpu > 0)?.gpu
        }
        for (let i = 0; i < 3 || !(await theirs()); i++) await tick()
        const { passes, gpuProblem } = await frameData(hud, tick)
        hud.dispose()
        await tick()
        results.push({ passes, gpuProblem, theirs: await theirs() })
        if (!isOld) renderer.inspector = new game.three.InspectorBase()
      }
      return results
    })
    for (const { passes, gpuProblem, theirs } of results) {
      expect(theirs).toBeGreaterThan(1)
      expect(passes.map(({ name }) => name)).toEqual(['flock', 'shadows', 'scene', 'output'])
      // WebGL has one timer, and three gets it.
      if (backend === 'fallback') expect(gpuProblem).toBe('another tool holds the GPU timer')
      else expect([gpuProblem, passes.every(({ gpuMs }) => gpuMs > 0), passes[0].gpuMs > 1]).toEqual([null, true, true])
    }
  })

  if (backend !== 'webgpu') return

  test("three's own loop is no frame of the game's: it adds no CPU time, and only a game that loops sleeps @long", async ({
    run,
  }) => {
    const result = await run(async () => {
      const game = await createGame({ width: 32, height: 32 })
      const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
      const asleep = () => hud.read('stats').some((row) => row.startsWith('Frames are not measured'))
      const loopFor = (frames) => new Promise((resolve) => game.loop(() => --frames === 0 && resolve()))
      // Each frame is asked for from outside, as by a drag.
      for (let i = 0; i < 130; i++) {
        await new Promise((resolve) => requestAnimationFrame(() => resolve(game.render())))
        await new Promise((resolve) => setTimeout(resolve))
      }
      const onDemand = asleep()
      await loopFor(135)
      const looping = asleep()
      await loopFor(135)
      await game.renderer.setAnimationLoop(null)
      for (let i = 0; i < 90; i++) await new Promise((resolve) => setTimeout(resolve, 20))
      await new Promise((resolve) => setTimeout(() => resolve(game.render())))
      return { onDemand, looping, stopped: asleep(), cpu: hud.read('stats').find((row) => row.startsWith('cpu')) }
    })
    expect(result).toEqual({
      onDemand: false,
      looping: true,
      stopped: false,
      cpu: expect.stringContaining('render on'),
    })
  })

  test('bundles and indirect draws are counted as WebGPU is given them, and a bundle is in the graph', async ({
    run,
  }) => {
    const { counts, stats, graph, unchanged } = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      const { renderer, three, scene, box } = game
      const crates = new three.BundleGroup()
      for (const x of [-2, 2]) crates.add(new three.Mesh(box.geometry, box.material).translateX(x))
      const grass = new three.Mesh(new three.PlaneGeometry(), new three.MeshBasicMaterial()).translateY(2)
      grass.geometry.setIndirect(new three.IndirectStorageBufferAttribute(new Uint32Array([3, 1, 0, 0, 0]), 5))
      scene.add(crates, grass)
      const made = countDraws(game)
      const look = async () => [await game.frame(made.reset), { ...renderer.info.render, calls: 0 }]
      await game.tick()
      const [bare, bareInfo] = await look()
      // With a way to ask for frames, the overlay records none, and so leaves the bundle alone.
      const hud = await attachLoaded(renderer, { overlays: '-stats', invalidate() {} })
      const counts = []
      const count = async () => {
        const seen = await look()
        const shown = ['draw calls', 'triangles'].map((label) => figures(hud, 'stats', label)[0])
        counts.push({ shown, made: [made.calls, made.triangles] })
        return seen
      }
      await game.ticks(2)
      await count()
      crates.add(new three.Mesh(box.geometry, box.material).translateZ(-9).translateY(0.01))
      crates.needsUpdate = true
      await count()
      hud.read('graph')
      crates.children[2].removeFromParent()
      crates.needsUpdate = true
      await count()
      const [picture, info] = await count()
      const unchanged = [picture.diff(bare).count, JSON.stringify(info) === JSON.stringify(bareInfo)]
      return { counts, stats: hud.read('stats'), graph: hud.read('graph'), unchanged }
    })
    for (const { shown, made } of counts) expect(shown).toEqual(made)
    expect(counts.map(({ made }) => made[0])).toEqual([7, 8, 7, 7])
    expect(stats).toContainEqual(expect.stringContaining('indirect draws 1'))
    expect(graph).toContainEqual(expect.stringMatching(/^scene: 5 draws, 48 tris/))
    expect(unchanged).toEqual([0, true])
  })

  test('passes beyond the query set are dropped aloud, and their time is in the whole @long', async ({ run }) => {
    const rows = await run(async () => {
      const game = await createGame({ width: 32, height: 32 })
      const [cheap, slow] = [computeNode(game, 'cheap'), computeNode(game, 'slow', { count: 4096, turns: 3000 })]
      // The first frame has more passes than the later ones.
      await game.tick()
      const hud = await attachLoaded(game.renderer, { overlays: 'gpu' })
      const work = () => {
        for (let i = 0; i < 300; i++) game.renderer.compute(i === 290 ? slow : cheap)
      }
      await frameData(hud, () => game.tick(work).then(() => gpuIdle(game)))
      return hud.read('gpu')
    })
    expect(rows).toContainEqual(expect.stringMatching(/^dropped \(48\)/))
    const droppedMs = Number(
      rows
        .find((row) => row.startsWith('dropped (48)'))
        .split(' ')
        .at(-1),
    )
    expect(rows).toContain('slow -')
    expect(droppedMs).toBeGreaterThan(1)
    // The title's total is of the same results. That of `frame` is a paint older.
    expect(Number(rows[0].split(' ')[1])).toBeGreaterThan(droppedMs)
  })

  // r180 has one canvas.
  if (release) return

  test("render calls to another canvas are not this canvas's", async ({ run }) => {
    const result = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      const { renderer, three, scene, camera } = game
      const own = renderer.getCanvasTarget()
      const other = new three.CanvasTarget(document.body.appendChild(document.createElement('canvas')))
      other.setPixelRatio(2)
      other.setSize(48, 48)
      const hud = await attachLoaded(renderer, { overlays: '-stats' })
      const drawTo = (...targets) => {
        for (const target of targets) {
          renderer.setCanvasTarget(target)
          renderer.render(scene, camera)
        }
      }
      const frame = async (...targets) => {
        await nextFrame()
        draw.point(v(), 0xff0000)
        drawTo(...targets)
        await Promise.resolve()
        return [own, other].map(({ domElement }) => pictureOf(domElement).find(0xff0000))
      }
      const [alone] = await frame(own)
      const [both, elsewhere] = await frame(own, other)
      const { calls, passes, frame: before } = await frameData(hud, () => frame(own, other))
      await frame(other)
      let drawn = 0
      const after = (await frameData(hud, () => (drawn++, frame(own)))).frame
      return { alone, both, elsewhere: elsewhere.count, calls, passes: passes.length, extra: after - before - drawn }
    })
    expect(result.alone.count).toBeGreaterThan(0)
    expect(result).toEqual({ alone: result.alone, both: result.alone, elsewhere: 0, calls: 4, passes: 3, extra: 0 })
  })
})
