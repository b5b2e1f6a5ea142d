// A held frame is drawn again without the game. The judge is a twin of the game that has no overlay.
import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'
import { PIPELINES } from './pipelines.js'

test.beforeEach(({ run }) =>
  run(async () => {
    const { createHeldGame } = await loadHeldGames()
    const gameOnly = async (hud) => pictureOf(await createImageBitmap(await hud.capture({ only: 'game' })))
    const must = async (hud, line) => {
      const { ok, text } = await hud.run(line)
      if (!ok) throw new Error(text)
    }
    /** A game in a page-time pause. `game.frames` counts its loop's callbacks, each of which calls `move` first. */
    const pausedGame = async (name, { move, withOverlay } = {}) => {
      const game = await createHeldGame(name)
      const { attach, attachedTo } = withOverlay ? await loadAttach() : window
      const hud = attach(game.renderer, { pageTime: true, overlays: '-stats' })
      game.frames = 0
      game.loop(() => {
        game.frames++
        move?.(game)
      })
      await hud.ready
      await must(hud, 'pause')
      await must(hud, 'step 1')
      return { game, hud, overlay: attachedTo?.(game.renderer).overlay }
    }
    /** The picture of a game with no overlay after some frames. `edit` comes just before the last is drawn. */
    const twinPicture = async (name, frames, { move, edit, ...options } = {}) => {
      const twin = await createHeldGame(name, options)
      for (let i = 1; i <= frames; i++) {
        move?.(twin)
        if (i === frames) edit?.(twin)
        twin.renderHeld()
      }
      return pictureOf(twin.renderer.domElement)
    }
    /** Draws the held frame through a lens, and takes the lens off again. Returns whether it could. */
    const drawThrough = ({ frames: { held } }, lens) => {
      const undo = held.addLens(lens)
      const drawn = held.drawNow()
      undo()
      return drawn
    }
    Object.assign(window, {
      drawThrough,
      createHeldGame,
      gameOnly,
      must,
      pausedGame,
      twinPicture,
      hideSun: ({ disc }) => void (disc.visible = false),
      slide: ({ disc }) => void (disc.position.x = ((disc.position.x + 2.3) % 4) - 2),
      heldNotice: (hud) => hud.notices.find(({ id }) => id === 'wirehud.held')?.text ?? '',
    })
  }),
)

const QUICK = ['plain', 'addons composer']
/** Software GL takes seconds to compile each pipeline, so most of them wait for the long run. */
const tag = (name, quick = QUICK) => (quick.includes(name) ? '' : ' @long')
const REPLAYED = [
  ...Object.keys(PIPELINES),
  'split screen',
  'split screen on r160',
  'mirror',
  'facing mirrors',
  'cube camera',
  'cube camera on r160',
  'stencil mask',
  'outlines, with override materials',
  'jittered samples',
  'pmndrs depth of field',
  'a clear and a target before the first render call',
  'a game that moves after it draws',
  'a callback that turns its object',
]

function testReplay(name, quick) {
  test(`${name}: hide and show appear in a pause, and no game frame runs${tag(name, quick)}`, async ({ run }) => {
    const result = await run(async (name) => {
      const { game, hud } = await pausedGame(name)
      const { renderer, scene, camera, frames } = game
      const state = () =>
        JSON.stringify([
          game.frames,
          renderer.info.render,
          renderer.info.memory,
          [renderer.info.calls, renderer.info.compute, renderer.info.frame, renderer.toneMapping],
          [renderer.autoClear, renderer.getScissorTest(), renderer.getClearAlpha(), renderer.getRenderTarget()?.width],
          [renderer.getViewport(new THREE.Vector4()), renderer.getClearColor(new THREE.Color())],
          [camera, ...scene.children].map((each) => [each.visible, each.position, each.rotation, each.matrixWorld]),
        ])
      const [before, held] = [state(), await gameOnly(hud)]
      await must(hud, 'hide sun')
      const hidden = await gameOnly(hud)
      await must(hud, 'show sun')
      const [shown, after, notice] = [await gameOnly(hud), state(), heldNotice(hud)]
      await must(hud, 'step 1')
      const next = await gameOnly(hud)
      return {
        changed: hidden.diff(held).count > 0,
        differences: [
          hidden.diff(await twinPicture(name, frames, { edit: hideSun })).count,
          shown.diff(held).count,
          next.diff(await twinPicture(name, frames + 1)).count,
        ],
        states: [before, after],
        notice,
      }
    }, name)
    expect(result).toEqual({
      changed: true,
      differences: [0, 0, 0],
      states: [result.states[0], result.states[0]],
      notice: '',
    })
  })
}

for (const name of REPLAYED) testReplay(name)

/** The ways are spread over the graphics APIs and releases, to keep the long run short. */
const NODE_REPLAYED = {
  webgpu: [
    'a simulation',
    'ACES with MSAA',
    'inset viewport',
    'mirror',
    'cube camera',
    'a uniform that changes between calls',
    'motion blur',
  ],
  fallback: ['a simulation', 'straight to the canvas', 'split screen', 'a pass that moves after it draws'],
  'webgpu r180': ['a simulation', 'a clear and a target before the first render call'],
  'fallback r180': ['bloom', 'plain'],
}
onEach(NODE_BACKENDS, ({ backend, release }) => {
  for (const name of NODE_REPLAYED[release ? `${backend} ${release}` : backend]) testReplay(name, ['a simulation'])
})

test('set, revert, delete and a variable appear in a pause, and typing draws no scene', async ({ run, page }) => {
  const result = await run(async () => {
    const { game, hud } = await pausedGame('plain')
    const { frames } = game
    hud.variable({ name: 'wide', type: 'number', default: 1, onChange: (value) => void (game.disc.scale.x = value) })
    const counts = []
    for (const line of ['echo', 'set sun color blue', 'revert sun', 'wide 2', 'delete sun']) {
      await must(hud, line)
      const picture = await gameOnly(hud)
      counts.push([picture.find(0xffff00).count, picture.find(0x0000ff).count])
    }
    Object.assign(window, { hud, renders: 0 })
    game.scene.onBeforeRender = () => renders++
    return { counts, frames: game.frames - frames }
  })
  const [[area]] = result.counts
  expect(area).toBeGreaterThan(300)
  expect(result).toEqual({
    counts: [
      [area, 0],
      [0, area],
      [area, 0],
      [expect.closeTo(area * 2, -2), 0],
      [0, 0],
    ],
    frames: 0,
  })
  await page.keyboard.press('`')
  await run(async () => void (window.empty = await captured(hud)))
  await page.keyboard.type('echo typed')
  expect(await run(async () => [(await captured(hud)).diff(empty).count > 0, renders])).toEqual([true, 0])
})

for (const name of ['addons composer', 'a bake in the frame', 'cube camera on a standard material']) {
  test(`${name}: a game that drew once, and has no invalidate, shows an edit${tag(name)}`, async ({ run }) => {
    const result = await run(async (name) => {
      const game = await createHeldGame(name)
      const hud = attach(game.renderer)
      game.render()
      await hud.ready
      const { memory } = game.renderer.info
      const before = { ...memory }
      await must(hud, 'hide sun')
      const wrong = (await gameOnly(hud)).diff(await twinPicture(name, 1, { edit: hideSun })).count
      return [wrong, heldNotice(hud), memory.textures - before.textures, memory.geometries - before.geometries]
    }, name)
    expect(result).toEqual([0, '', 0, 0])
  })
}

function testEffect(name, expectedNotice = '') {
  test(`${name}: replays show an edit, and the effect goes on as if there had been none${tag(name, ['afterimage'])}`, async ({
    run,
  }) => {
    const result = await run(async (name) => {
      const { game, hud, overlay } = await pausedGame(name, { move: slide, withOverlay: true })
      const held = await gameOnly(hud)
      await must(hud, 'hide sun')
      const changed = (await gameOnly(hud)).diff(held).count > 0
      await must(hud, 'show sun')
      const shown = (await gameOnly(hud)).diff(held).count
      drawThrough(overlay, { camera: game.camera.clone().translateX(2) })
      const notice = heldNotice(hud)
      await must(hud, 'step 1')
      const next = (await gameOnly(hud)).diff(await twinPicture(name, game.frames, { move: slide })).count
      return { changed, shown, next, notice }
    }, name)
    expect(result).toEqual({ changed: true, shown: 0, next: 0, notice: expectedNotice })
  })
}

for (const name of ['afterimage', 'GPU computation', 'GPU computation, twice in a frame']) testEffect(name)
onEach(NODE_BACKENDS.slice(0, 1), () => {
  testEffect('the previous picture of a pass')
  testEffect('trails beside the scene', expect.stringContaining('some effects build on earlier frames'))
})

function testTrails(name) {
  test(`${name}: the frame is not drawn again, and a notice says so${tag(name, ['trails in a target'])}`, async ({
    run,
  }) => {
    const result = await run(async (name) => {
      const { game, hud, overlay } = await pausedGame(name, { move: slide, withOverlay: true })
      const held = await gameOnly(hud)
      await must(hud, 'hide sun')
      const [kept, notice] = [(await gameOnly(hud)).diff(held).count, heldNotice(hud)]
      const { available } = overlay.frames.held
      const listed = (await hud.run('draws')).ok
      await must(hud, 'show sun; step 2')
      const next = (await gameOnly(hud)).diff(await twinPicture(name, game.frames, { move: slide })).count
      return { kept, notice, available, listed, next }
    }, name)
    expect(result).toEqual({
      kept: 0,
      notice: expect.stringContaining('earlier frames'),
      available: false,
      listed: false,
      next: 0,
    })
  })
}

for (const name of ['trails on the canvas', 'trails in a target', 'an afterimage under setEffects']) testTrails(name)
onEach(NODE_BACKENDS.slice(0, 2), () => {
  for (const name of ['TRAA', 'trails in its own buffer']) testTrails(name)
})

test("a replay that differs from the game's picture says so, and takes none of the game's random numbers", async ({
  run,
}) => {
  const result = await run(async () => {
    const { game, hud } = await pausedGame('plain')
    // Raw GL between the renderer's calls cannot be recorded.
    const { gl, render } = game
    game.box.onBeforeRender = () => Math.random()
    game.render = () => {
      render()
      render()
      gl.clearBufferfv(gl.COLOR, 0, [1, 0, 0, 1])
    }
    await must(hud, 'step 1')
    let drawn = 0
    Math.random = () => ++drawn / 1e6
    await must(hud, 'hide sun')
    const [notice, taken] = [heldNotice(hud), drawn]
    game.render = render
    await must(hud, 'step 1')
    return [notice, taken, heldNotice(hud)]
  })
  expect(result).toEqual([expect.stringContaining('not exactly as the game drew it'), 0, ''])
})

test('one frame that cannot be repeated, as a first frame often is, does not mark the next', async ({ run }) => {
  const notices = await run(async () => {
    const { game, hud } = await pausedGame('plain')
    let spoiled = true
    const { gl, render } = game
    game.render = () => {
      render()
      render()
      if (spoiled) gl.clearBufferfv(gl.COLOR, 0, [1, 0, 0, 1])
    }
    await must(hud, 'step 1; hide sun')
    const first = heldNotice(hud)
    spoiled = false
    await must(hud, 'step 1; show sun')
    return [first, heldNotice(hud)]
  })
  expect(notices).toEqual([expect.stringContaining('not exactly as the game drew it'), ''])
})

test('a buffer that the game changes after a replay is uploaded in its next frame @long', async ({ run }) => {
  const count = await run(async () => {
    const { game, hud } = await pausedGame('plain')
    await must(hud, 'echo')
    game.disc.geometry.scale(0, 0, 0)
    const drawn = new Promise((resolve) => {
      game.scene.onAfterRender = () => resolve(pictureOf(game.renderer.domElement))
    })
    await must(hud, 'step 1')
    return (await drawn).find(0xffff00).count
  })
  expect(count).toBe(0)
})

test('a lens takes another camera, which shapes follow, or a hook on each draw @long', async ({ run }) => {
  const result = await run(async () => {
    const name = 'pmndrs composer'
    const { game, hud, overlay } = await pausedGame(name, { withOverlay: true })
    const { held } = overlay.frames
    const { history } = overlay.watched
    const { count } = history
    const own = await gameOnly(hud)
    const twin = async (edit) => (await gameOnly(hud)).diff(await twinPicture(name, 1, { edit })).count
    const [drawn, wrong, eyes] = [[], [], []]
    const through = async (lens, edit) => {
      const undo = held.addLens(lens)
      drawn.push(held.drawNow())
      wrong.push(await twin(edit))
      eyes.push(overlay.frames.views.main.eye.x)
      undo()
    }
    const hooking = (answer) => ({
      around(play) {
        const unhook = overlay.backend.onDraw(({ object }) => (object === game.disc ? answer : undefined))
        play()
        unhook()
      },
    })
    await through({ camera: game.camera.clone().translateX(1) }, ({ camera }) => camera.translateX(1))
    await through(hooking('skip'), hideSun)
    const blue = new THREE.MeshBasicMaterial({ color: 0x0000ff })
    await through(hooking(blue), ({ disc }) => disc.material.color.set(0x0000ff))
    drawn.push(held.drawNow())
    wrong.push((await gameOnly(hud)).diff(own).count)
    game.camera.translateX(-1)
    overlay.screen.redraw()
    wrong.push(await twin(({ camera }) => camera.translateX(-1)))
    return { drawn, wrong, eye: eyes[0], newFrames: history.count - count }
  })
  expect(result).toEqual({ drawn: [true, true, true, true], wrong: [0, 0, 0, 0, 0], eye: 1, newFrames: 0 })
})

for (const name of ['split screen', 'pmndrs depth of field']) {
  test(`${name}: a resize and a lost context in a pause bring the picture back${tag(name, ['split screen'])}`, async ({
    run,
  }) => {
    const result = await run(async (name) => {
      const { game, hud, overlay } = await pausedGame(name, { withOverlay: true })
      const { renderer, frames } = game
      const resize = (each) => (each.composer ?? each.renderer).setSize(192, 144)
      const unasked = () =>
        new Promise((resolve) => {
          game.scene.onAfterRender = resolve
        })
      resize(game)
      await unasked()
      const resized = await gameOnly(hud)
      const heard = (type) => new Promise((resolve) => renderer.domElement.addEventListener(type, resolve))
      const loser = game.gl.getExtension('WEBGL_lose_context')
      loser.loseContext()
      await heard('webglcontextlost')
      const whileLost = [overlay.frames.held.available, overlay.frames.held.drawNow()]
      const twin = await twinPicture(name, 1, { edit: resize })
      // The browser restores a context only in a later task than that of its event.
      await fetch(location.href)
      loser.restoreContext()
      await unasked()
      return [resized.diff(twin).count, whileLost, (await gameOnly(hud)).diff(twin).count, game.frames - frames]
    }, name)
    expect(result).toEqual([0, [false, false], 0, 0])
  })
}

test('a steady game is not recorded, before a pause or after it', async ({ run }) => {
  const result = await run(async () => {
    const game = await createHeldGame('plain', { width: 32, height: 24 })
    const { renderer } = game
    const own = [renderer.setRenderTarget, renderer.clear, renderer.renderBufferDirect]
    const isBare = () =>
      [renderer.setRenderTarget, renderer.clear, renderer.renderBufferDirect].every((method, i) => method === own[i])
    const hud = attach(renderer, { pageTime: true })
    game.loop()
    const untilBare = async () => {
      for (let frames = 0; frames < 1000; frames++) {
        if (isBare()) return true
        await nextFrame()
      }
      return false
    }
    const seen = [await untilBare()]
    await must(hud, 'pause')
    await must(hud, 'hide sun')
    seen.push((await gameOnly(hud)).find(0xffff00).count)
    await must(hud, 'resume')
    return [...seen, await untilBare()]
  })
  expect(result).toEqual([true, 0, true])
})

for (const kind of ['never clears', 'clears only its depth', 'clears now and then']) {
  test(`lines and panels stay out of the trails of a preserved canvas that ${kind} @long`, async ({ run }) => {
    const result = await run(async (kind) => {
      const name = 'trails on the canvas'
      const move = (each) => {
        slide(each)
        if (kind === 'clears only its depth') each.renderer.clearDepth()
        if (kind === 'clears now and then' && each.disc.position.x > 1.75) each.renderer.clear()
      }
      const game = await createHeldGame(name)
      const hud = attach(game.renderer)
      // Past the point at which a steady game's picture is no longer copied.
      await game.ticks(126, () => {
        move(game)
        draw.line(v(game.disc.position.x, -2), v(0, 2), { color: 0x00ff00 })
      })
      const painted = pictureOf(game.renderer.domElement)
      hud.dispose()
      const twin = await twinPicture(name, 126, { move })
      return [painted.diff(twin).count > 0, pictureOf(game.renderer.domElement).diff(twin).count]
    }, kind)
    expect(result).toEqual([true, 0])
  })
}

test('a loop of one plain render call is not recorded, and an edit shows once it has stopped', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame()
    const { clear } = game.renderer
    const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
    await game.ticks(10)
    const wrapped = game.renderer.clear !== clear
    await hud.run(`hide o${game.box.id}`)
    return [wrapped, (await captured(hud)).at(160, 120)]
  })
  expect(result).toEqual([false, 0x203040])
})

test('a lens shows each frame of a running game, and leaves its counts and its picture alone', async ({ run }) => {
  const result = await run(async () => {
    const game = await createGame({ pipeline: 'addons composer', width: 96, height: 72 })
    const { attach, attachedTo } = await loadAttach()
    const hud = attach(game.renderer, { overlays: '-stats' })
    const { overlay } = attachedTo(game.renderer)
    const { held } = overlay.frames
    await game.tick()
    const own = await game.frame()
    const { calls } = overlay.watched.history
    await held.load()
    const undo = held.addLens({
      around(play) {
        const unhook = overlay.backend.onDraw(({ object }) => (object === game.box ? 'skip' : undefined))
        play()
        unhook()
      },
    })
    const through = await game.frame()
    const counted = overlay.watched.history.calls - calls
    undo()
    const after = await game.frame()
    game.box.visible = false
    hud.dispose()
    return {
      counted,
      after: after.diff(own).count,
      through: through.diff(await game.frame()).count,
      differs: through.diff(own).count > 0,
    }
  })
  expect(result).toEqual({ counted: 0, after: 0, through: 0, differs: true })
})
