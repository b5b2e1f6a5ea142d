import { BACKENDS, LONG_ON_NODES, NODE_BACKENDS, onEach } from './backends.js'
import { expect, openSample, test } from './fixture.js'
import { PIPELINES } from './pipelines.js'

/** What the game's own draw calls with a failed shader make the graphics API say. */
const FROM_FAILED_SHADER = /program|not linked|glDrawElements|oops|Invalid (Shader|Render|Command)/i

/** Runs in the page. Asks about each case, and counts the pixels that change when the object is taken away. */
async function tryCases({ pipeline, list, every = 1 }) {
  const cases = await loadWhyCases()
  const game = await createGame({
    pipeline,
    width: pipeline === 'inset viewport' ? 320 : 96,
    height: pipeline === 'inset viewport' ? 240 : 72,
  })
  const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
  const results = []
  for (const [title, codes, change, says = ''] of cases.casesFor(game, list).filter((_, i) => i % every === 0)) {
    change(cases.setUp(game))
    game.loop()
    await game.tick()
    const { text, data } = await hud.run('why it')
    game.renderer.setAnimationLoop(null)
    const whole = await game.frame()
    const without = await game.frame(() => game.scene.getObjectByName('it').removeFromParent())
    results.push({ title, codes, says, text, reasons: data?.reasons, pixels: whole.diff(without).count })
  }
  return results
}

function check(results, seen) {
  for (const { title, codes, says, text, reasons, pixels } of results) {
    expect
      .soft(
        reasons?.map(({ code }) => code),
        `${title}: ${text}`,
      )
      .toEqual(codes)
    expect.soft(reasons?.[0]?.text ?? '', title).toContain(says)
    expect.soft(pixels > 0, `${title} has ${pixels} pixels`).toBe(seen && title !== 'black on black')
  }
}

onEach(
  LONG_ON_NODES.filter(({ backend }) => backend !== 'fallback'),
  ({ release }) => {
    test('an object with pixels is healthy, or is said to be black for its reason', async ({ run }) => {
      const results = await run(tryCases, { pipeline: 'plain', list: 'SEEN', every: release ? 2 : 1 })
      check(results, true)
      const { text, pixels } = results[0]
      expect(text).toBe(`it is drawn in ${pixels} pixels: no fault found`)
    })
  },
)

onEach([{ backend: 'webgl' }, { backend: 'webgpu' }, { backend: 'fallback', release: 'r180' }], () => {
  test('an environment counts as light @long', async ({ run }) => {
    check(await run(tryCases, { pipeline: 'plain', list: 'REFLECTING' }), true)
  })
})

onEach(LONG_ON_NODES, ({ release }) => {
  test('an object without pixels gets its reasons', async ({ run }) => {
    check(await run(tryCases, { pipeline: 'plain', list: 'UNSEEN', every: release ? 2 : 1 }), false)
  })
})

onEach([{ backend: 'webgpu', release: 'r180', long: true }], () => {
  test('a failed shader that takes the whole pass with it is named for the other objects', async ({
    run,
    problems,
  }) => {
    const { pixels, why, pick } = await run(async () => {
      const { casesFor, setUp } = await loadWhyCases()
      const game = await createGame({ width: 96, height: 72 })
      const parts = setUp(game)
      parts.wall('wall', { color: 0xffffff }, -2)
      casesFor(game, 'BROKEN')[0][1](parts)
      const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
      const pixels = (await game.frame()).find(0xffffff).count
      return { pixels, why: (await hud.run('why wall')).text, pick: (await hud.run('pick 0.2 0.2')).text }
    })
    expect(pixels).toBe(0)
    expect(why).toMatch(/is not seen[^]*the shader of "it" .* has failed/)
    expect(pick).toContain('nothing is there')
    expect(problems.splice(0).filter((text) => !FROM_FAILED_SHADER.test(text))).toEqual([])
  })
})

for (const pipeline of Object.keys(PIPELINES).slice(1)) {
  test(`the reasons are the same with ${pipeline} @long`, async ({ run }) => {
    const every = pipeline === 'three r160' ? 1 : 3
    check(await run(tryCases, { pipeline, list: 'SEEN', every }), true)
    await run(() => document.querySelector('canvas').remove())
    await run(() => wirehud.dispose())
    check(await run(tryCases, { pipeline, list: 'UNSEEN', every }), false)
  })
}

onEach(BACKENDS, ({ backend }) => {
  for (const checkShaderErrors of backend === 'webgl' ? [true, false] : [true]) {
    const tag = checkShaderErrors ? '' : ', with three not checking @long'
    test(`a shader that failed before the overlay came is given with its line${tag}`, async ({ run, problems }) => {
      const results = await run(async (checks) => {
        const { casesFor, setUp } = await loadWhyCases()
        const game = await createGame({ width: 96, height: 72 })
        game.renderer.debug.checkShaderErrors = checks
        const found = []
        for (const [title, change, says] of casesFor(game, 'BROKEN')) {
          change(setUp(game))
          await game.tick()
          const hud = await attachLoaded(game.renderer)
          await game.tick()
          found.push({ title, says: says.source, ...(await hud.run('why it')).data })
          hud.dispose()
        }
        return found
      }, checkShaderErrors)
      for (const { title, says, reasons } of results)
        expect.soft(reasons, title).toEqual([{ code: 'shader', text: expect.stringMatching(new RegExp(says)) }])
      expect(problems.splice(0).filter((text) => !FROM_FAILED_SHADER.test(text))).toEqual([])
    })
  }
})

onEach(
  BACKENDS.filter(({ release }) => !release),
  () => {
    test('a second view, a mirror and glass count as seeing it, and a later clear does not @long', async ({ run }) => {
      const found = await run(async () => {
        const { setUp } = await loadWhyCases()
        const game = await createGame({ width: 96, height: 72 })
        const { three: THREE, renderer, scene, camera } = game
        const hud = await attachLoaded(renderer, { overlays: '-stats' })
        const rear = new THREE.PerspectiveCamera(50, 1).translateZ(26)
        const target = new THREE.WebGLRenderTarget(32, 32)
        const main = () => renderer.render(scene, camera)
        const ask = async (change, render) => {
          const parts = setUp(game)
          game.render = render
          change(parts)
          game.loop()
          await game.ticks(2)
          const { text, data } = await hud.run('why it')
          return { text, codes: data?.reasons.map(({ code }) => code) }
        }
        const inset = () => {
          main()
          renderer.setScissorTest(true)
          for (const box of ['setViewport', 'setScissor']) renderer[box](0, 0, 30, 30)
          renderer.render(scene, rear)
          renderer.setScissorTest(false)
          renderer.setViewport(0, 0, 96, 72)
        }
        const monitor = () => {
          renderer.setRenderTarget(target)
          scene.getObjectByName('monitor').visible = false
          renderer.render(scene, rear)
          scene.getObjectByName('monitor').visible = true
          renderer.setRenderTarget(null)
          main()
        }
        const screen = (c) => [c.it.translateZ(20), c.wall('monitor', { map: target.texture, color: 0xffffff })]
        const glass = (c) =>
          (c.wall('glass').material = new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0 }))
        return {
          inset: await ask((c) => c.it.translateZ(20), inset),
          monitor: await ask(screen, monitor),
          monitorAside: await ask((c) => screen(c)[1].translateX(50), monitor),
          glass: await ask(glass, main),
          cleared: await ask(
            () => {},
            () => [main(), renderer.clear()],
          ),
        }
      })
      expect(found.inset).toEqual({ codes: [], text: expect.stringMatching(/^it is drawn in \d+ pixels/) })
      expect(found.monitor).toEqual({ codes: [], text: expect.stringMatching(/off-screen pass[^]*behind the camera/) })
      expect(found.monitorAside.codes).toEqual(['out-of-view'])
      expect(found.glass.codes).toEqual([])
      expect(found.cleared.codes).toEqual(['cleared'])
    })
  },
)

test('lights, cameras, stencils, the selection, bad rows and a lost context @long', async ({ run }) => {
  const replies = await run(async () => {
    const { setUp } = await loadWhyCases()
    const game = await createGame({ width: 96, height: 72, renderer: { stencil: true } })
    const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
    const ask = async (line, change) => {
      const parts = setUp(game)
      change?.(parts)
      await game.tick()
      const { text, data } = await hud.run(line)
      return `${data?.reasons?.map(({ code }) => code)} | ${text}`
    }
    const spy = (c, near) => c.scene.add(Object.assign(new THREE.PerspectiveCamera(50, 1, near), { name: 'spy' }))
    return [
      await ask('why'),
      await ask('why sum'),
      await ask('why sun'),
      await ask('why sun', (c) => (c.sun.intensity = 0)),
      await ask('why sun', (c) => (c.it.material = c.basic())),
      await ask('why Bone', (c) => c.scene.add(new THREE.Bone())),
      await ask('why spy', (c) => spy(c, 1)),
      await ask('why spy', (c) => spy(c, 0)),
      await ask('why it', (c) => [(c.camera.near = 0), c.camera.updateProjectionMatrix()]),
      await ask('why it', (c) =>
        c.paint.setValues({ stencilWrite: true, stencilFunc: THREE.EqualStencilFunc, stencilRef: 1 }),
      ),
      await ask('select it; hide; why'),
      await ask('why it', (c) => c.it.translateX(50)).then(async () => {
        const lost = new Promise((resolve) => game.renderer.domElement.addEventListener('webglcontextlost', resolve))
        game.renderer.forceContextLoss()
        await lost
        return (await hud.run('why it')).text
      }),
    ]
  })
  const expected = [
    /name a row, or select one first/,
    /no row has the id "sum".*sun/,
    /^ \| sun is a light, and is on/,
    /^no-effect .*lights nothing[^]*intensity is 0/,
    /^no-effect [^]*no material in its scene takes light/,
    /^ \| Bone .* never drawn/,
    /^ \| spy is a camera/,
    /^camera [^]*near plane is at 0/,
    /^camera [^]*the camera's near plane is at 0/,
    /^stencil /,
    /^hidden [^]*the verb show/,
    /by the scene graph[^]*out-of-view[^]*could not be asked: the context is lost/,
  ]
  expect(replies).toEqual(expected.map((pattern) => expect.stringMatching(pattern)))
})

test("it answers for the game's camera while a lens shows another @long", async ({ run }) => {
  const { text } = await run(async () => {
    const { setUp } = await loadWhyCases()
    const game = await createGame({ pipeline: 'addons composer', width: 96, height: 72 })
    const { attach, attachedTo } = await loadAttach()
    const hud = attach(game.renderer, { overlays: '-stats' })
    const { held } = attachedTo(game.renderer).overlay.frames
    setUp(game).it.translateZ(20)
    game.loop()
    await held.load()
    held.addLens({ camera: game.camera.clone().translateZ(20) })
    return hud.run('wait 3; why it')
  })
  expect(text).toContain('it is behind the camera')
})

test('where frames leave trails, it still names the coverer, and says what it did not check @long', async ({ run }) => {
  const { text } = await run(async () => {
    const { setUp } = await loadWhyCases()
    const game = await createGame({ width: 96, height: 72, renderer: { preserveDrawingBuffer: true } })
    setUp(game).wall('wall')
    game.scene.background = null
    game.renderer.autoClearColor = false
    const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
    game.loop()
    return hud.run('wait 3; why it')
  })
  expect(text).toMatch(/covered by "wall"[^]*off-screen passes were not checked/)
})

test('asking changes nothing of the game, and keeps nothing on the GPU', async ({ run }) => {
  const found = await run(async () => {
    const { setUp } = await loadWhyCases()
    const game = await createGame({ pipeline: 'addons composer', width: 96, height: 72 })
    const { renderer, gl } = game
    const { paint, wall } = setUp(game)
    wall('wall')
    const hud = await attachLoaded(renderer, { overlays: '-stats' })
    game.loop()
    await hud.run('wait 2; pause; wait 2; why wall')
    const state = () =>
      JSON.stringify([paint.toJSON(), paint.version, renderer.info.memory, renderer.info.programs.length])
    const [before, picture] = [state(), await captured(hud)]
    const made = countCalls(gl, /^(create|delete)(Texture|Framebuffer|Buffer|Program)$/)
    const { random } = Math
    let draws = 0
    Math.random = () => (draws++, random())
    const { data } = await hud.run('why it')
    Math.random = random
    const changed = (await captured(hud)).diff(picture).count
    return { code: data.reasons[0].code, same: state() === before, changed, draws, made }
  })
  expect(found).toMatchObject({ code: 'covered', same: true, changed: 0, draws: 0 })
  expect(found.made.createTexture).toBe(found.made.deleteTexture)
  expect(found.made.createFramebuffer).toBe(found.made.deleteFramebuffer)
})

onEach(
  NODE_BACKENDS.map((each) => ({ ...each, long: true })),
  () => {
    test('a stencil test that rejects it is found', async ({ run }) => {
      const { text } = await run(async () => {
        const { setUp } = await loadWhyCases()
        const game = await createGame({ pipeline: 'stencil', width: 96, height: 72 })
        setUp(game).paint.setValues({ stencilWrite: true, stencilFunc: THREE.EqualStencilFunc, stencilRef: 1 })
        const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
        await game.tick()
        return hud.run('why it')
      })
      expect(text).toContain('the stencil test rejects all of it')
    })

    test('behind bloom it finds the coverer and the cut-out, changes nothing, and keeps nothing on the GPU', async ({
      run,
    }) => {
      const found = await run(async () => {
        const { setUp } = await loadWhyCases()
        const game = await createGame({ pipeline: 'bloom', width: 96, height: 72, renderer: { antialias: true } })
        const { renderer, gl } = game
        const { paint, wall, texture } = setUp(game)
        wall('wall')
        wall('net', { alphaTest: 0.5, map: texture(255, 255, 255, 0) }, 3)
        const hud = await attachLoaded(renderer, { overlays: '-stats' })
        game.loop()
        await hud.run('wait 2')
        const picture = await captured(hud)
        await hud.run('pause; wait 2; why wall')
        const state = () => JSON.stringify([paint.toJSON(), paint.version, renderer.info.memory])
        const before = state()
        const textures = { made: 0, freed: 0 }
        const count = (owner, name, key) => {
          const method = owner[name]
          owner[name] = function (...args) {
            textures[key]++
            return method.apply(this, args)
          }
        }
        count(gl ?? game.device, 'createTexture', 'made')
        count(gl ?? GPUTexture.prototype, gl ? 'deleteTexture' : 'destroy', 'freed')
        const codes = []
        for (const name of ['it', 'net']) codes.push((await hud.run(`why ${name}`)).data.reasons[0].code)
        const kept = { made: textures.made > 0, kept: textures.made - textures.freed, same: state() === before }
        await hud.run('resume; wait 2')
        return { codes, ...kept, changed: (await captured(hud)).diff(picture).count }
      })
      expect(found).toEqual({ codes: ['covered', 'opacity'], made: true, kept: 0, same: true, changed: 0 })
    })
  },
)

test('the inspector shows the first reason, and asks the GPU neither in each frame nor in a large scene @long', async ({
  run,
}) => {
  const found = await run(async () => {
    const { setUp } = await loadWhyCases()
    const game = await createGame({ width: 96, height: 72 })
    const { it, wall, scene } = setUp(game)
    const cover = wall('wall')
    const hud = await attachLoaded(game.renderer, { overlays: '-stats,inspector' })
    const reason = () => hud.read('inspector').find((row) => row.startsWith('Why:'))
    const reads = countCalls(game.gl, /^readPixels$/)
    const readsIn = async (frames) => {
      reads.total = 0
      await game.ticks(frames, reason)
      return reads.total
    }
    await game.tick()
    await hud.run('select it')
    await game.until(reason)
    const covered = reason()
    cover.translateX(50)
    await hud.run('echo moved')
    await game.until(() => !reason())
    const healthy = await readsIn(20)
    for (let i = 0; i < 3000; i++) scene.add(new THREE.Object3D())
    it.visible = false
    return { covered, healthy, hidden: reason(), large: await readsIn(20) }
  })
  expect(found).toEqual({
    covered: expect.stringMatching(/^Why: it is covered by "wall"/),
    healthy: 0,
    hidden: 'Why: it is hidden',
    large: 0,
  })
})

test.describe('samples', () => {
  test.use({ viewport: { width: 240, height: 150 } })
  const ask = (page, line) => page.evaluate((typed) => wirehud.run(typed), line)
  const OTHER_CODES = { none: undefined, behind: 'out-of-view', far: 'out-of-view', nan: 'not-finite' }
  const FAULTS = `none hidden layers behind far stale-bounds nan zero-scale draw-range back-face opacity clipped covered
    unlit metal no-normals vertex-colors black-color no-uv texture shader`.split(/\s+/)

  test("the lab's faults are found through the console @long", async ({ page, problems }) => {
    await openSample(page, 'lab/?overlays=-stats')
    for (const fault of FAULTS) {
      const { text, data } = await ask(page, `lab crate ${fault}; wait 2; why crate`)
      expect.soft(data.reasons[0]?.code, text).toBe(fault in OTHER_CODES ? OTHER_CODES[fault] : fault)
      if (fault === 'shader') expect.soft(text).toContain('line 3 ')
    }
    expect(problems.splice(0).filter((text) => !/program|not linked/i.test(text))).toEqual([])
  })

  test("the engine's entities, camera and scene are explained @long", async ({ page }) => {
    await openSample(page, 'coins/?overlays=-stats')
    const codes = async (line) => (await ask(page, line)).data.reasons.map(({ code }) => code)
    await ask(page, 'wait 3; pause; wait 2')
    const { data: hit } = await ask(page, 'pick 0 0')
    expect(await codes('why')).toEqual([])
    expect(await codes('hide; why')).toEqual(['hidden'])
    expect(await codes(`show; why ${hit.id}`)).toEqual([])
    expect(await codes('why Referee')).toEqual(['empty'])
    expect((await ask(page, 'why camera')).text).toContain('is the camera of the main view')
  })

  for (const sample of ['arena', 'coins', 'gallery', 'lab', 'orrery', 'playground', 'r3f', 'workshop']) {
    test(`what a pick finds in ${sample} has no reason @long`, async ({ page }) => {
      await openSample(page, `${sample}/?overlays=-stats`, { everyFrame: sample === 'lab' })
      await ask(page, 'wait 3; pause; wait 2')
      const ids = new Set()
      for (const x of [-0.6, -0.3, 0, 0.3, 0.6])
        for (const y of [-0.5, -0.2, 0.1, 0.4]) ids.add((await ask(page, `pick ${x} ${y}`)).data?.id)
      ids.delete(undefined)
      // The gallery's few meshes are too small for those picks.
      if (sample === 'gallery') ids.add('Scene')
      expect(ids.size).toBeGreaterThan(0)
      for (const id of ids) {
        const { text, data } = await ask(page, `why ${id}`)
        expect.soft(data, text).toEqual({ reasons: [] })
      }
    })
  }
})
