// WIREHUD_SOAK=20000 makes the long soak longer, and WIREHUD_SEED takes another way through it.
import { chromiumSession, expect, test } from './fixture.js'

const SEED = Number(process.env.WIREHUD_SEED ?? 1)
const SOAKS = [
  { actions: 120, seed: SEED, tag: '' },
  // These ways pick an object before a detach, and redraw a canvas of no size.
  ...[5, 6, 16].map((seed) => ({ actions: 120, seed, tag: `, with seed ${seed} @long` })),
  { actions: Number(process.env.WIREHUD_SOAK ?? 1200), seed: SEED, tag: ' @long' },
]

/** Runs in the page. */
async function setUp(seed) {
  const [rapier, { attachDevtools, Body, createHeadlessGame, Transform }] = await Promise.all([
    loadRapier(),
    loadEngine(),
  ])
  const game = await createGame({ width: 400, height: 300 })
  const { renderer, gl, scene, box } = game
  const canvas = renderer.domElement
  const bare = await game.frame()
  const random = (count) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return (seed >>> 8) % count
  }
  const pick = (list) => list[random(list.length)]

  const alive = new Set()
  for (const kind of ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Query']) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)]
    gl[`create${kind}`] = () => {
      const made = create()
      if (made) alive.add(made)
      return made
    }
    gl[`delete${kind}`] = (object) => {
      alive.delete(object)
      remove(object)
    }
  }
  const loser = gl.getExtension('WEBGL_lose_context')
  const world = new rapier.World({ x: 0, y: -9.8, z: 0 })
  const spare = box.clone()
  let [hud, engine, verbs, overlays] = []
  const mount = async () => {
    hud?.dispose()
    hud = attach(renderer, { storage: false })
    hud.physics(world)
    hud.clock.onTick(() => {
      world.step()
      draw.sphere(v(), 1)
    })
    hud.panel('broken', () => JSON.parse('{'))
    hud.verb({ name: 'explode', run: () => (random(2) ? Promise.reject(new Error('late')) : JSON.parse('{')) })
    const data = async (line) => (await Promise.all([hud.run(line), game.ticks(2)]))[0].data
    overlays = (await data('overlays')).map(({ name }) => name)
    // These would wait for long, or change the game itself, which is then not the overlay's doing.
    verbs = (await data('help'))
      .map(({ name }) => name)
      .filter((name) => !/^(wait|set|delete|click|preset apply|until|screenshot|trace|capture|speed)/.test(name))
  }
  const word = () =>
    pick([pick(overlays), pick(['on', 'off', '1', '3', '-1', '0.5', 'NaN', '"', 'tick > 9', 'Mesh', 'scene', 'é😀'])])
  const key = (code, name) => {
    for (const type of ['keydown', 'keyup'])
      document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, key: name, bubbles: true }))
  }
  const point = (type, button = 0) =>
    canvas.dispatchEvent(
      new PointerEvent(type, {
        clientX: random(400),
        clientY: random(300),
        button,
        buttons: Number(type !== 'pointerup'),
        bubbles: true,
      }),
    )
  const once = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve, { once: true }))

  const OFTEN = [
    () => void hud.run(`${pick(verbs)} ${Array.from({ length: random(3) }, word).join(' ')}`),
    () => void hud.run(`overlay ${pick(overlays)} toggle`),
    () => void hud.run(pick(['edit', 'step 2', 'resume', 'pick 0 0', 'back 3', 'select 1', 'explode', 'overlays on'])),
    () =>
      key(
        ...pick([
          ['Backquote', '`'],
          ['Enter', 'Enter'],
          ['Tab', 'Tab'],
          ['Escape', 'Escape'],
          ['ArrowUp', 'ArrowUp'],
          ['Period', '.'],
        ]),
      ),
    () => ['pointerdown', 'pointermove', 'pointerup'].map((type) => point(type, 2 * random(2))),
    () => {
      const body = world.bodies.getAll()[random(8)]
      if (body) world.removeRigidBody(body)
      else world.createCollider(rapier.ColliderDesc.ball(0.5), world.createRigidBody(rapier.RigidBodyDesc.dynamic()))
      if (random(2)) scene.add(spare)
      else spare.removeFromParent()
      engine?.world.queryFirst(Body)?.destroy()
      engine?.world.spawn(Transform, Body)
    },
  ]
  const SELDOM = [
    mount,
    () =>
      renderer.setSize(
        ...pick([
          [0, 0],
          [1, 300],
          [400, 2],
          [200, 100],
          [400, 300],
        ]),
      ),
    () => renderer.setPixelRatio(pick([0.5, 1, 1.5])),
    async () => {
      engine?.dispose()
      engine = engine ? null : await createHeadlessGame()
      if (engine) attachDevtools(engine)
    },
    async () => {
      await Promise.all([once('webglcontextlost'), loser.loseContext()])
      await game.ticks(1, () => void hud.run('overlay gpu'))
      alive.clear()
      await Promise.all([once('webglcontextrestored'), loser.restoreContext()])
    },
  ]

  window.soak = async (count) => {
    await mount()
    for (let i = 0; i < count; i++) {
      await pick(random(12) === 0 ? SELDOM : OFTEN)()
      await game.tick(() => {
        hud.clock.advance(1 / 60)
        draw.box(v(), 1, 0xff0000)
      })
    }
    // A last loss has three make all of its own objects anew, so that any more are the overlay's.
    await SELDOM.at(-1)()
    await game.ticks(3)
    for (const part of [engine, hud]) part?.dispose()
    engine = null
    spare.removeFromParent()
    renderer.setPixelRatio(1)
    renderer.setSize(400, 300)
    await game.ticks(2)
    return { changedPixels: (await game.frame()).diff(bare).count, objects: alive.size }
  }
}

for (const { actions, seed, tag } of SOAKS) {
  test(`${actions} random actions: nothing reaches the game, nothing grows, and the pixels come back${tag}`, async ({
    run,
    page,
    problems,
    browserName,
  }) => {
    test.setTimeout(300_000 + 500 * actions)
    const session = browserName === 'chromium' && (await chromiumSession(page))
    const round = async (count) => {
      const result = await run((given) => soak(given), count)
      // Only Chromium tells its heap and its listeners.
      if (!session) return { ...result, heap: 0 }
      await session.send('HeapProfiler.collectGarbage')
      const [{ usedSize }, { jsEventListeners }] = [
        await session.send('Runtime.getHeapUsage'),
        await session.send('Memory.getDOMCounters'),
      ]
      return { ...result, listeners: jsEventListeners, heap: usedSize }
    }
    await run(setUp, seed)
    const first = await round(actions / 2)
    const last = await round(actions / 2)
    expect({ ...last, heap: last.heap < first.heap + 3e6 }).toEqual({ ...first, changedPixels: 0, heap: true })
    // three itself draws into a canvas of no size, and frees objects of a lost context, which the browser warns of.
    problems.splice(0, Infinity, ...problems.filter((text) => !/zero size|does not belong to this context/.test(text)))
  })
}
