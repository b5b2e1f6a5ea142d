import { expect, test } from './fixture.js'

test('no panel switch erases a notice, and the master switch hides everything', async ({ run }) => {
  const seen = await run(async () => {
    const game = await createGame()
    const empty = await game.frame()
    const hud = await attachLoaded(game.renderer)
    const undo = hud.notice('loose', 'Built from loose content')
    const look = async (work) => {
      const picture = await game.frame(() => {
        work()
        draw.point(v(2.9, -2))
      })
      return picture.diff(empty).count === 0 ? 'nothing' : picture.at(9, 9).toString(16)
    }
    const seen = []
    for (const line of ['overlays', 'overlay stats off', 'overlays off', 'overlays toggle'])
      seen.push(await look(() => hud.run(line)))
    return [...seen, await look(undo)]
  })
  expect(seen).toEqual(['ffc24d', 'ffc24d', 'nothing', 'ffc24d', '203040'])
})

test('a panel that throws shows its error in its place, and the others go on', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ pixelRatio: 2 })
    const hud = attach(game.renderer, { overlays: '-stats,bad,good' })
    let broken = true
    hud.panel('bad', (ui) => {
      ui.value('before', 1, { swatch: 0x0000ff })
      if (broken) throw new Error('no agents')
    })
    hud.panel('good', (ui) => ui.value('fine', 1, { swatch: 0x00ff00 }))
    const look = async () => {
      const picture = await game.frame()
      return [hud.read('bad'), ...[0xff6b6b, 0x0000ff, 0x00ff00].map((rgb) => picture.find(rgb).count > 0)]
    }
    const first = await look()
    broken = false
    return [first, await look()]
  })
  expect(result).toEqual([
    [['bad threw', 'no agents'], true, false, true],
    [['bad', 'before 1'], false, true, true],
  ])
})

test('an unknown flag value shows a notice, and a late panel takes it up', async ({ run }) => {
  const seen = await run(async () => {
    const game = await createGame()
    const hud = attach(game.renderer, { flags: '?overlays=-stats,audio2' })
    const corner = async () => (await game.frame()).at(9, 9).toString(16)
    const seen = [await corner()]
    hud.panel('audio2', (ui) => ui.text('late'))
    seen.push(await corner(), (await game.frame()).at(9, 37).toString(16))
    hud.dispose()
    attach(game.renderer, { flags: '?step=soon' })
    return [...seen, await corner()]
  })
  expect(seen).toEqual(['ffc24d', '203040', '21262d', 'ff6b6b'])
})

test("the bounds overlay boxes each of the scene's visible meshes", async ({ run }) => {
  const { rows, box, mesh } = await run(async () => {
    const game = await createGame()
    game.scene.children[1].visible = false
    game.scene.background.set(0)
    const plain = await game.frame()
    const mesh = plain.where((x, y) => plain.at(x, y) > 0)
    const hud = await attachLoaded(game.renderer, { flags: '?overlays=bounds,-stats' })
    const box = (await game.frame()).diff(plain, (x, y) => y < 80)
    return { rows: hud.read('bounds'), box, mesh }
  })
  expect(rows).toEqual(['bounds', 'meshes 1'])
  for (const margin of [mesh.left - box.left, mesh.top - box.top, box.right - mesh.right, box.bottom - mesh.bottom]) {
    expect(margin).toBeGreaterThanOrEqual(0)
    expect(margin).toBeLessThan(16)
  }
})

test('physics: states are told apart on screen, and removing a body or freeing the world harms nothing', async ({
  run,
}) => {
  const result = await run(async () => {
    const R = await loadRapier()
    const game = await createGame({ height: 400 })
    const hud = await attachLoaded(game.renderer, { flags: '?overlays=physics,-stats&hold' })
    const noWorld = hud.read('physics')
    const world = new R.World({ x: 0, y: 0, z: 0 })
    const kinds = [
      R.RigidBodyDesc.fixed(),
      R.RigidBodyDesc.fixed(),
      R.RigidBodyDesc.kinematicPositionBased(),
      R.RigidBodyDesc.dynamic(),
    ]
    const bodies = kinds.map((kind, i) => {
      const body = world.createRigidBody(kind)
      world.createCollider(R.ColliderDesc.cuboid(0.2, 0.2, 0.2).setSensor(i === 1), body)
      body.setTranslation(v(i - 1.5, -1.5), true)
      return body
    })
    hud.physics(world)
    hud.clock.onTick(() => world.step())
    const places = async (work) => {
      const picture = await game.frame(work)
      return [0x1f8a4c, 0xffd23d, 0x4c8dff, 0x3dff6e].map((rgb) => {
        const { left, right, count } = picture.where((x, y) => y > 250 && picture.at(x, y) === rgb)
        return count > 0 ? Math.round(((left + right) / 2 - 160) / 36) / 2 : null
      })
    }
    const held = await places()
    const removed = await places(() => {
      world.removeRigidBody(bodies[3])
      return hud.run('step 3')
    })
    const [title] = hud.read('physics')
    const off = await places(() => hud.run('physics colliders off'))
    await game.tick(() => world.free())
    return { noWorld, held, removed, title, off, freed: hud.read('physics') }
  })
  expect(result).toEqual({
    noWorld: ['physics no world', 'awake -', expect.stringContaining('hud.physics(world)')],
    held: [-1.5, -0.5, 0.5, 1.5],
    removed: [-1.5, -0.5, 0.5, null],
    title: 'physics step 3',
    off: [null, null, null, null],
    freed: ['physics the world was freed', 'awake -'],
  })
})

test('in a steady loop, kept rows and patched quads give the picture of a fresh paint @long', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ height: 160 })
    game.scene.clear()
    const hud = attach(game.renderer, { overlays: '-stats' })
    let [tick, runs] = [0, 0]
    const build = (ui) => {
      ui.still(() => ui.value('kept', ++runs > 0))
      ui.graph(
        Array.from({ length: 100 }, (_, i) => 1 + ((i + tick) % 7)),
        { max: 8 },
      )
      ui.value('last', 1)
    }
    hud.panel('p', build, { on: true })
    await game.ticks(130, () => tick++)
    const [before, calls] = [runs, countCalls(game.gl, /^(texSubImage2D|uniform4uiv)$/)]
    await game.ticks(9, () => tick++)
    const steady = await game.frame(() => tick++)
    const cost = { ...calls, skipsRuns: runs - before < 10 }
    // Another count of quads, and a change that was asked for, leave nothing to reuse.
    const undo = hud.notice('n', 'between')
    await game.tick()
    undo()
    return { ...cost, differs: (await game.frame()).diff(steady).count }
  })
  expect(result).toMatchObject({ skipsRuns: true, differs: 0, uniform4uiv: expect.any(Number) })
  expect(result.texSubImage2D).toBeUndefined()
})
