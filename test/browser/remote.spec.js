import { expect, test } from './fixture.js'
import { longUnless } from './tags.js'

test('ready waits for the first frame and for loads, and ?step then runs exactly that many ticks', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame()
    const hud = attach(game.renderer, { flags: '?step=120' })
    let ticks = 0
    let finishLoading
    hud.waitFor(new Promise((resolve) => (finishLoading = resolve)).then(() => hud.clock.onTick(() => ticks++)))
    let ready = false
    void hud.ready.then(() => (ready = true))
    const advance = () => hud.clock.advance(0.1)
    await game.ticks(10, advance)
    const early = ready
    finishLoading()
    await game.until(() => ready, advance)
    await game.ticks(3, advance)
    return { early, ticks }
  })
  expect(result).toEqual({ early: false, ticks: 120 })
})

test('a failed load shows a notice and does not hang ready', async ({ run }) => {
  const corner = await run(async () => {
    const game = await createGame()
    const hud = attach(game.renderer)
    hud.waitFor(Promise.reject(new Error('404')))
    game.loop()
    return (await captured(hud)).at(9, 9)
  })
  expect(corner).toBe(0xff6b6b)
})

test('pause, resume, speed and step act on the clock, and step says how to connect one', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame()
    const hud = attach(game.renderer, { pageTime: false })
    game.loop()
    const unconnected = await hud.run('step 5')
    let ticks = 0
    const undo = hud.clock.onTick(() => ticks++)
    const after = async (line) => {
      const { ok } = await hud.run(line)
      hud.clock.advance(0.2)
      return [ok, ticks]
    }
    const seen = []
    for (const line of [
      'step 5',
      'step',
      'step -1',
      'step five',
      'step 1e99',
      'resume',
      'speed 0.25',
      'speed -1',
      'pause',
    ])
      seen.push(await after(line))
    undo()
    hud.clock.onTick(() => undefined.missing)
    return { unconnected, seen, thrown: await hud.run('step 3') }
  })
  expect(result.unconnected).toMatchObject({
    ok: false,
    text: expect.stringMatching(/nothing listens.*hud\.clock\.onTick/),
  })
  expect(result.seen).toEqual([
    [true, 5],
    [true, 6],
    [false, 6],
    [false, 6],
    [false, 6],
    [true, 18],
    [true, 21],
    [false, 24],
    [true, 24],
  ])
  expect(result.thrown).toMatchObject({ ok: false, text: expect.stringContaining('the game threw after 0 ticks') })
})

test('run resolves once its effect is painted, and also before the game has ever drawn', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame()
    const hud = attach(game.renderer, { overlays: '-stats' })
    hud.panel('dot', (ui) => ui.value('', '', { swatch: 0x00ff00 }))
    const early = await hud.run('help')
    game.loop()
    const { data } = await hud.run('overlay dot')
    return [early.ok, data, pictureOf(game.renderer.domElement).find(0x00ff00).count]
  })
  expect(result).toEqual([true, { name: 'dot', on: true }, 64])
})

for (const [kind, frames, pipeline] of [
  ['drew one frame', 1, 'addons composer'],
  ['stopped after a long run', 130, 'plain'],
]) {
  test(`a game that ${kind} is repainted for verbs and captures${longUnless(kind, 'drew one frame')}`, async ({
    run,
  }) => {
    const result = await run(
      async ([count, name]) => {
        const game = await createGame({ pipeline: name, width: 160, height: 120 })
        const plain = await game.frame()
        const hud = attach(game.renderer)
        await game.ticks(count)
        const { frame } = game.renderer.info.render
        let renders = 0
        game.scene.onBeforeRender = () => renders++
        const withStats = (await captured(hud)).diff(plain).count > 0
        await hud.run('overlay stats off')
        return {
          withStats,
          without: (await captured(hud)).diff(plain).count,
          renders,
          counted: game.renderer.info.render.frame - frame,
        }
      },
      [frames, pipeline],
    )
    // Once for the command. And once to check the replay, or because a steady loop's picture is not copied.
    expect(result).toEqual({ withStats: true, without: 0, renders: 2, counted: 0 })
  })
}

test('with invalidate, the game is asked for a frame', async ({ run }) => {
  const asked = await run(async () => {
    const game = await createGame()
    let asked = 0
    const hud = await attachLoaded(game.renderer, { overlays: '-stats', invalidate: () => game.tick(() => asked++) })
    await hud.ready
    const before = asked
    await hud.run('overlay bounds')
    return asked - before
  })
  expect(asked).toBe(1)
})

test('screenshot saves a PNG of the canvas', async ({ run, page }) => {
  const download = page.waitForEvent('download')
  const reply = await run(async () => {
    const game = await createGame()
    game.loop()
    return attach(game.renderer).run('screenshot ../level1')
  })
  const file = await download
  const bytes = Buffer.concat(await (await file.createReadStream()).toArray())
  expect(file.suggestedFilename()).toMatch(/^[._]*level1\.png$/)
  expect([bytes.toString('latin1', 1, 4), bytes.readUInt32BE(16), bytes.length]).toEqual(['PNG', 320, reply.data.bytes])
})

test('mistakes at set-up throw a message that names the fix', async ({ run }) => {
  const messages = await run(async () => {
    const { renderer } = await createGame()
    const attempts = [
      () => attach(renderer.domElement),
      () => attach(renderer, { scale: 0 }),
      () => attach(renderer).physics({}),
      () => attach(renderer).composer({}),
      () => attach(renderer).panel('two words', () => {}),
      () => attach(renderer).read('gup'),
    ]
    return attempts.map((attempt) => {
      try {
        return attempt() && 'no error'
      } catch (error) {
        return error.message
      }
    })
  })
  const expected = [
    'WebGLRenderer',
    'from 0.5 to 4',
    'Rapier World',
    'EffectComposer',
    'cannot name a panel',
    'Did you mean "gpu"',
  ]
  expect(messages).toEqual(expected.map((text) => expect.stringContaining(text)))
})
