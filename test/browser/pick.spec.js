import { BACKENDS, LONG_ON_NODES, longOnNodes, NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'
import { PIPELINES } from './pipelines.js'

const SEED = Number(process.env.WIREHUD_SEED ?? 20_261)

/** Picks in a running game, and compares with the pixels of a plain one that has the same scene. */
async function pickAgainstPixels({ pipeline, seed, each, stencil = false }) {
  const { fillScene, samplesOf } = await loadPickScenes()
  const game = await createGame({ pipeline, renderer: { stencil } })
  const isNode = game.backend !== 'webgl'
  const { PIPELINES, NODE_PIPELINES } = await import(isNode ? './node-pipelines.js' : './pipelines.js')
  const { old, parameters } = (PIPELINES ?? NODE_PIPELINES)[pipeline]
  const twin = await createGame({
    pipeline: old ? pipeline : 'plain',
    renderer: {
      ...parameters,
      antialias: false,
      outputType: undefined,
      stencil,
      ...(!isNode && { outputBufferType: THREE.UnsignedByteType }),
    },
  })
  twin.renderer.toneMapping = THREE.NoToneMapping
  twin.renderer.setViewport(game.renderer.getViewport(new THREE.Vector4()))
  const owners = fillScene(twin, seed)
  // On WebGPU, r180 gets a batch's first frame wrong.
  await twin.tick()
  const samples = samplesOf(await twin.frame(), owners, each, game.backend === 'webgpu' && game.renderer.samples > 0)
  fillScene(game, seed)
  const hud = await attachLoaded(game.renderer)
  await hud.run('overlay stats off')
  // A composer first uses its second target in its second frame.
  await game.tick()
  const before = await game.frame()
  const held = () => [game.renderer.info.programs?.length, { ...game.renderer.info.memory }]
  const heldBefore = held()
  let picking = true
  const frames = (async () => {
    while (picking) await game.tick()
  })()
  const wrong = []
  for (const { x, y, kind, instance } of samples) {
    const { text, data } = await hud.run(`pick ${x} ${y}`)
    const expected = kind ? `${kind}${instance === undefined ? '' : `, instance ${instance},`} at ` : 'nothing is there'
    const back = data?.point && v().copy(data.point).project(game.camera)
    const astray = back && pipeline !== 'inset viewport' && Math.hypot(back.x - x, back.y - y) > 1e-3
    if (!text.startsWith(expected) || data?.instance !== instance || astray) wrong.push({ x, y, expected, text })
  }
  picking = false
  await frames
  await hud.run('select')
  const changed = (await game.frame()).diff(before).count
  return { wrong, changed, kinds: [...new Set(samples.map(({ kind }) => kind))], held: [heldBefore, held()] }
}

function expectAgreement({ wrong, changed, kinds, held }) {
  expect(wrong).toEqual([])
  expect(kinds.length).toBeGreaterThan(12)
  expect(changed).toBe(0)
  expect(held[1]).toEqual(held[0])
}

onEach(BACKENDS, ({ backend }) => {
  test(`a pick gives the object and the instance whose colour the pixel has${longOnNodes(backend)}`, async ({
    run,
  }) => {
    expectAgreement(await run(pickAgainstPixels, { pipeline: 'plain', seed: SEED, each: 1, stencil: true }))
  })
})

onEach([{ backend: 'webgpu' }], () => {
  for (const pipeline of ['bloom', 'ACES with MSAA', 'straight to the canvas']) {
    test(`picks agree with the pixels: ${pipeline} @long`, async ({ run }) => {
      expectAgreement(await run(pickAgainstPixels, { pipeline, seed: SEED + 7919 * pipeline.length, each: 1 }))
    })
  }
})

for (const pipeline of Object.keys(PIPELINES)) {
  test(`picks agree with the pixels: ${pipeline} @long`, async ({ run }) => {
    const seed = SEED + 7919 * pipeline.length
    expectAgreement(await run(pickAgainstPixels, { pipeline, seed, each: 2 }))
  })
}

onEach(LONG_ON_NODES, ({ release }) => {
  for (const pipeline of release ? ['log depth'] : ['plain', 'reversed depth', 'log depth']) {
    test(`a pick's point is where the surface was drawn: ${pipeline}${pipeline === 'plain' ? '' : ' @long'}`, async ({
      run,
    }) => {
      const [exact, lifted, glass] = await run(async (name) => {
        const game = await createGame({ pipeline: name })
        const { three: THREE } = game
        const plane = (x, options) => {
          const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial(options))
          return mesh.translateX(x).translateZ(0.25)
        }
        const planes = [plane(-2), plane(0), plane(2, { transparent: true, opacity: 0.5, depthWrite: false })]
        for (const { material } of planes.slice(1)) {
          material.positionNode = THREE.TSL?.positionLocal.add(THREE.TSL.vec3(0, 0, 1))
          material.onBeforeCompile = (shader) => {
            shader.vertexShader = shader.vertexShader.replace('<begin_vertex>', '<begin_vertex>\ntransformed.z += 1.;')
          }
        }
        game.scene.clear().add(...planes)
        const hud = await attachLoaded(game.renderer)
        await game.tick()
        const points = []
        for (const point of [v(-2.1, 0.2, 0.25), v(0.1, 0.2, 1.25), v(2.1, 0.2, 1.25)]) {
          const { x, y } = point.clone().project(game.camera)
          points.push(point.distanceTo((await hud.run(`pick ${x} ${y}`)).data.point))
        }
        return points
      }, pipeline)
      expect(exact).toBeLessThan(1e-6)
      expect(Math.max(lifted, glass)).toBeLessThan(1e-3)
    })
  }
})

onEach(LONG_ON_NODES, () => {
  test('a pick follows each pass of the frame: a weapon, an inset, an ArrayCamera and a low-resolution target', async ({
    run,
  }) => {
    const found = await run(async () => {
      const game = await createGame()
      const { three: THREE, renderer, scene, camera } = game
      // WebGPURenderer counts from the top.
      const insetY = THREE.TSL ? 0 : 160
      const plane = (name, x, y, z, size) => {
        const mesh = new THREE.Mesh(new THREE.PlaneGeometry(size, size), new THREE.MeshBasicMaterial())
        mesh.position.set(x, y, z)
        scene.add(Object.assign(mesh, { name }))
        return mesh
      }
      scene.clear()
      plane('wall', 0, 0, 1, 20)
      plane('weapon', 0, 0, -3, 1).layers.set(1)
      plane('island', 100, 0, 0, 1)
      const far = new THREE.PerspectiveCamera(50, 1, 0.1, 100).translateX(100).translateZ(5)
      const hud = await attachLoaded(renderer, { camera })
      const names = async (...points) => {
        await game.ticks(2)
        game.loop()
        const replies = []
        for (const point of points) replies.push((await hud.run(`pick ${point}`)).text.split(' ')[0])
        renderer.setAnimationLoop(null)
        return replies.join(' ')
      }

      game.render = () => {
        renderer.render(scene, camera)
        const { background } = scene
        Object.assign(scene, { background: null })
        renderer.autoClear = false
        renderer.clearDepth()
        camera.layers.set(1)
        renderer.render(scene, camera)
        camera.layers.set(0)
        renderer.autoClear = true
        scene.background = background
        renderer.setViewport(240, insetY, 80, 80)
        renderer.setScissor(240, insetY, 80, 80)
        renderer.setScissorTest(true)
        renderer.render(scene, far)
        renderer.setScissorTest(false)
        renderer.setViewport(0, 0, 320, 240)
      }
      const layered = await names('0 0', '-0.5 0', '0.75 0.667', '0.95 0.95')

      const [left, right] = [camera.clone(), far.clone()]
      left.viewport = new THREE.Vector4(0, 0, 160, 240)
      right.viewport = new THREE.Vector4(160, 0, 160, 240)
      const both = new THREE.ArrayCamera([left, right])
      for (const each of both.cameras) each.updateMatrixWorld()
      scene.traverse((object) => (object.frustumCulled = false))
      game.render = () => renderer.render(scene, both)
      const split = await names('-0.5 0', '0.5 0', '0.9 0.9')

      const { pixelate } = await loadPickScenes()
      game.render = pixelate(game)
      plane('coin', 2, 1, 2, 0.6)
      const { x, y } = v(2, 1, 2).project(camera)
      return { layered, split, pixelated: await names(`${x} ${y}`, '0 0') }
    })
    expect(found).toEqual({
      layered: 'weapon wall island nothing',
      split: 'wall island nothing',
      pixelated: 'coin wall',
    })
  })
})

onEach(
  BACKENDS.filter(({ release }) => !release),
  () => {
    test('the pointer hovers and selects what the pixel shows, and hovering never waits for the GPU @long', async ({
      run,
      page,
    }) => {
      const samples = await run(async (seed) => {
        const { fillScene, samplesOf } = await loadPickScenes()
        const size = gameDefaults.backend === 'webgl' ? 320 : 120
        const game = await createGame({ width: 2 * size, height: 1.5 * size })
        const owners = fillScene(game, seed)
        const all = samplesOf(await game.frame(), owners, 1)
        const hud = await attachLoaded(game.renderer)
        await hud.run('overlay stats off')
        await hud.run('edit on; overlay tree off; overlay inspector off; overlay time off')
        game.loop()
        // On WebGPU, a read that waits goes through a 2D canvas.
        const [reader, name] = game.gl
          ? [game.gl, 'readPixels']
          : [OffscreenCanvasRenderingContext2D.prototype, 'getImageData']
        const read = reader[name]
        window.waits = 0
        reader[name] = function (...args) {
          if (typeof args[6] !== 'number') waits++
          return read.apply(this, args)
        }
        const { devtools } = await loadEngine()
        window.nameOf = (key) =>
          devtools.getState()[key] && devtools.getState().describe(devtools.getState()[key], { screenshot: false }).name
        const { left, top } = game.renderer.domElement.getBoundingClientRect()
        return ['own vertex shader', 'batched', undefined, 'skinned', 'instanced']
          .map((kind) => all.findLast((sample) => sample.kind === kind))
          .map(({ x, y, ...rest }) => ({ x: left + (x + 1) * size, y: top + (1 - y) * 0.75 * size, ...rest }))
      }, SEED)
      for (const { x, y, kind } of samples) {
        await page.mouse.move(x, y)
        await expect.poll(() => page.evaluate(() => nameOf('hoveredId'))).toBe(kind ?? null)
      }
      expect(await page.evaluate(() => waits)).toBe(0)
      await page.mouse.down()
      await page.mouse.up()
      await expect.poll(() => page.evaluate(() => nameOf('selectedId'))).toBe('instanced')
      expect(await page.evaluate(() => waits)).toBeGreaterThan(0)
    })
  },
)

onEach(NODE_BACKENDS, () => {
  test('behind bloom, a pick sees the held frame and the free camera', async ({ run }) => {
    const found = await run(async () => {
      const game = await createGame({ pipeline: 'bloom', width: 96, height: 72 })
      const { three, renderer, scene, camera } = game
      const { Fn, float, instancedArray, instanceIndex, vec3 } = three.TSL
      const places = instancedArray(64, 'vec3')
      const spread = Fn(() => void places.element(instanceIndex).addAssign(vec3(float(instanceIndex), 1, 0)))().compute(
        64,
      )
      const sparks = new three.Sprite(new three.SpriteNodeMaterial({ positionNode: places.toAttribute() }))
      const hidden = new three.Mesh(new three.BoxGeometry(), new three.MeshBasicMaterial()).translateZ(9)
      scene.add(Object.assign(sparks, { name: 'sparks', count: 3, frustumCulled: false }))
      scene.add(Object.assign(hidden, { name: 'behind' }))
      renderer.compute(spread)
      const hud = await attachLoaded(renderer, { overlays: '-stats' })
      game.loop()
      await hud.run('wait 2; pause; wait 2')
      const picture = await captured(hud)
      const { x, y } = v(2, 1, 0).project(camera)
      const paused = (await hud.run(`pick ${x} ${y}`)).text
      const { estimate } = (await hud.run('describe sparks')).data
      await hud.run('select')
      const changed = (await captured(hud)).diff(picture).count
      await hud.run('freecam at 0 0 14 0 0 0; wait 2')
      const free = (await hud.run('pick 0 0')).text
      return { paused, estimate, changed, free }
    })
    expect(found).toEqual({
      paused: expect.stringMatching(/^sparks, instance 2, at 2\.00 1\.00 -?0\.00/),
      estimate: expect.stringContaining('moved by its shader'),
      changed: 0,
      free: expect.stringMatching(/^behind at -?0\.00 -?0\.00 9\.50/),
    })
  })
})

onEach(
  NODE_BACKENDS.filter(({ release }) => !release),
  () => {
    test('a pick works with several outputs, with no depth buffer and in an inset viewport @long', async ({ run }) => {
      const replies = await run(async () => {
        const pickIn = async (options, change) => {
          const game = await createGame({ pixelRatio: 0.5, ...options })
          const { three, scene } = game
          const plane = (name, z) =>
            Object.assign(new three.Mesh(new three.PlaneGeometry(), new three.MeshBasicMaterial()).translateZ(z), {
              name,
            })
          // Without a depth buffer, the one that is drawn last shows.
          scene.clear().add(plane('near', 1), plane('far', -1))
          change?.(game)
          const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
          game.loop()
          const { text } = await hud.run('wait 2; pick 0 0')
          game.renderer.setAnimationLoop(null)
          hud.dispose()
          return text.replaceAll('-0.00', '0.00')
        }
        return [
          await pickIn({ pipeline: 'bloom' }, ({ scenePass, three: { TSL } }) => {
            scenePass.setMRT(TSL.mrt({ output: TSL.output, normal: TSL.normalView })).getTextureNode('normal')
          }),
          await pickIn({ renderer: { depth: false }, orthographic: true }),
          await pickIn({ pipeline: 'inset viewport', pixelRatio: 1 }),
        ]
      })
      const expected = ['near at 0.00 0.00 1.00', 'far at 0.00 0.00 -1.00', 'near at 0.00 0.00 1.00']
      expect(replies).toEqual(expected.map((text) => expect.stringContaining(text)))
    })

    test("describe's rect is where the pixels are: near the camera, clipped, for points and in a pane @long", async ({
      run,
    }) => {
      const pairs = await run(async () => {
        const game = await createGame({ width: 96, height: 72, pixelRatio: 2 })
        const { three, scene, camera, renderer } = game
        const hud = await attachLoaded(renderer, { overlays: '-stats' })
        const white = () => new three.Mesh(new three.PlaneGeometry(2, 2), new three.MeshBasicMaterial())
        const compare = async (object) => {
          scene.clear().add(Object.assign(object, { name: 'it' }))
          await game.tick()
          const { left, top, right, bottom } = (await game.frame()).find(0xffffff)
          const { x, y, width, height } = (await hud.run('describe it')).data.screenRect
          return [[x, y, x + width, y + height], [left, top, right + 1, bottom + 1].map((side) => side / 2)]
        }
        const cut = white().translateZ(5.9).translateY(-0.02).rotateX(-1.5)
        cut.scale.setScalar(0.03)
        const clippingPlanes = [new three.Plane(v(1), -0.4)]
        const dots = new three.BufferGeometry().setFromPoints([v(-1, -1), v(1, 0.5)])
        const found = [
          await compare(cut),
          await compare(Object.assign(new three.ClippingGroup().add(white()), { clippingPlanes })),
          await compare(new three.Points(dots, new three.PointsMaterial({ size: 3 }))),
        ]
        const pane = Object.assign(camera.clone(), { viewport: new three.Vector4(0, 0, 48, 36) })
        const panes = new three.ArrayCamera([pane])
        game.render = () => renderer.render(scene, panes)
        return [...found, await compare(Object.assign(white(), { frustumCulled: false }))]
      })
      for (const [rect, pixels] of pairs)
        for (const side of [0, 1, 2, 3])
          expect.soft(Math.abs(rect[side] - pixels[side]), `${rect} and ${pixels}`).toBeLessThanOrEqual(1)
    })
  },
)

test('a picked instance is outlined where its pixels are, and an object of a second scene is picked', async ({
  run,
}) => {
  const { own, outline, unpicked, reply } = await run(async () => {
    const game = await createGame({ orthographic: true })
    const { renderer, scene, camera } = game
    const plane = new THREE.PlaneGeometry()
    const tiles = new THREE.InstancedMesh(plane, new THREE.MeshBasicMaterial(), 3)
    for (const [i, x] of [-3, -1, 1].entries()) {
      tiles.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, i - 1, 0))
      tiles.setColorAt(i, new THREE.Color(i === 1 ? 0x0000ff : 0x00ff00))
    }
    scene.clear().add(tiles)
    const badge = Object.assign(new THREE.Mesh(plane, new THREE.MeshBasicMaterial()), { name: 'badge' })
    const front = new THREE.Scene().add(badge.translateX(3))
    game.render = () => {
      renderer.render(scene, camera)
      renderer.autoClear = false
      renderer.render(front, camera)
      renderer.autoClear = true
    }
    const hud = await attachLoaded(renderer, { overlays: '-stats' })
    const own = (await game.frame()).find(0x0000ff)
    game.loop()
    await hud.run('edit on; overlay tree off; overlay inspector off; overlay time off; pick -0.25 0')
    const picked = await captured(hud)
    await hud.run(`select o${tiles.id}`)
    const whole = await captured(hud)
    // The label stands above the instance.
    const outline = picked.diff(whole, (x, y) => y < own.top + 12)
    return { own, outline, unpicked: whole.find(0x0000ff), reply: (await hud.run('pick 0.75 0')).text }
  })
  for (const side of ['left', 'right', 'bottom']) expect(Math.abs(outline[side] - own[side])).toBeLessThanOrEqual(2)
  expect(unpicked).toEqual(own)
  expect(reply).toMatch(/^badge at 3\.00 /)
})
