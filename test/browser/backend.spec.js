// What every RendererBackend must do, checked against pixels and counted calls.
import { BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

test.beforeEach(({ run }) =>
  run(async () => {
    const backendFor = async ({ backend, renderer }) => {
      if (backend === 'webgl') {
        const { WebGLBackend } = await import('/overlay-gl/backends/webgl/webgl-backend.ts')
        return new WebGLBackend(renderer)
      }
      const { WebGPUBackend } = await import('/overlay-gl/backends/webgpu/webgpu-backend.ts')
      return new WebGPUBackend(renderer, renderer.domElement)
    }
    /** `heard` has the names of the events. A test may add listeners to `on`. */
    window.createObserved = async (options, before) => {
      const game = await createGame(options)
      await before?.(game)
      const backend = await backendFor(game)
      const heard = []
      const on = { wantsRender: () => true }
      const listener =
        (name) =>
        (...args) => {
          if (name !== 'wantsRender' && name !== 'stalled') heard.push(name)
          return on[name]?.(...args)
        }
      const observer = backend.observe(new Proxy({}, { get: (_, name) => listener(name) }))
      return { game, backend, observer, heard, on }
    }
  }),
)

onEach(BACKENDS, ({ backend: api }) => {
  // WebGPURenderer draws the scene to a target of its own, and from there to the canvas in a render call inside the game's.
  const output = api === 'webgl' ? [] : ['renderStarted', 'renderEnded']
  const FRAME = ['renderStarted', 'shadowsStarted', 'shadowsEnded', ...output, 'renderEnded']

  test('render calls are reported in pairs, also when the game throws, and the counts are the draw calls made', async ({
    run,
  }) => {
    const result = await run(async () => {
      const { game, observer, heard, on } = await createObserved()
      const { renderer, three, scene, camera, sun } = game
      const made = (await loadProfilePage()).countDraws(game)
      const lit = []
      on.shadowsEnded = (lights) => lit.push(...lights)
      await game.ticks(2)
      const counts = [observer.counts.calls, observer.counts.triangles]
      const frames = heard.splice(0)
      const drawn = [made.calls, made.triangles]
      observer.counts.restart()
      const restarted = observer.counts.calls

      on.wantsRender = () => false
      await game.tick()
      const unwanted = heard.splice(0)
      on.wantsRender = () => true

      const target = new three.WebGLRenderTarget(32, 16)
      const calls = []
      on.renderStarted = (call) => {
        if (call.scene !== scene || call.camera !== camera) return
        calls.push([
          call.target && call.target === target,
          call.viewport.toArray(),
          call.scissor?.toArray(),
          call.clears,
        ])
      }
      await game.tick(() => {
        renderer.setRenderTarget(target)
        game.render()
        renderer.setRenderTarget(null)
        // Both renderers take this box for the same one, whichever end they count from.
        renderer.setViewport(10, 60, 100, 120)
        renderer.setScissor(20, 70, 50, 100)
        renderer.setScissorTest(true)
        renderer.autoClear = false
      })
      on.renderStarted = undefined

      heard.length = 0
      const ends = []
      on.renderEnded = (threw) => ends.push(threw)
      game.box.onAfterRender = (_, __, through) => {
        if (through === camera) throw new Error('planted')
      }
      const thrown = await game.tick().catch(({ message }) => message)
      const opened = heard.filter((name) => name.endsWith('Started')).length
      const paired = opened === heard.length - opened
      return { counts, drawn, frames, lit: lit[0] === sun, restarted, unwanted, calls, thrown, ends, paired }
    })
    expect(result.drawn[0]).toBe(api === 'webgl' ? 6 : 8)
    expect(result).toEqual({
      counts: result.drawn,
      drawn: result.drawn,
      frames: [...FRAME, ...FRAME],
      lit: true,
      restarted: 0,
      unwanted: [],
      calls: [
        [true, [0, 0, 32, 16], undefined, true],
        [null, [10, 60, 100, 120], [20, 70, 50, 100], false],
      ],
      thrown: 'planted',
      ends: [true],
      paired: true,
    })
  })

  test('draw hooks replace a material or skip a draw, each until its own undo, and hear of samples', async ({
    run,
  }) => {
    const result = await run(async () => {
      const { game, backend } = await createObserved()
      const { renderer, box, camera, three } = game
      // r180's first frame has other shadows than its later ones.
      await game.tick()
      const [bare, bareMethod] = [await game.frame(), renderer.renderBufferDirect]
      const green = new three.MeshBasicMaterial({ color: 0x00ff00 })
      const isBox = (call) => call.object === box && call.camera === camera
      const [seen, sampled] = [new Set(), new Set()]
      let drawsBox = false
      const undoGreen = backend.onDraw((call) => (isBox(call) ? green : undefined))
      const undoSeen = backend.onDraw((call) => {
        drawsBox = isBox(call)
        if (drawsBox) seen.add(call.material)
      })
      const undoSampled = backend.onSample((texture) => drawsBox && sampled.add(texture))
      const greenPixels = (await game.frame()).find(0x00ff00).count
      const maps = [sampled.has(box.material.map)]
      undoGreen()
      const withListener = (await game.frame()).diff(bare).count
      maps.push(sampled.has(box.material.map))
      const undoSkip = backend.onDraw((call) => (isBox(call) ? 'skip' : undefined))
      const middle = (await game.frame()).at(160, 120)
      undoSkip()
      undoSeen()
      undoSampled()
      return {
        green: greenPixels > 1000,
        seen: [...seen].map((material) => material.type),
        maps,
        withListener,
        middle,
        after: (await game.frame()).diff(bare).count,
        unwrapped: renderer.renderBufferDirect === bareMethod,
      }
    })
    expect(result).toEqual({
      green: true,
      seen: ['MeshBasicMaterial', 'MeshLambertMaterial'],
      maps: [false, true],
      withListener: 0,
      middle: 0x203040,
      after: 0,
      unwrapped: true,
    })
  })

  test('the timer reports each frame once and in order, by slot, after workDone', async ({ run }) => {
    const got = await run(async () => {
      const { game, backend, observer, on } = await createObserved({ width: 64, height: 64 })
      const { timer } = observer
      const got = []
      on.gpuTimed = ({ frame, names, slotMs, totalMs }) =>
        got.push({ frame, names: [...names], timed: totalMs > 0, slots: slotMs.map((ms) => ms > 0 && ms === totalMs) })
      const time = (frame, mode) =>
        game.tick(() => {
          timer.beginFrame(frame, mode)
          timer.charge(4)
        })
      for (const [frame, mode] of ['passes', 'off', 'frame', 'passes', 'passes'].entries()) {
        await time(frame, mode)
        if (frame === 3) timer.abandonFrame()
        else timer.endFrame([{ name: 'world', slot: 4 }], 5)
      }
      await backend.workDone()
      await game.until(() => (timer.poll(), got.length >= 3))
      timer.poll()
      return got
    })
    const detailed = { names: ['world'], timed: true, slots: [false, false, false, false, true] }
    expect(got).toEqual([
      { frame: 0, ...detailed },
      { frame: 2, names: [], timed: true, slots: [true, false, false, false, false] },
      { frame: 4, ...detailed },
    ])
  })

  test('a recorded frame plays with the scene as it is now, and dispose takes every wrapper off', async ({ run }) => {
    const result = await run(async () => {
      let methods, before
      const { game, backend, observer, heard } = await createObserved({}, async (made) => {
        const { renderer, gl, device } = made
        await made.tick()
        const owners = [renderer, renderer.info, renderer.shadowMap, renderer.backend, renderer._nodes?.nodeFrame]
        methods = () =>
          [...owners, gl, device, device?.queue].flatMap((owner) =>
            Object.entries(owner ?? {}).filter(
              ([key, value]) => typeof value === 'function' && !key.startsWith('_current'),
            ),
          )
        before = methods()
      })
      const { recorder, resources } = backend
      const player = await recorder.loadPlayer()
      recorder.start(Infinity)
      const drawn = await game.frame()
      const recording = recorder.take()
      const play = async () => {
        await nextFrame()
        recorder.ignore(() => player.play(recording))
        return pictureOf(backend.canvas)
      }
      const same = (await play()).diff(drawn).count
      game.box.visible = false
      const middle = (await play()).at(160, 120)
      const uploaded = [game.box.material.map, new game.three.Texture()].map((each) => resources.isUploaded(each))
      const { width, height } = resources.describeCanvas()
      await Promise.all([resources.load(), backend.loadProbe(), backend.loadDebugging()])

      observer.dispose()
      heard.length = 0
      await game.tick()
      const left = methods().filter(([, method]) => !before.some(([, old]) => old === method))
      const found = { reach: player.reach(recording), same, middle, uploaded, width, height, heard }
      return { ...found, running: recorder.running, left: left.map(([key]) => key) }
    })
    expect(result).toEqual({
      reach: 'all',
      same: 0,
      middle: 0x203040,
      uploaded: [true, false],
      width: 320,
      height: 240,
      heard: [],
      running: false,
      left: [],
    })
  })

  test('a lost context is reported, and then either its return or that the backend has failed', async ({ run }) => {
    const result = await run(async () => {
      const { game, backend, observer, heard, on } = await createObserved({ width: 64, height: 64 })
      const sampled = new Set()
      backend.onSample((texture) => sampled.add(texture))
      const extension = game.gl?.getExtension('WEBGL_lose_context')
      const after = async (event, cause) => {
        const happened = new Promise((resolve) => (on[event] = resolve))
        cause()
        await happened
        await nextFrame()
        await backend.workDone()
        return backend.status
      }
      const statuses = [backend.status]
      statuses.push(await after('contextLost', () => (extension ? extension.loseContext() : game.device.destroy())))
      if (game.backend === 'webgl') statuses.push(await after('contextRestored', () => extension.restoreContext()))
      await game.tick()
      return { statuses, heard, calls: observer.counts.calls, map: sampled.has(game.box.material.map) }
    })
    const restored = {
      statuses: ['ready', 'lost', 'ready'],
      heard: ['contextLost', 'contextRestored', ...FRAME],
      calls: 3,
      map: true,
    }
    const failed = { statuses: ['ready', 'lost'], heard: ['contextLost', 'failed'], map: false }
    expect(result).toMatchObject(api === 'webgl' ? restored : failed)
  })
})
