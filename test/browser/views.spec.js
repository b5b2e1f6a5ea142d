import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, keepDepthReadable, openSample, test } from './fixture.js'

const onMarker = (panes) => ({ point: [panes, 0], label: [panes, 0], inFront: [panes, 0], behind: [0, 0] })

/** Shapes are checked before any verb has run, so nothing has loaded that a game would not load by itself. */
async function checkGames([from, to]) {
  const { gamesOf, createViewGame, shapesOnMarker, onMarker } = await loadViewGames()
  const [found, wanted] = [{}, {}]
  for (const [name, { panes = 1, slack, camera = 'world' }] of Object.entries(gamesOf(gameDefaults.backend)).slice(
    from,
    to,
  )) {
    const game = await createViewGame(name)
    const hud = attach(game.renderer, { overlays: '-stats' })
    game.loop()
    await hud.ready
    game.renderer.setAnimationLoop(null)
    const shapes = await shapesOnMarker(game.frame, draw, slack)
    game.loop()
    const { views, guessed } = (await hud.run('views')).data
    found[name] = {
      ...shapes,
      camera: views.find(({ main }) => main).camera,
      guessed,
      notices: hud.notices,
      error: game.gl?.getError() ?? 0,
    }
    wanted[name] = { ...onMarker(panes), camera, guessed: false, notices: [], error: 0 }
    hud.dispose()
    game.renderer.dispose()
    game.renderer.forceContextLoss?.()
  }
  return { found, wanted }
}

for (const [title, range] of Object.entries({
  'behind a pixelated pass, and in each viewport of an ArrayCamera': [0, 2],
  'whatever the sizes and order of the passes @long': [2, 10],
  'in each part of a split screen @long': [10, 99],
})) {
  test(`shapes, labels and depth-tested pens land on their mesh ${title}`, async ({ run, browserName }) => {
    await keepDepthReadable(run, browserName)
    const { found, wanted } = await run(checkGames, range)
    expect(found).toEqual(wanted)
  })
}

onEach(NODE_BACKENDS, () => {
  test('shapes, labels and depth-tested pens land on their mesh in each pane, and on a quad @long', async ({ run }) => {
    const { found, wanted } = await run(checkGames, [0, 99])
    expect(found).toEqual(wanted)
  })
})

test('the very first frame is right behind a pixelated pass, in an ArrayCamera and in a split screen @long', async ({
  run,
}) => {
  const points = await run(async () => {
    const { createViewGame, MARKER } = await loadViewGames()
    const points = []
    for (const name of ['a top-down pass, then RenderPixelatedPass', 'an ArrayCamera', 'StereoEffect']) {
      const game = await createViewGame(name)
      const bare = await game.frame()
      const hud = attach(game.renderer, { overlays: '-stats' })
      const picture = await game.frame(() => draw.pen({ width: 3 }).line(MARKER, MARKER, 0x00ff00))
      const green = (x, y) => picture.at(x, y) === 0x00ff00
      points.push([
        picture.where(green).count > 0,
        picture.where((x, y) => green(x, y) && bare.at(x, y) >> 16 < 150).count,
      ])
      hud.dispose()
    }
    return points
  })
  expect(points).toEqual(Array(3).fill([true, 0]))
})

test('views lists the views, moves shapes to the minimap and back, and watches no draw call in a steady frame', async ({
  run,
}) => {
  const result = await run(async () => {
    const { createViewGame, shapesOnMarker, MARKER } = await loadViewGames()
    const game = await createViewGame('a low-resolution world in a letterbox, and a large minimap on a quad')
    const { renderer, scene } = game
    const bare = renderer.renderBufferDirect
    const hud = attach(renderer, { overlays: '-stats', invalidate: () => game.tick() })
    await game.tick()
    const list = await hud.run('views')
    const pointIsAt = async () =>
      (await game.frame(() => draw.point(MARKER, 0x00ff00))).find(0x00ff00).top > 100 ? 'map' : 'world'
    const places = [await pointIsAt()]
    const chosen = await hud.run('views 3')
    places.push(await pointIsAt())
    const onMap = await shapesOnMarker(game.frame, draw)
    const refused = [await hud.run('views 4'), await hud.run('views map')].map(({ ok, text }) => !ok && text)
    places.push(await pointIsAt())
    await hud.run('views auto')
    places.push(await pointIsAt())
    let watched = 0
    scene.onAfterRender = () => (watched += Number(renderer.renderBufferDirect !== bare))
    await game.ticks(20)
    return { list, chosen: chosen.data.choice, places, onMap, refused, watched }
  })
  expect(result.list.text.split('\n')).toEqual([
    'view  camera  scene    viewport      target',
    '1     world   scene 1  5,30 180×120  scene 90×60      main',
    '2     screen  scene 2  0,0 240×160   canvas',
    '3     map     scene 1  155,5 50×50   scene#2 512×512',
    'The main view is chosen automatically. To choose another, type: views <number>',
  ])
  expect(result).toMatchObject({
    chosen: 'chosen',
    places: ['world', 'map', 'map', 'world'],
    onMap: onMarker(1),
    refused: [
      expect.stringContaining('the last frame had 3 views'),
      expect.stringContaining('a number from the list, or auto'),
    ],
    watched: 0,
  })
})

test('a game that draws one frame gets its shapes moved once the frame is traced, and views works there @long', async ({
  run,
}) => {
  const result = await run(async () => {
    const { createViewGame, MARKER } = await loadViewGames()
    const game = await createViewGame('a weapon of more parts than the world, on a layer, after a composer')
    const bare = await game.frame()
    const hud = attach(game.renderer, { overlays: '-stats' })
    hud.panel('p', () => draw.pen({ width: 3 }).line(MARKER, MARKER, 0x00ff00), { on: true, width: 12 })
    await game.tick()
    await hud.ready
    const under = async () => {
      const { left, top } = (await captured(hud)).find(0x00ff00)
      return bare.at(left, top) >> 16 > 150 ? 'marker' : 'other'
    }
    return [await under(), await hud.run('views 2').then(under), await hud.run('views auto').then(under)]
  })
  expect(result).toEqual(['marker', 'other', 'marker'])
})

test("drei's View and Hud get shapes on the world's mesh @long", async ({ run }) => {
  const result = await run(async () => {
    const { shapesOnMarker } = await loadViewGames()
    const { mount } = await loadDreiGames()
    const result = {}
    for (const name of ['hud', 'views']) {
      const { frame, unmount } = await mount(name)
      result[name] = await shapesOnMarker(frame, draw)
      await unmount()
    }
    return result
  })
  expect(result).toEqual({ hud: onMarker(1), views: onMarker(2) })
})

test('repeated passes are one row with a count, and other cameras are named, in every panel and in frame', async ({
  run,
}) => {
  const result = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const { renderer, scene, camera } = game
    renderer.shadowMap.enabled = false
    const [tiles, other] = [new THREE.WebGLRenderTarget(8, 8), new THREE.WebGLRenderTarget(16, 16)]
    tiles.texture.name = 'PMREM.cubeUv'
    const [mesh, flat] = [new THREE.Mesh(new THREE.BoxGeometry()), new THREE.OrthographicCamera()]
    const [map, normals] = [Object.assign(flat.clone(), { name: 'map' }), new THREE.MeshNormalMaterial()]
    const inset = camera.clone()
    const hud = await attachLoaded(renderer, { overlays: 'gpu,graph,flame', flags: '?golden' })
    const drawn = countCalls(game.gl, /^draw(Arrays|Elements)$/)
    let gameDraws = 0
    game.render = () => {
      drawn.total = 0
      renderer.setRenderTarget(tiles)
      for (let i = 0; i < 40; i++) renderer.render(mesh, flat)
      renderer.setRenderTarget(other)
      renderer.render(scene, map)
      scene.overrideMaterial = normals
      renderer.render(scene, camera)
      scene.overrideMaterial = null
      renderer.setRenderTarget(null)
      renderer.render(scene, camera)
      renderer.setViewport(48, 48, 16, 16)
      renderer.render(scene, inset)
      renderer.setViewport(0, 0, 64, 64)
      for (let i = 0; i < 3; i++) hud.pass('chunk', () => {})
      gameDraws = drawn.total
    }
    await game.ticks(3)
    game.loop()
    const { text, data } = await hud.run('frame')
    const [gpu, graph, flame] = ['gpu', 'graph', 'flame'].map((name) => hud.read(name))
    return { text, passes: data.passes, gameDraws, gpu, graph, flame }
  })
  const labels = [
    'PMREM.cubeUv ×40',
    'scene (map)',
    'scene (normal material)',
    'scene',
    'scene (top right)',
    'chunk ×3',
  ]
  const starts = (rows, end) => rows.map((row) => row.split(end)[0])
  expect(starts(result.text.split('\n').slice(1, 7), '  ')).toEqual(labels)
  expect(starts(result.gpu.slice(1, 7), / \S+$/)).toEqual(labels)
  expect(starts(result.graph.slice(1), ':')).toEqual(labels)
  expect(starts(result.flame.slice(3), / \S+ \S+$/)).toEqual([
    'PMREM.cubeUv 40',
    ...labels.slice(1, 5).map((name) => `${name} 1`),
  ])
  expect(result.passes[0]).toMatchObject({ name: 'PMREM.cubeUv', count: 40, calls: 40 })
  expect(result.passes.reduce((sum, { calls }) => sum + calls, 0)).toBe(result.gameDraws)
})

test("three r160's own PMREMGenerator is one row, and no view @long", async ({ run }) => {
  const { passes, views } = await run(async () => {
    const game = await createGame({ pipeline: 'three r160', width: 64, height: 64 })
    const hud = await attachLoaded(game.renderer)
    await game.tick(() => new game.three.PMREMGenerator(game.renderer).fromScene(new game.three.Scene(), 0.04))
    return { passes: hud.read('gpu'), views: (await hud.run('views')).data.views.length }
  })
  expect(passes.filter((row) => row.startsWith('PMREM'))).toEqual([expect.stringMatching(/^PMREM.cubeUv ×\d\d /)])
  expect(views).toBe(1)
})

test("the lab's watch camera is a view that can be chosen @long", async ({ page }) => {
  await openSample(page, 'lab/')
  const [list, chosen] = await page.evaluate(async () => [await wirehud.run('views'), await wirehud.run('views 1')])
  expect(list.data.views.map(({ main, viewport }) => [main, viewport !== null])).toEqual([
    [false, false],
    [true, true],
  ])
  expect(chosen.text).toContain('will not line up')
})
