import { longOnNodes, NEWEST_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

onEach(NEWEST_BACKENDS, ({ backend }) => {
  test(`shapes from a tick neither flicker nor double, with 0, 1 or 3 ticks in a frame, or paused${longOnNodes(backend)}`, async ({
    run,
  }) => {
    const changes = await run(async () => {
      const game = await createGame()
      const hud = await attachTo(game, { overlays: '-stats' })
      // A translucent line gets brighter if it is drawn twice.
      hud.clock.onTick(() => draw.pen({ opacity: 0.5 }).line(v(-2, -1), v(2, -1), 0x00ff00))
      const empty = await game.frame()
      const first = await game.frame(() => hud.clock.advance(1 / 60))
      const changes = [first.diff(empty).count > 0]
      const notice = (_, y) => y < 40
      for (const ticks of [0, 3, 1, 0])
        changes.push((await game.frame(() => hud.clock.advance(ticks / 60))).diff(first).count)
      hud.clock.pause()
      for (let i = 0; i < 2; i++)
        changes.push((await game.frame(() => hud.clock.advance(1 / 60))).diff(first, notice).count)
      return changes
    })
    expect(changes).toEqual([true, 0, 0, 0, 0, 0, 0])
  })
})

test('a two-second ray stays through a pause, until two simulated seconds have passed', async ({ run }) => {
  const seen = await run(async () => {
    const game = await createGame()
    const hud = attach(game.renderer, { overlays: '-stats' })
    hud.clock.onTick(() => {})
    const shown = async (work) => (await game.frame(work)).find(0x00ff00).count > 0
    const seen = [await shown(() => draw.pen({ seconds: 2 }).ray(v(), v(2), 0x00ff00))]
    void hud.run('pause')
    await game.ticks(20, () => hud.clock.advance(0.25))
    for (const line of ['pause', 'step 119', 'step']) seen.push(await shown(() => hud.run(line)))
    return seen
  })
  expect(seen).toEqual([true, true, true, false])
})

test('shapes age while the overlay is hidden, and hidden it makes no GL call', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame()
    await game.ticks(2)
    const calls = countCalls(game.gl, /^[a-z]/)
    await game.tick()
    const gameAlone = calls.total
    const hud = attach(game.renderer, { flags: '?overlays=none' })
    await game.tick(() => draw.box(v(), 2, 0x00ff00))
    calls.total = 0
    await game.tick(() => draw.box(v(), 2, 0x00ff00))
    const extra = calls.total - gameAlone
    return { extra, left: (await game.frame(() => hud.run('overlays on'))).find(0x00ff00).count }
  })
  expect(result).toEqual({ extra: 0, left: 0 })
})

test('a channel hides and shows at once, also in a pause', async ({ run }) => {
  const seen = await run(async () => {
    const game = await createGame()
    const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
    hud.clock.onTick(() => {
      draw.pen({ channel: 'combat' }).box(v(), 1, 0x00ff00)
      draw.point(v(2), 0x0000ff)
    })
    const seen = []
    for (const line of ['step', 'channel combat off', 'step', 'channel Combat on']) {
      const picture = await game.frame(() => hud.run(line))
      seen.push([0x00ff00, 0x0000ff].map((rgb) => Math.sign(picture.find(rgb).count)).join(''))
    }
    return [...seen, (await hud.run('channel combta off')).text]
  })
  expect(seen).toEqual(['11', '01', '01', '11', 'channel: no pen has the channel "combta". Did you mean "combat"?'])
})

onEach(NEWEST_BACKENDS, ({ backend }) => {
  test(`a full store is drawn to its last shape, and what was dropped shows as a notice${longOnNodes(backend)}`, async ({
    run,
  }) => {
    const result = await run(async () => {
      const game = await createGame()
      await attachTo(game, { overlays: '-stats' })
      const fill = (extra) => () => {
        draw.segments(new Float32Array(6 * 262_143).fill(50))
        draw.point(v(2, -2), 0x00ff00)
        for (let i = 0; i < extra; i++) draw.point(v(-2, -2), 0x0000ff)
      }
      const look = (picture) => [0x00ff00, 0x0000ff, 0xff6b6b].map((rgb) => picture.find(rgb).count > 0)
      return [look(await game.frame(fill(0))), look(await game.frame(fill(5)))]
    })
    expect(result).toEqual([
      [true, false, false],
      [true, false, true],
    ])
  })

  test(`with manual: true, only hud.render() paints${longOnNodes(backend)}`, async ({ run }) => {
    const counts = await run(async () => {
      const game = await createGame()
      const hud = await attachTo(game, { manual: true, overlays: '-stats' })
      const without = await game.frame(() => draw.point(v(), 0x00ff00))
      await nextFrame()
      game.render()
      hud.render()
      return [without, pictureOf(game.renderer.domElement)].map((picture) => picture.find(0x00ff00).count > 0)
    })
    expect(counts).toEqual([false, true])
  })
})
