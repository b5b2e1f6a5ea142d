import { longOnNodes, NEWEST_BACKENDS, onEach } from './backends.js'
import { expect, keepDepthReadable, test } from './fixture.js'

const STATIC = 0x1f8a4c

onEach(NEWEST_BACKENDS, ({ backend }) => {
  test(`physics depth: a collider behind a mesh is drawn over it, dimmed or hidden${longOnNodes(backend)}`, async ({
    run,
    browserName,
  }) => {
    await keepDepthReadable(run, browserName)
    const seen = await run(async (rgb) => {
      const game = await createGame({ width: 640, height: 240 })
      game.box.rotation.set(0, 0, 0)
      const hud = await attachTo(game, { overlays: '-stats' })
      const bare = await game.frame()
      hud.physics({ colliders: () => [{ shape: { type: 'box', size: v(4, 0, 0) }, position: v(0, 0, -1) }] })
      const looks = {}
      for (const mode of ['dim', 'hide', 'top']) {
        await hud.run(`overlay physics on; physics depth ${mode}`)
        await game.ticks(2)
        const picture = await game.frame()
        looks[mode] = [280, 320].map((x) => {
          if (picture.at(x, 120) === rgb) return 'shown'
          return picture.at(x, 120) === bare.at(x, 120) ? 'hidden' : 'dim'
        })
      }
      return looks
    }, STATIC)
    expect(seen).toEqual({ top: ['shown', 'shown'], dim: ['shown', 'dim'], hide: ['shown', 'hidden'] })
  })
})

test('physics within and depth apply to a past frame, around where the selection was. solo says that it does not @long', async ({
  run,
}) => {
  const seen = await run(async (rgb) => {
    const game = await createGame({ width: 800, height: 300 })
    game.box.rotation.set(0, 0, 0)
    game.box.name = 'crate'
    const hud = await attachTo(game, { overlays: '-stats' })
    const shape = { type: 'box', size: v(0.2, 0.2, 0.2) }
    const colliders = [-1.5, 1.5].map((x) => ({ shape, position: v(x, 0, 0) }))
    hud.physics({ colliders: () => colliders })
    let ticks = 0
    hud.clock.onTick(() => game.box.position.setX(++ticks < 4 ? -1.5 : 1.5))
    game.loop(() => hud.clock.advance(1 / 60))
    const look = async (line) => {
      const { ok, text } = await hud.run(line)
      if (!ok) throw new Error(text)
      await game.ticks(2)
      const picture = await game.frame()
      const near = (middle) =>
        picture.where((x, y) => Math.hypot(x - middle, y - 150) < 20 && picture.at(x, y) === rgb).count > 0
      return [near(320), near(480)]
    }
    await hud.run('pause')
    ticks = 0
    return {
      all: await look(
        'edit; overlay tree off; overlay inspector off; overlay timeline off; overlay time off; step 6; overlay physics',
      ),
      now: await look('select crate; physics within 1'),
      past: await look('seek 1'),
      hidden: await look('physics within off; physics depth hide'),
      solo: await look('physics depth top; physics solo'),
      said: hud.read('physics').at(-1),
      soloNow: await look('seek'),
    }
  }, STATIC)
  expect(seen).toEqual({
    all: [true, true],
    now: [false, true],
    past: [true, false],
    hidden: [false, true],
    solo: [true, true],
    said: 'solo does not apply to past frames',
    soloNow: [false, true],
  })
})

test('under @react-three/rapier, a mesh, an instance and a lone collider are linked to their own bodies @long', async ({
  page,
}) => {
  await page.goto('/test/browser/react.html')
  const seen = await page.evaluate(async () => {
    show({ instanced: true, flags: '?step=2&overlays=-stats' })
    const hud = await mounted()
    await hud.ready
    const body = async (line) => {
      const { ok, text, data } = await hud.run(line)
      if (!ok) throw new Error(text)
      return data.behaviours.find(({ name }) => name === 'Physics body')?.props
    }
    const cards = [await body('describe crate'), await body('describe rocks'), await body('describe pad')]
    cards.push(await body('pick 0.39 0; describe'))
    await hud.run('overlay physics; physics solo')
    return { cards, rows: hud.read('physics') }
  })
  expect(seen.cards).toEqual([
    expect.objectContaining({ of: expect.stringContaining('parent'), mass: 1 }),
    { bodies: 3 },
    { of: expect.stringContaining('parent'), state: 'sensor', groups: '0xffff', mask: '0xffff', colliders: 1 },
    expect.objectContaining({ of: 'instance 2', angularVelocity: { x: 0, y: 0, z: expect.closeTo(2, 3) } }),
  ])
  expect(seen.cards.filter(({ matched }) => matched)).toEqual([])
  expect(seen.rows).toEqual(expect.arrayContaining(['awake 4', 'colliders left out 4']))
})

test("in the playground, the inspector shows the lantern's body, and solo leaves out the rest @long", async ({
  hud,
}) => {
  await hud.open('/samples/playground/?step=30&overlays=physics,inspector,-stats')
  await hud.run('select lantern; physics solo')
  await expect(hud).toHavePanelText('inspector', 'matched by position')
  // A ball of radius 0.32 and density 1.
  await expect(hud).toHavePanelText('inspector', 'mass 0.14')
  await expect(hud).toHavePanelText('physics', 'colliders left out 12')
})
