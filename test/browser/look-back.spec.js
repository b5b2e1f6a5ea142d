import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, openSample, test } from './fixture.js'

test.use({ viewport: { width: 480, height: 320 } })

const CASES = [
  ['page', 'plain'],
  ['clock', 'plain'],
  ['late', 'plain'],
  ['clock', 'three r160'],
  ['page', 'addons composer'],
  ['clock', 'pmndrs composer'],
  ['page', 'setEffects'],
]

function testScrub(loop, pipeline, quick) {
  test(`a scrubbed frame is the one that was drawn, and the game is left as it was: ${loop}, ${pipeline}${quick ? '' : ' @long'}`, async ({
    run,
  }) => {
    const found = await run(
      async (options) => {
        const { startGame, stateOf } = await loadLookBackGame()
        const game = await startGame(options)
        const { must, picture } = game
        const live = await game.record(6)
        const before = stateOf(game)
        const wrong = []
        for (const frame of [3, 0, 5, 1, 2, 4]) {
          await must(`seek ${frame}`)
          wrong.push((await picture()).diff(live[frame]).count)
        }
        // Reading other frames must not change the one that is shown.
        await must('changes 1; plot object("crate").position.x')
        wrong.push((await picture()).diff(live[4]).count)
        const during = stateOf(game).events
        await must('seek')
        const after = stateOf(game)
        const present = (await picture()).diff(live[6]).count
        // A step ends a scrub, and its frame is what the game would have drawn anyway.
        await must('seek 1; step')
        const stepped = await picture()
        await must('step; seek 7')
        return {
          wrong,
          present,
          before,
          during,
          after,
          stepped: (await picture()).diff(stepped).count,
          moved: Math.min(...live.slice(1).map((each, n) => each.diff(live[n]).count)),
        }
      },
      { loop, pipeline },
    )
    expect(found).toMatchObject({ wrong: [0, 0, 0, 0, 0, 0, 0], present: 0, stepped: 0, during: found.before.events })
    expect(found.after).toEqual(found.before)
    expect(found.moved).toBeGreaterThan(20)
  })
}

for (const [i, [loop, pipeline]] of CASES.entries()) testScrub(loop, pipeline, i === 0)
// On r180 three itself throws as it draws this game.
onEach(NODE_BACKENDS.slice(0, 2), () => testScrub('page', 'bloom'))

test('the workshop goes back by its snapshots, and plays the same again', async ({ page }) => {
  await openSample(page, 'workshop/?hold')
  const run = (line) => page.evaluate((text) => wirehud.run(text), line)
  await run('edit; step 10; arm wave; step 20')
  const [then, now] = [(await run('seek 18')).data, (await run('seek')).data]
  expect(then.hash).not.toBe(now.hash)
  expect((await run('changes 18')).text).toMatch(/^turn +0\.14167 > 0\.15\n[^]*\nwrist quaternion\.z /)
  expect(await run('back 12')).toMatchObject({ ok: true, data: { tick: 18, hash: then.hash, differs: [] } })
  expect((await run('seek 19')).text).toBe('seek: the recorded frames are 0 to 18, got 19')
  expect((await run('step 12; dump')).data.hash).toBe(now.hash)
})

test('the free camera, view modes, picks, outlines and scene panels see the scrubbed frame @long', async ({ run }) => {
  const found = await run(async () => {
    const game = await (await loadLookBackGame()).startGame({ pipeline: 'addons composer' })
    const { must, picture, hud } = game
    const TOOLS = {
      'freecam at 2 3 6 0 0 0': 'freecam off',
      'viewmode normals': 'viewmode lit',
      'overlay skeletons on; overlay lights on': 'overlay skeletons off; overlay lights off',
      'select crate': 'select',
    }
    const look = async () => {
      const pictures = []
      for (const [on, off] of Object.entries(TOOLS)) {
        await must(on)
        pictures.push(await picture())
        await must(off)
      }
      return pictures
    }
    await game.record(0)
    const shot = game.scene.getObjectByName(`shot${game.n}`)
    const places = [game.box, shot].map(({ position }) => position.clone().project(game.camera))
    const live = await look()
    await must('step 9')
    const moved = (await look()).map((each, i) => each.diff(live[i]).count > 0)
    await must('seek 0')
    const wrong = (await look()).map((each, i) => each.diff(live[i]).count)
    const picks = []
    for (const { x, y } of places) picks.push((await hud.run(`pick ${x} ${y}`)).text)
    return { moved, wrong, picks, shot: shot.name }
  })
  expect(found).toMatchObject({ moved: [true, true, true, true], wrong: [0, 0, 0, 0] })
  expect(found.picks[0]).toContain('crate')
  expect(found.picks[1]).toMatch(new RegExp(`^pick: that is ${found.shot} \\(o\\d+\\), which has left the scene`))
})

test('a frame of another camera, another scene or another size of window is shown as it was @long', async ({ run }) => {
  const { wrong, resized } = await run(async () => {
    const game = await (await loadLookBackGame()).startGame()
    const { must, picture, renderer, scene, camera } = game
    const [first] = await game.record(0)
    const other = camera.clone().translateX(2)
    const menu = new THREE.Scene().add(game.box.clone())
    const wrongAt = async (frame, live) => (await must(`seek ${frame}`), (await picture()).diff(live).count)
    game.render = () => renderer.render(scene, other)
    await must('step')
    const second = await picture()
    game.render = () => renderer.render(menu, other)
    await must('step')
    const third = await picture()
    const found = [await wrongAt(0, first), await wrongAt(1, second)]
    game.render = () => renderer.render(scene, camera)
    await must('step')
    await picture()
    found.push(await wrongAt(2, third), await wrongAt(1, second), await wrongAt(0, first))

    renderer.setSize(256, 96)
    camera.aspect *= 2
    await must('step; seek 0')
    const wide = await picture()
    return { wrong: found, resized: first.where((x, y) => wide.at(x + 64, y) !== first.at(x, y)).count }
  })
  expect(wrong).toEqual([0, 0, 0, 0, 0])
  expect(resized, 'only rounding differs').toBeLessThan(100)
})

test('a scrubbed frame has its physics wireframes, log lines and frame time, though the panel was off @long', async ({
  run,
}) => {
  const found = await run(async () => {
    const game = await (await loadLookBackGame()).startGame()
    const { must, picture, hud } = game
    const rapier = await loadRapier()
    const world = new rapier.World({ x: 0, y: -50, z: 0 })
    await must('pause')
    const drop = (x) =>
      world.createCollider(
        rapier.ColliderDesc.ball(0.5),
        world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(x, 2, 2)),
      )
    drop(0)
    hud.physics(world)
    hud.clock.onTick(() => {
      world.step()
      console.warn(`tick ${game.n}`)
    })
    await game.record(2)
    const bare = await picture()
    await must('overlay physics on')
    const [live, rows, n] = [await picture(), hud.read('physics'), game.n]
    await must('overlay physics off')
    drop(1)
    await must('step 8; overlay physics on')
    const now = hud.read('physics')
    await must('seek 2')
    const wrong = (await picture()).diff(live).count
    return { wrong, wires: live.diff(bare).count, n, rows, now, past: hud.read('physics'), panel: hud.read('timeline') }
  })
  expect(found).toMatchObject({ wrong: 0, past: found.rows })
  expect(found.wires).toBeGreaterThan(20)
  expect(found.now).not.toEqual(found.rows)
  expect(found.panel[0]).toBe('timeline frame 2, 8 back')
  expect(found.panel).toContain(`warn: tick ${found.n}`)
  expect(found.panel.join('\n')).toMatch(/frame, cpu \(ms\) .*\d+\.\d$/m)
})

for (const words of ['controls', 'renders', 'taken', 'demand']) {
  test(`react-three-fiber: frames of a pause add nothing, and a scrub holds through them: ${words} @long`, async ({
    page,
  }) => {
    await page.goto(`/test/games/?overlaid&${words}`)
    await expect.poll(() => page.evaluate(() => window.wirehud?.ready.then(() => state.frames > 0))).toBe(true)
    const run = (line) => page.evaluate((text) => wirehud.run(text), line)
    const picture = () => page.evaluate(async () => (await wirehud.capture({ only: 'world' })).bytes().then(String))
    const status = () => page.evaluate(() => wirehud.read('timeline')[0])
    await run('pause; edit; overlay timeline on; step 3')
    const live = await picture()
    await run('step 7; wait 0.3 seconds')
    const present = await picture()
    expect([present === live, await status()]).toEqual([false, 'timeline frame 10, now'])
    await run('seek 3; wait 0.3 seconds')
    expect([(await picture()) === live, await status()]).toEqual([true, 'timeline frame 3, 7 back'])
    await run('click timeline/now; wait 0.1 seconds')
    expect((await picture()) === present).toBe(true)
    await run('seek 3; resume; wait 5')
    expect(await status()).toMatch(/, now$/)
  })
}

test('a running game is paused by seek, plotted, and no longer recorded after edit mode @long', async ({ run }) => {
  const found = await run(async () => {
    const game = await (await loadLookBackGame()).startGame({ loop: 'page' })
    const { must, hud } = game
    const { devtools } = await loadEngine()
    const texts = [(await hud.run('seek 0')).text]
    hud.expose('n', () => game.n)
    await must('edit')
    while (devtools.getState().recordedFrames < 12) await nextFrame()
    const { data } = await must('seek 2')
    const { n } = data.world.exposed
    const { paused, scrubbedTick } = devtools.getState()
    await must(`plot object("shot${n}").position.x`)
    const plotted = hud.read('timeline').join('\n')
    for (const line of [
      'plot object("crate").positon.x',
      'plot object("crat").position.x',
      'back 2',
      'rewind',
      'seek 999',
      'edit off; seek 0',
    ])
      texts.push((await hud.run(line)).text)
    const crate = data.entities[`o${game.box.id}`].position.x
    return { texts, paused, scrubbedTick, plotted, crate, expected: Math.sin(n / 3) }
  })
  expect(found).toMatchObject({ paused: true, scrubbedTick: expect.any(Number), crate: found.expected })
  expect(found.plotted).toContain('value')
  const noWayBack = expect.stringMatching(/^\w+: the game itself cannot go back\. .*seek.*hud\.snapshots.*\?record$/)
  expect(found.texts).toEqual([
    expect.stringMatching(/^seek: nothing is recorded/),
    expect.stringContaining('position'),
    expect.stringContaining('No object is named "crat"'),
    noWayBack,
    noWayBack,
    expect.stringMatching(/^seek: the recorded frames are 0 to \d+, got 999$/),
    expect.stringMatching(/nothing is recorded/),
  ])
})

test('an overlay that is disposed in a scrub leaves the game as it was @long', async ({ run }) => {
  const { before, after } = await run(async () => {
    const { startGame, stateOf } = await loadLookBackGame()
    const game = await startGame({ loop: 'page' })
    await game.record(5)
    const present = stateOf(game)
    await game.must('seek 0')
    game.hud.dispose()
    return { before: present, after: stateOf(game) }
  })
  expect(after).toEqual(before)
})

test('seek is refused where the picture builds on earlier frames @long', async ({ run }) => {
  const found = await run(async () => {
    const game = await createGame({ renderer: { preserveDrawingBuffer: true }, width: 64, height: 48 })
    game.renderer.autoClearColor = false
    game.scene.background = null
    const hud = await attachLoaded(game.renderer, { overlays: '-stats', pageTime: true })
    game.loop(() => game.box.translateX(0.1))
    const { text } = await hud.run('pause; edit; step 3; seek 1')
    return { text, status: hud.read('timeline')[0] }
  })
  expect(found.text).toMatch(/seek: the frame cannot be shown another way: .* trails/)
  expect(found.status).toBe('timeline frame 3, now')
})

test('the panel and seek say when the cap on memory has shortened the recording @long', async ({ run }) => {
  const found = await run(async () => {
    const { tools } = await loadLookBackGame()
    const game = await createGame({ width: 64, height: 48 })
    const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
    const swarm = new THREE.InstancedMesh(game.box.geometry, game.box.material, 50_000)
    swarm.visible = false
    game.scene.add(swarm)
    hud.clock.onTick((_, tick) => {
      swarm.instanceMatrix.array.fill(tick)
      swarm.instanceMatrix.needsUpdate = true
    })
    game.loop(() => hud.clock.advance(1 / 60))
    const { text } = await tools(hud).must('wait 3; edit; step 30; wait 3; seek 1')
    return { text, panel: hud.read('timeline').join(' ') }
  })
  expect(found.text).toMatch(/frame 1 of 0 to 17, [^]*\nonly 0\.3 s are kept, since the changes fill 56 MB$/)
  expect(found.panel).toContain('only 0.3 s are kept')
})
