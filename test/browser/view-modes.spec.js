import { BACKENDS, onEach } from './backends.js'
import { expect, openSample, test } from './fixture.js'
import { PIPELINES } from './pipelines.js'

test.beforeEach(({ page, problems }) => {
  page.on(
    'console',
    (message) =>
      /Shader Error|THREE\.(TSL|WebGP|WebGLBackend|Node|Attr)/.test(message.text()) && problems.push(message.text()),
  )
})

for (const pipeline of ['plain', 'three r160']) {
  test(`each mode covers the pixels that the game covers, with every kind of object: ${pipeline} @long`, async ({
    run,
  }) => {
    const result = await run(async (name) => {
      const { start, BACKGROUND, near } = await loadViewModeGames()
      const game = await createGame({ pipeline: name, width: 200, height: 150, renderer: { stencil: true } })
      game.renderer.toneMapping = game.three.NoToneMapping
      ;(await loadPickScenes()).fillScene(game, 7)
      const { shot, hud } = await start(game)
      const lit = await shot()
      const drawn = (x, y) => lit.at(x, y) !== 0
      const wrong = {}
      const unlit = await shot('viewmode unlit')
      wrong.unlit = lit.where((x, y) => !near(unlit.at(x, y), lit.at(x, y) || BACKGROUND)).count
      for (const mode of ['normals', 'uv', 'draws']) {
        const picture = await shot(`viewmode ${mode}`)
        wrong[mode] = lit.where((x, y) => drawn(x, y) === (picture.at(x, y) === BACKGROUND)).count
      }
      const overdraw = await shot('viewmode overdraw')
      wrong.overdraw = lit.where((x, y) => drawn(x, y) && overdraw.at(x, y) === 0).count
      wrong.lit = (await shot('viewmode lit')).diff(lit).count
      return { wrong, drawn: lit.where(drawn).count, notices: hud.notices, error: game.gl.getError() }
    }, pipeline)
    expect(result).toMatchObject({
      wrong: { unlit: 0, normals: 0, uv: 0, draws: 0, overdraw: 0, lit: 0 },
      notices: [],
      error: 0,
    })
    expect(result.drawn).toBeGreaterThan(5000)
  })
}

onEach(BACKENDS, ({ backend }) => {
  test(`wireframe has the lines of three's own wireframe, also in batches and from a dropped index${backend === 'webgl' ? '' : ' @long'}`, async ({
    run,
  }) => {
    const { wrong, lines } = await run(async () => {
      const { start, BACKGROUND } = await loadViewModeGames()
      const build = async (wireframe) => {
        const game = await createGame({ width: 200, height: 150 })
        const { three: THREE } = game
        const material = new THREE.MeshBasicMaterial({ wireframe })
        const box = new THREE.BoxGeometry()
        const meshes = [box.clone(), box.toNonIndexed(), box.clone(), box.clone()].map(
          (shape) => new THREE.Mesh(shape, material),
        )
        meshes[2].geometry.setDrawRange(6, 12)
        const { index } = meshes[3].geometry
        // WebGPURenderer needs the array.
        if (!wireframe && game.backend === 'webgl') index.onUpload(() => (index.array = null))
        const instanced = new THREE.InstancedMesh(box, material, 2)
        instanced.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0, 1.5, 0))
        // three draws the twin's boxes one by one, since its own wireframe needs ranges that begin at a multiple of 3.
        const batch = wireframe ? new THREE.Group() : new THREE.BatchedMesh(2, 99, 99, material)
        for (const y of [0, 1.5]) {
          if (wireframe) batch.add(new THREE.Mesh(box, material).translateY(y))
          else
            batch.setMatrixAt(
              batch.addInstance(batch.addGeometry(box, 30, 37)),
              new THREE.Matrix4().makeTranslation(0, y, 0),
            )
        }
        const all = [...meshes, instanced, batch]
        all.forEach((object, i) => object.position.set((i % 3) * 2 - 2.03, i < 3 ? -1.6 : 0.1, -0.2))
        game.scene.clear().add(...all)
        game.scene.background = new THREE.Color(BACKGROUND)
        return game
      }
      const twin = await (await build(true)).frame()
      const picture = await (await start(await build(false))).shot('viewmode wireframe')
      const isLine = (source, x, y) => source.at(x, y) !== BACKGROUND
      return {
        wrong: twin.where((x, y) => isLine(twin, x, y) !== isLine(picture, x, y)),
        lines: twin.where((x, y) => isLine(twin, x, y)).count,
      }
    })
    expect(lines).toBeGreaterThan(2000)
    expect(wrong.count, JSON.stringify(wrong)).toBe(0)
  })
})

function testColors(pipeline, quick) {
  test(`colours are exact, and shapes and picks work: ${pipeline}${quick ? '' : ' @long'}`, async ({ run }) => {
    const result = await run(async (name) => {
      const { start, addPlane, legendOf, near } = await loadViewModeGames()
      const game = await createGame({ pipeline: name })
      const { three, scene } = game
      scene.clear().add(new three.AmbientLight(0xff0000, 9))
      scene.fog = new three.Fog(0xffffff, 1, 9)
      // The nth ring of these squares lies on n of them.
      const COUNT = 18
      for (let i = 0; i < COUNT; i++) {
        const material = new three.MeshLambertMaterial({ color: 0x3c78b4, transparent: i % 2 === 1 })
        const z = i / 100
        addPlane(game, material, 0, 0, z, (5 - i * 0.25) * (1 - z / 6)).name = `sheet${i}`
      }
      const { shot, hud } = await start(game)
      const inset = name === 'inset viewport'
      const unit = (inset ? 90 : 120) / (6 * Math.tan((25 * Math.PI) / 180))
      const ring = (picture, n) => picture.at(Math.floor(160 + (2.5 - (n - 0.5) * 0.125) * unit), 120)
      const overdraw = await shot('viewmode overdraw')
      const legend = legendOf(hud)
      const counts = Array.from({ length: COUNT + 1 }, (_, n) => n)
      const result = {
        wrongRings: counts.filter((n) => ring(overdraw, n) !== legend(n)),
        colors: new Set(counts.map(legend)).size,
        unlit: near(ring(await shot('viewmode unlit'), 3), 0x3c78b4),
        normals: near(ring(await shot('viewmode normals'), 3), 0x8080ff),
      }
      const pen = draw.pen({ depth: 'hide', width: 3 })
      game.loop(() => {
        pen.line(v(-1, 1, 1), v(1, 1, 1), 0x00ff00)
        pen.line(v(-1, -1, -1), v(1, -1, -1), 0xff00ff)
      })
      for (const mode of ['draws', 'wireframe']) {
        await hud.run(`viewmode ${mode}; wait 3`)
        const picture = pictureOf(await createImageBitmap(await hud.capture({ only: 'world' })))
        result[mode] = [picture.find(0x00ff00).count > 50, picture.find(0xff00ff).count]
      }
      return { ...result, picked: (await hud.run('pick 0 0')).text.split(' ')[0], error: game.gl?.getError() ?? 0 }
    }, pipeline)
    expect(result).toEqual({
      wrongRings: [],
      colors: 9,
      unlit: true,
      normals: true,
      draws: [true, 0],
      wireframe: [true, 0],
      picked: 'sheet17',
      error: 0,
    })
  })
}

onEach(BACKENDS, ({ backend, release }) => {
  const more = release
    ? ['ACES with MSAA']
    : ['straight to the canvas', backend === 'webgpu' ? 'ACES with MSAA' : 'inset viewport']
  for (const pipeline of backend === 'webgl' ? Object.keys(PIPELINES) : ['bloom', ...more])
    testColors(pipeline, backend === 'webgl' && pipeline === 'addons composer')
})

async function checkViewGames(only) {
  const { start, legendOf, channels } = await loadViewModeGames()
  const { GAMES, createViewGame } = await loadViewGames()
  const wrong = {}
  for (const name of only ?? Object.keys(GAMES)) {
    const game = await createViewGame(name)
    game.scene.children[0].name = 'marker'
    const { shot, hud, end } = await start(game)
    // This game shows its minimap a frame late, so a replay leaves that as it is.
    const whole = await shot('wait 3')
    const compared = (x, y) => !name.includes('large minimap') || x < 150 || y < 100
    const lit = { at: (x, y) => whole.at(x, y), where: (test) => whole.where((x, y) => compared(x, y) && test(x, y)) }
    const isRed = (x, y) => channels(lit.at(x, y)).every((value, i) => (i === 0 ? value > 150 : value < 70))
    const reach = (GAMES[name].slack ?? 1) * (GAMES[name].pixelRatio ?? 1)
    const around = (x, y) => [-reach, 0, reach].flatMap((dx) => [-reach, 0, reach].map((dy) => isRed(x + dx, y + dy)))
    const inside = (x, y) => isRed(x, y) && around(x, y).every(Boolean)
    const unlit = await shot('viewmode unlit')
    const overdraw = await shot('viewmode overdraw')
    const once = legendOf(hud)(1)
    const solo = await shot('viewmode lit; solo marker')
    const faults = {
      empty: lit.where(inside).count === 0,
      missing: lit.where((x, y) => inside(x, y) && unlit.at(x, y) !== 0xff0000).count,
      stray: lit.where((x, y) => unlit.at(x, y) === 0xff0000 && !around(x, y).includes(true)).count,
      miscounted: lit.where((x, y) => inside(x, y) && overdraw.at(x, y) !== once).count,
      lostInSolo: lit.where((x, y) => inside(x, y) && solo.at(x, y) !== lit.at(x, y)).count,
      keptInSolo: lit.where((x, y) => [0x555555, 0x888888].includes(solo.at(x, y))).count,
      error: game.gl.getError(),
    }
    if (Object.values(faults).some(Boolean)) wrong[name] = faults
    end()
  }
  return wrong
}

test('a mode and a solo show in split screens and insets @long', async ({ run }) => {
  const names = ['a split screen with an inset', 'one camera and one composer at two places']
  expect(await run(checkViewGames, names)).toEqual({})
})

test('a mode and a solo show wherever a game puts its views @long', async ({ run }) => {
  expect(await run(checkViewGames, null)).toEqual({})
})

for (const name of [
  'mirror',
  'cube camera on r160',
  'a bake in the frame',
  'stencil mask',
  'outlines, with override materials',
  'jittered samples',
  'pmndrs depth of field',
  'a clear and a target before the first render call',
  'a render pass under setEffects',
  'GPU computation',
]) {
  test(`a surface counts once in a pause, and lit brings the picture back: ${name} @long`, async ({ run }) => {
    const { legend, ...result } = await run(async (given) => {
      const { start, legendOf, colorAt } = await loadViewModeGames()
      const game = await (await loadHeldGames()).createHeldGame(given)
      game.disc.position.set(-2.8, 2, 0)
      const { shot, hud } = await start(game, { pageTime: true })
      const lit = await shot('pause')
      return {
        unlit: colorAt(await shot('viewmode unlit'), game, -2.8, 2),
        overdraw: colorAt(await shot('viewmode overdraw'), game, -2.8, 2),
        // The plane lies in front of the mirror.
        legend: legendOf(hud)(given === 'mirror' ? 2 : 1),
        lit: (await shot('viewmode lit')).diff(lit).count,
        error: game.gl.getError(),
      }
    }, name)
    expect(result).toEqual({ unlit: 0xffff00, overdraw: legend, lit: 0, error: 0 })
  })
}

test("normals, uv and unlit follow the game's own shaders and maps @long", async ({ run }) => {
  const result = await run(async () => {
    const { start, addPlane, colorAt, near, BACKGROUND } = await loadViewModeGames()
    const game = await createGame({ orthographic: true })
    game.scene.clear()
    const texel = (...bytes) => Object.assign(new THREE.DataTexture(new Uint8Array(bytes), 1, 1), { needsUpdate: true })
    const raw = (glslVersion, vertexShader, fragmentShader, uniforms = {}) =>
      new THREE.RawShaderMaterial({
        glslVersion,
        uniforms,
        vertexShader: `uniform mat4 projectionMatrix, modelViewMatrix; ${vertexShader}
          void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position.xy, -position.x, 1.); }`,
        fragmentShader: `precision mediump float; ${fragmentShader}`,
      })
    const lambert = (options) => new THREE.MeshLambertMaterial({ color: 0x4080c0, ...options })
    const materials = [
      raw(
        null,
        'attribute vec3 position;',
        'uniform sampler2D texture; void main() { vec2 uv = vec2(.5); gl_FragColor = texture2D(texture, uv); }',
        { texture: { value: texel(64, 128, 192, 255) } },
      ),
      raw(THREE.GLSL3, 'in vec3 position;', 'out vec4 color; void main() { color = vec4(64, 128, 192, 255) / 255.; }'),
      lambert({ normalMap: texel(218, 128, 218, 255) }),
      lambert({ color: 0, emissive: 0x4080c0, side: THREE.DoubleSide }),
      lambert({ displacementMap: texel(255, 255, 255, 255), displacementScale: 99 }),
      lambert({ alphaMap: texel(0, 0, 0, 255), alphaHash: true }),
    ]
    const xs = materials.map((material, i) => addPlane(game, material, i * 1.2 - 3).position.x)
    game.scene.children[3].rotation.y = Math.PI * 1.25
    const { shot } = await start(game)
    const check = (picture, color, dx = 0, dy = 0) =>
      xs.map((x, i) => near(colorAt(picture, game, x + dx, dy), i < 4 ? color : BACKGROUND, 2))
    return {
      unlit: check(await shot('viewmode unlit'), 0x4080c0),
      normals: check(await shot('viewmode normals'), 0xda80da),
      // The fifth square across and the seventh up. The plane that is turned around is left out.
      uv: check(await shot('viewmode uv'), 0xa8d880, 0.06, 0.31).toSpliced(3, 1),
    }
  })
  expect(result).toEqual({ unlit: Array(6).fill(true), normals: Array(6).fill(true), uv: Array(5).fill(true) })
})

test('troika text keeps its letters @long', async ({ run }) => {
  const result = await run(async () => {
    const { start, Text, fontUrl, BACKGROUND, MODES } = await loadViewModeGames()
    const game = await createGame()
    const text = Object.assign(new Text(), {
      text: 'Oo',
      font: fontUrl,
      fontSize: 3,
      anchorX: 'center',
      anchorY: 'middle',
    })
    await new Promise((resolve) => text.sync(resolve))
    game.scene.clear().add(text).background = new THREE.Color(0)
    const { shot, hud } = await start(game)
    const lit = await shot()
    const wrong = []
    for (const mode of MODES.filter((each) => each !== 'wireframe')) {
      const picture = await shot(`viewmode ${mode}`)
      const drawn = (x, y) => picture.at(x, y) !== (mode === 'overdraw' ? 0 : BACKGROUND)
      wrong.push(lit.where((x, y) => (drawn(x, y) ? lit.at(x, y) === 0 : lit.at(x, y) === 0xffffff)).count)
    }
    return { ink: lit.find(0xffffff).count, wrong, notices: hud.notices.length }
  })
  expect(result.ink).toBeGreaterThan(2000)
  expect(Math.max(...result.wrong)).toBeLessThan(result.ink / 100)
  expect(result.notices).toBe(1)
})

test("no mode writes to the game's materials or calls onBeforeCompile, and lit frees all @long", async ({ run }) => {
  const { before, after, writes, compiles, shaded } = await run(async () => {
    const { start, addPlane, colorAt, countLive, MODES } = await loadViewModeGames()
    const game = await createGame({ width: 128, height: 96 })
    const live = countLive(game.gl)
    let [compiles, shader] = [0, null]
    class Glow extends THREE.MeshBasicMaterial {
      #map = null
      get lightMap() {
        return this.#map
      }
      set lightMap(_) {}
      onBeforeCompile(given) {
        compiles++
        shader = given
        shader.uniforms.green = { value: 0 }
        shader.fragmentShader = `uniform float green;\n${shader.fragmentShader}`.replace(
          '<color_fragment>',
          '$&\ndiffuseColor.g = green;',
        )
      }
    }
    addPlane(game, new Glow({ color: 0 }), 2, 1)
    const writes = []
    const set = (target, key, value) => writes.push(key) && Reflect.set(target, key, value)
    game.box.material = new Proxy(game.box.material, { set })
    const { shot, hud } = await start(game, { overlays: 'viewmode' })
    const { info } = game.renderer
    const state = async () => {
      await shot('viewmode lit')
      const methods = [game.renderer, game.renderer.shadowMap, game.gl].map((owner) => Object.keys(owner).join())
      return {
        memory: { ...info.memory },
        programs: info.programs.length,
        calls: info.render.calls,
        live: live.size,
        methods,
      }
    }
    const before = await state()
    writes.length = 0
    for (const mode of MODES) await shot(`viewmode ${mode}`)
    await hud.run('viewmode unlit')
    shader.uniforms.green.value = 1
    const shaded = [colorAt(await shot(), game, 2, 1), colorAt(await shot('viewmode lit'), game, 2, 1)]
    return { before, after: await state(), writes, compiles, shaded }
  })
  expect(after).toEqual(before)
  expect({ writes, compiles, shaded }).toEqual({ writes: [], compiles: 1, shaded: [0x00ff00, 0x00ff00] })
})

test('a material that a mode cannot draw is named @long', async ({ run }) => {
  const text = await run(async () => {
    const { start, addPlane } = await loadViewModeGames()
    const game = await createGame({ width: 128, height: 96 })
    const fragmentShader = '#define COLOR vec4\nout COLOR c; void main() { c = vec4(1); }'
    addPlane(game, new THREE.ShaderMaterial({ name: 'odd', glslVersion: THREE.GLSL3, fragmentShader }))
    return (await (await start(game)).hud.run('viewmode uv')).text
  })
  expect(text).toContain('this mode cannot draw 1 material, such as odd')
})

onEach(BACKENDS, ({ backend }) => {
  test(`each draw call keeps its own colour while others come and go${backend === 'webgl' ? '' : ' @long'}`, async ({
    run,
  }) => {
    const { first, later } = await run(async () => {
      const { start, addPlane, colorAt } = await loadViewModeGames()
      const game = await createGame({ width: 128, height: 96 })
      const shared = new game.three.MeshBasicMaterial()
      game.scene.clear()
      const [gone, , , split] = [-3, -1, 1, 3].map((x) => addPlane(game, shared, x))
      split.material = [shared, shared]
      split.geometry.addGroup(0, 3, 0)
      split.geometry.addGroup(3, 3, 1)
      const { shot } = await start(game)
      const colors = (picture) =>
        [
          [-1, 0],
          [1, 0],
          [2.7, 0.3],
          [3.3, -0.3],
        ].map(([x, y]) => colorAt(picture, game, x, y))
      const first = colors(await shot('viewmode draws'))
      gone.removeFromParent()
      return { first, later: colors(await shot()) }
    })
    expect(new Set(first).size).toBe(4)
    expect(later).toEqual(first)
  })
})

test('a mode outlasts a resize in a pause and a lost context @long', async ({ run }) => {
  const counts = await run(async () => {
    const { start } = await loadViewModeGames()
    const game = await createGame({ pipeline: 'addons composer', width: 128, height: 96 })
    const { shot, hud } = await start(game, { pageTime: true })
    const small = await shot('viewmode draws; pause')
    const color = small.at(64, 48)
    game.renderer.setSize(256, 192)
    game.composer.setSize(256, 192)
    const large = await shot('echo')
    await hud.run('resume')
    const lose = game.gl.getExtension('WEBGL_lose_context')
    const heard = (name) => new Promise((resolve) => game.renderer.domElement.addEventListener(name, resolve))
    await Promise.all([heard('webglcontextlost'), lose.loseContext()])
    await nextFrame()
    await Promise.all([heard('webglcontextrestored'), lose.restoreContext()])
    return [small, large, await shot('wait 3')].map((picture) => picture.find(color).count)
  })
  expect(counts[1] / counts[0]).toBeCloseTo(4, 0)
  expect(counts[2]).toBe(counts[1])
})

test('a bad mode, a bad row and a game with trails are refused, and nothing changes', async ({ run }) => {
  const { replies, notices, mode } = await run(async () => {
    const { start } = await loadViewModeGames()
    const { hud } = await start(await (await loadHeldGames()).createHeldGame('trails in a target'))
    const replies = []
    for (const line of ['viewmode wirefram', 'solo snu', 'solo', 'viewmode overdraw', 'solo sun'])
      replies.push(await hud.run(line))
    await hud.run('wait 2')
    return { replies, notices: hud.notices, mode: (await hud.run('viewmode')).data.mode }
  })
  expect(replies.map(({ ok }) => ok)).toEqual(Array(5).fill(false))
  const texts = [/Did you mean "?wireframe/, /Did you mean "?sun/, /select one/, /trails/, /trails/]
  expect(replies.map(({ text }) => text)).toEqual(texts.map((text) => expect.stringMatching(text)))
  expect({ notices, mode }).toEqual({ notices: [], mode: 'lit' })
})

onEach(BACKENDS, ({ backend }) => {
  test(`solo gives the picture of a game that has only that object, and ends when it goes${backend === 'fallback' ? ' @long' : ''}`, async ({
    run,
  }) => {
    const result = await run(async () => {
      const { start, addPlane } = await loadViewModeGames()
      const build = async () => {
        const pipeline = gameDefaults.backend === 'webgl' ? 'pmndrs composer' : 'bloom'
        const game = await createGame({ pipeline, width: 128, height: 96 })
        game.box.name = 'box'
        game.box.add(addPlane(game, { color: 0x00ff00 }, 1.5))
        return game
      }
      const [twin, game] = [await build(), await build()]
      twin.scene.children[1].visible = false
      await twin.frame()
      const alone = await twin.frame()
      const wall = addPlane(game, { color: 0xff0000 }, 0, 0, 2)
      const writes = []
      for (const object of [wall, game.box])
        Object.defineProperty(object, 'visible', {
          get: () => true,
          set(value) {
            writes.push(value)
          },
        })
      const { shot, hud } = await start(game)
      const whole = await shot()
      const notices = () => hud.notices.map(({ text }) => text)
      const result = { solo: (await shot('select box; solo')).diff(alone).count, during: notices() }
      result.picked = (await hud.run('pick 0 0')).text.split(' ')[0]
      const draws = await shot('viewmode draws')
      result.colors = new Set(new Uint32Array(draws.data.buffer)).size
      result.off = (await shot('viewmode lit; solo')).diff(whole).count
      await hud.run('solo box')
      game.box.removeFromParent()
      return { ...result, wall: (await shot()).at(64, 48) >> 16 > 200, after: notices(), writes }
    })
    expect(result).toEqual({
      solo: 0,
      during: ['solo: box'],
      picked: 'box',
      colors: 3,
      off: 0,
      wall: true,
      after: ['solo has ended: box is gone'],
      writes: [],
    })
  })
})

onEach(BACKENDS.slice(0, 2), () => {
  test('a mode and a solo are seen through the free camera @long', async ({ run }) => {
    const colors = await run(async () => {
      const { start, addPlane } = await loadViewModeGames()
      const game = await createGame({ width: 128, height: 96 })
      // The game's camera never sees these, so their materials have no program yet.
      for (const [name, x, color] of [
        ['far', 40, 0x204060],
        ['near', 42, 0x604020],
      ])
        Object.assign(addPlane(game, new game.three.MeshPhongMaterial({ color }), x), { name }).rotation.y = Math.PI / 2
      const { shot } = await start(game)
      const lines = ['viewmode unlit; freecam at 45,0,0 40,0,0', 'solo far', 'viewmode normals']
      const colors = []
      for (const line of lines) colors.push((await shot(line)).at(64, 48) & 0xfefefe)
      return colors.with(2, colors[2] >> 16)
    })
    expect(colors).toEqual([0x604020, 0x204060, 0xfe])
  })
})

test('under R3F, behind its composer and on demand, ?viewmode shows once ready @long', async ({ page }) => {
  await page.goto('/test/browser/react.html')
  const middle = await page.evaluate(async () => {
    show({ flags: '?viewmode=normals', frameloop: 'demand', composer: true })
    const hud = await mounted()
    while (!three().scene.getObjectByProperty('type', 'Mesh')) await nextFrame()
    await hud.ready
    const picture = await captured(hud)
    return picture.where((x, y) => (picture.at(x, y) & 0xff) === 0xff && Math.abs((picture.at(x, y) >> 16) - 128) < 2)
      .count
  })
  expect(middle).toBeGreaterThan(500)
})

test('a bad ?viewmode is a notice, and the panel and the menu work by mouse on the engine @long', async ({ page }) => {
  await openSample(page, 'coins/?viewmode=normls&step=5')
  const run = (line) => page.evaluate((text) => wirehud.run(text), line)
  const notices = () =>
    page.evaluate(() => wirehud.notices.map(({ text }) => text).filter((text) => !text.startsWith('paused')))
  expect(await notices()).toEqual([expect.stringMatching(/^\?viewmode takes one of lit, .*Did you mean "?normals/)])
  await run('overlay viewmode; click viewmode/uv')
  await expect.poll(notices).toContain('view mode: uv')
  await run('select 5; click viewmode/solo')
  await expect.poll(notices).toContainEqual(expect.stringMatching(/^solo: Coin/))
  await run('click "viewmode/end solo"; click viewmode/lit')
  await expect.poll(notices).toHaveLength(1)
  await page.evaluate(() => wirehud.run('edit'))
  const { width, height } = page.viewportSize()
  await page.mouse.click(width / 2, height / 2, { button: 'right' })
  await expect.poll(() => page.evaluate(() => wirehud.read('menu'))).toContainEqual(expect.stringMatching(/^solo/))
  await run('click menu/solo')
  await expect.poll(notices).toContainEqual(expect.stringMatching(/^solo: /))
})
