// The free camera shows the game through a lens. The judge is a twin of the game whose own camera is moved.
import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

test.use({ viewport: { width: 340, height: 260 } })

test.beforeEach(({ run }) =>
  run(async () => {
    const { createHeldGame } = await loadHeldGames()
    const must = async (line) => {
      const { ok, text, data } = await hud.run(line)
      if (!ok) throw new Error(text)
      return data ?? text
    }
    /** Starts a game's loop under an overlay. `game.frames` counts the loop's callbacks. */
    const start = async (name, { build, move, ...options } = {}) => {
      const game = await createHeldGame(name, options)
      await build?.(game)
      const hud = attach(game.renderer, { pageTime: true, overlays: '-stats' })
      Object.assign(window, { game, hud })
      game.frames = 0
      game.loop(() => {
        game.frames++
        move?.(game)
      })
      await hud.ready
      return game
    }
    const twinPicture = async (name, { build, edit, ...options } = {}) => {
      const twin = await createHeldGame(name, options)
      await build?.(twin)
      twin.renderHeld()
      edit?.(twin)
      twin.renderHeld()
      return pictureOf(twin.renderer.domElement)
    }
    const picture = async (only = 'game') => pictureOf(await createImageBitmap(await hud.capture({ only })))
    Object.assign(window, {
      createHeldGame,
      must,
      start,
      twinPicture,
      picture,
      ASIDE: 'freecam at 4 2 3 0 0 0',
      moveAside({ camera }) {
        camera.removeFromParent().position.set(4, 2, 3)
        camera.lookAt(0, 0, 0)
      },
      notices: () => hud.notices.map(({ text }) => text).filter((text) => !text.startsWith('paused')),
      sunAt: async () => (await must('describe sun')).screenRect,
    })
  }),
)

const FLYING = expect.stringMatching(/^free camera: WASD.*freecam off/)

function testFreeCamera(name) {
  test(`freecam at shows what a moved camera would, live and in a pause: ${name}`, async ({ run }) => {
    const result = await run(
      async (name) => {
        const { camera } = await start(name)
        const pose = () => JSON.stringify([camera.position, camera.matrixWorld, camera.projectionMatrix, camera.layers])
        const [own, before] = [await picture(), pose()]
        const twin = await twinPicture(name, { edit: moveAside })
        const wrong = []
        await must('freecam on')
        wrong.push((await picture()).diff(own).count)
        await must(ASIDE)
        const said = notices()
        wrong.push((await picture()).diff(twin).count)
        await must('freecam off; pause')
        wrong.push((await picture()).diff(own).count)
        const { frames } = game
        await must(ASIDE)
        wrong.push((await picture()).diff(twin).count)
        await must('freecam off')
        wrong.push((await picture()).diff(own).count)
        const rest = { moved: pose() !== before, frames: game.frames - frames, left: notices() }
        return { wrong, differs: twin.diff(own).count > 0, said, ...rest }
      },
      name.replace(' @long', ''),
    )
    expect(result).toEqual({ wrong: [0, 0, 0, 0, 0], differs: true, said: [FLYING], moved: false, frames: 0, left: [] })
  })
}

for (const name of [
  'plain',
  ...[
    'pmndrs composer',
    'addons composer',
    'setEffects',
    'a render pass under setEffects',
    'three r160',
    'reversed depth',
    'log depth',
    'inset viewport',
    'mirror',
    'cube camera',
  ].map((each) => `${each} @long`),
])
  testFreeCamera(name)
onEach(NODE_BACKENDS, ({ backend, release }) => {
  testFreeCamera('bloom @long')
  if (!release) testFreeCamera(backend === 'webgpu' ? 'reversed depth @long' : 'mirror @long')
})

test('a camera in a rig, its child, a LOD and a billboard: the game sees nothing of the free camera @long', async ({
  run,
}) => {
  const result = await run(async () => {
    const plane = (color) => new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ color }))
    const build = (game) => {
      const { scene, camera, disc } = game
      scene.add(new THREE.Group().translateZ(2).add(camera.translateZ(-2)))
      game.lod = new THREE.LOD().addLevel(plane(0xff0000), 0).addLevel(plane(0x00ff00), 5.5, 0.2).translateX(1.5)
      scene.add(game.lod)
      disc.onBeforeRender = (renderer, _, through) => {
        through.getWorldQuaternion(disc.quaternion)
        disc.updateMatrixWorld()
      }
    }
    const seen = new Set()
    const move = ({ lod, disc, camera, scene }) =>
      seen.add(
        JSON.stringify([
          [lod.getCurrentLevel(), lod.autoUpdate, lod.children.map(({ visible }) => visible)],
          [disc.quaternion, disc.rotation, disc.matrixWorld, camera.matrixWorld, scene.children.length],
        ]),
      )
    const twin = await twinPicture('plain', { build, edit: moveAside })
    await start('plain', { build, move })
    await must('wait 2')
    const own = await picture()
    let drawn = 0
    seen.clear()
    Math.random = () => ++drawn / 1e6
    await must('freecam on')
    const wrong = [(await picture()).diff(own).count]
    await must(`${ASIDE}; wait 2`)
    const aside = await picture()
    wrong.push(aside.diff(twin).count)
    await must('freecam off; wait 2')
    return { wrong, levels: [own.find(0x00ff00).count > 0, aside.find(0xff0000).count > 0], states: seen.size, drawn }
  })
  expect(result).toEqual({ wrong: [0, 0], levels: [true, true], states: 1, drawn: 0 })
})

test('shapes, depth-tested pens, picks and rects go through the free camera, also after a resize @long', async ({
  run,
}) => {
  const result = await run(async () => {
    const { renderer, camera, disc } = await start('plain', {
      move() {
        draw.point(game.disc.position, 0xff00ff)
        // From the game's camera, this one is in front of the box. From behind, the box hides it.
        draw.pen({ depth: 'hide' }).point(v(0, 0, 1.5), 0x00ffff)
      },
    })
    await must('wait 3')
    const hidden = [(await picture('world')).find(0x00ffff).count === 0]
    await must('freecam at 0 0 -5 0 0 0')
    renderer.setSize(200, 96)
    camera.aspect = 200 / 96
    camera.updateProjectionMatrix()
    await must('wait 3')
    const [sun, world, rect] = [(await picture()).find(0xffff00), await picture('world'), await sunAt()]
    hidden.push(world.find(0x00ffff).count === 0)
    const [x, y] = [(sun.left + sun.right + 1) / 2, (sun.top + sun.bottom + 1) / 2]
    const { id, point } = await must(`pick ${x / 100 - 1} ${1 - y / 48}`)
    const dot = world.find(0xff00ff)
    const off = [rect.x - sun.left, rect.y - sun.top, rect.width - rect.height, (dot.left + dot.right + 1) / 2 - x]
    const missed = disc.position.distanceTo(point)
    return { hidden, right: x > 100, off: Math.max(...off.map(Math.abs)), picked: id === `o${disc.id}`, missed }
  })
  expect(result).toMatchObject({ hidden: [false, true], right: true, picked: true })
  expect(result.off).toBeLessThanOrEqual(1)
  expect(result.missed).toBeLessThan(0.1)
})

function testFocus(orthographic) {
  test(`focus frames a row and follows it, until unfocus${orthographic ? ': orthographic @long' : ''}`, async ({
    run,
  }) => {
    const result = await run(async (orthographic) => {
      const { disc, camera } = await start('plain', { orthographic })
      const own = await picture()
      const centre = async () => {
        const { left, right, top, bottom } = (await picture()).find(0xffff00)
        return [(left + right + 1) / 2, (top + bottom + 1) / 2, bottom - top > 35]
      }
      await must('focus sun')
      const [centres, said] = [[await centre()], notices()]
      disc.position.x += 30
      centres.push(await centre())
      disc.position.x -= 30
      await must('unfocus')
      const back = (await picture()).diff(own).count
      await must('focus sun; delete sun; wait 2')
      return { centres, said, back, camera: [...camera.position, camera.zoom], left: notices() }
    }, orthographic)
    const middle = [64, 48, true]
    const said = ['looking at sun. unfocus ends it']
    expect(result).toEqual({ centres: [middle, middle], said, back: 0, camera: [0, 0, 6, 1], left: [] })
  })
}

for (const orthographic of [false, true]) testFocus(orthographic)
onEach(NODE_BACKENDS.slice(0, 1), () => testFocus(true))

for (const paused of [false, true]) {
  test(`keys, a drag and the wheel fly it, and the game gets none of them${paused ? ', in a pause' : ' @long'}`, async ({
    run,
    page,
  }) => {
    await run(async (paused) => {
      const { OrbitControls } = await loadOrbitControls()
      const { camera, renderer } = await start('plain', { width: 320, height: 240 })
      window.controls = new OrbitControls(camera, renderer.domElement)
      window.heard = []
      for (const type of 'keydown keyup keypress pointerdown pointerup pointermove mousedown mouseup mousemove click wheel'.split(
        ' ',
      ))
        addEventListener(type, ({ code }) => heard.push(code ? `${type} ${code}` : type))
      await must(paused ? 'pause; bind f freecam' : 'bind f freecam')
      await must('freecam speed 1')
    }, paused)
    const sun = (key) => expect.poll(async () => (await run(() => sunAt()))[key])
    const first = await run(() => sunAt())
    await page.keyboard.down('ArrowUp')
    await page.keyboard.press('f')
    await expect.poll(() => run(() => notices())).toEqual([FLYING])
    expect(await run(() => heard.splice(0))).toEqual(['keydown ArrowUp', 'keyup ArrowUp'])
    await page.keyboard.up('ArrowUp')

    await page.keyboard.down('KeyA')
    await sun('x').toBeGreaterThan(first.x + 10)
    await page.keyboard.up('KeyA')
    const flown = await run(() => sunAt())
    await page.mouse.move(200, 200)
    await page.mouse.down()
    await page.mouse.move(200, 160, { steps: 2 })
    await page.mouse.up()
    await sun('y').toBeGreaterThan(flown.y + 30)
    await page.mouse.wheel(0, -600)
    await sun('width').toBeGreaterThan(flown.width + 5)
    // The canvas follows by itself, and a pause does not take the flight for the game's own motion.
    const rect = await run(() => sunAt())
    const shown = await run(async () => (await picture()).find(0xffff00).left)
    expect(Math.abs(shown - rect.x)).toBeLessThanOrEqual(1)

    await run(() => must('edit on; overlay time off; overlay tree off; overlay inspector off'))
    await run(() => hud.capture())
    await page.mouse.click(rect.x + rect.width / 2, rect.y + rect.height / 2)
    await expect.poll(() => run(async () => (await hud.run('describe')).data?.name)).toBe('sun')
    expect(await run(() => notices())).toEqual([FLYING])
    await page.keyboard.press('Escape')
    expect(await run(() => sunAt())).toEqual(first)
    expect(await run(() => [heard.splice(0), ...game.camera.position.clone().round()])).toEqual([[], 0, 0, 6])
    await page.keyboard.press('KeyW')
    expect(await run(() => heard)).toEqual(['keydown KeyW', 'keypress KeyW', 'keyup KeyW'])
  })
}

function testCulling(name) {
  test(`culling freeze draws only what the game's camera had in view: ${name}`, async ({ run }) => {
    const result = await run(
      async (name) => {
        /** A row of 21 tiles, of which the game's camera sees the middle 5. */
        const build = (game) => {
          const { Mesh, PlaneGeometry, MeshBasicMaterial } = game.three
          const [geometry, material] = [new PlaneGeometry(), new MeshBasicMaterial({ color: 0xff0000 })]
          game.tiles = Array.from({ length: 21 }, (_, i) => new Mesh(geometry, material).translateX((i - 10) * 2))
          game.scene.add(...game.tiles)
        }
        const far = ({ camera }) => camera.position.set(0, 0, 40)
        const cull = (twin) => {
          far(twin)
          for (const tile of twin.tiles) tile.visible = Math.abs(tile.position.x) <= 4
        }
        const [whole, culled] = [
          await twinPicture(name, { build, edit: far }),
          await twinPicture(name, { build, edit: cull }),
        ]
        const { gl, camera, tiles } = await start(name, { build })
        const counts = gl ? countCalls(gl, /^drawElements$/) : { total: 0 }
        if (!gl) {
          const drawIndexed = Reflect.get(GPURenderPassEncoder.prototype, 'drawIndexed')
          GPURenderPassEncoder.prototype.drawIndexed = function (...args) {
            counts.total++
            drawIndexed.apply(this, args)
          }
        }
        const callsInStep = async () => {
          await must('step 1')
          await picture()
          const before = counts.total
          await must('echo')
          await picture()
          return counts.total - before
        }
        const pickFar = async () => (await must('pick 0.4 0'))?.id === `o${tiles[15].id}`
        await must('freecam at 0 0 40 0 0 0; pause')
        const wrong = [(await picture()).diff(whole).count]
        const [all, picks] = [await callsInStep(), [await pickFar()]]
        await must('culling freeze')
        wrong.push((await picture()).diff(culled).count)
        const saved = all - (await callsInStep())
        picks.push(await pickFar())
        camera.position.x = 12
        await must('resume; wait 2')
        wrong.push((await picture()).diff(culled).count)
        const said = notices()
        await must('culling follow')
        wrong.push((await picture()).diff(whole).count)
        return { wrong, saved, picks, said }
      },
      name.replace(' @long', ''),
    )
    const said = [FLYING, expect.stringContaining('culling follow')]
    expect(result).toEqual({ wrong: [0, 0, 0, 0], saved: 16, picks: [true, false], said })
  })
}

for (const name of ['plain', 'three r160 @long', 'reversed depth @long', 'addons composer @long']) testCulling(name)
onEach(NODE_BACKENDS.slice(0, 2), ({ backend }) =>
  testCulling(backend === 'webgpu' ? 'bloom @long' : 'reversed depth @long'),
)

test('frozen culling keeps levels of detail, the instances of a batch and the background @long', async ({ run }) => {
  const result = await run(async () => {
    const basic = (color) => new THREE.MeshBasicMaterial({ color })
    const plane = new THREE.PlaneGeometry(1.5, 1.5)
    const build = ({ scene }) => {
      const batch = new THREE.BatchedMesh(2, 4, 6, basic(0x0000ff))
      const shape = batch.addGeometry(plane)
      for (const x of [2, 14]) batch.setMatrixAt(batch.addInstance(shape), new THREE.Matrix4().setPosition(x, 0, 0))
      const levels = [0xff0000, 0x00ff00].map((color) => new THREE.Mesh(plane, basic(color)))
      scene.add(batch, new THREE.LOD().addLevel(levels[0], 0).addLevel(levels[1], 20).translateX(-2))
      scene.background = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255]))
      scene.background.needsUpdate = true
    }
    await start('plain', { build })
    const look = async (line) => {
      await must(line)
      const shown = await picture()
      return [shown.find(0xff0000).count > 0, shown.find(0x0000ff).right > 90, shown.at(0, 0)]
    }
    return [await look('freecam at 0 0 30 0 0 0'), await look('culling freeze'), await look('culling follow')]
  })
  expect(result).toEqual([
    [false, true, 0xffffff],
    [true, false, 0xffffff],
    [false, true, 0xffffff],
  ])
})

for (const [name, draws] of [
  ['plain', 2],
  ['stencil mask @long', 2],
  ['afterimage @long', 3],
  ['addons composer @long', 2],
  ['pmndrs composer @long', 2],
  ['setEffects @long', 2],
  ['mirror @long', 3],
]) {
  test(`a live frame is drawn ${draws} times, and the game's next is its own: ${name}`, async ({ run }) => {
    const result = await run(
      async (name) => {
        const [game, twin] = [await createHeldGame(name), await createHeldGame(name)]
        window.hud = await attachLoaded(game.renderer, { overlays: '-stats' })
        let [renders, wrong] = [0, 0]
        game.scene.onAfterRender = (_, __, camera) => void (renders += Number(camera.position.z > 0))
        const tick = async () => {
          await nextFrame()
          renders = 0
          for (const each of [twin, game]) {
            each.disc.position.x += 0.1
            each.render()
          }
          // The overlay has not drawn over it yet.
          wrong += pictureOf(game.renderer.domElement).diff(pictureOf(twin.renderer.domElement)).count
          await Promise.resolve()
        }
        await tick()
        let reply
        void hud.run(ASIDE).then((answer) => (reply = answer))
        while (!reply) await tick()
        for (let i = 0; i < 4; i++) await tick()
        return { ok: reply.ok, renders, wrong }
      },
      name.replace(' @long', ''),
    )
    expect(result).toEqual({ ok: true, renders: draws, wrong: 0 })
  })
}

test('a live lens keeps the colour that the game clears with, without waiting for GL to tell it @long', async ({
  run,
}) => {
  const result = await run(async () => {
    const name = 'a clear and a target before the first render call'
    const build = (game) => {
      const { render, renderer } = game
      game.render = () => {
        renderer.clear()
        game.cleared = pictureOf(renderer.domElement).at(0, 0)
        render()
        renderer.setClearColor(0x123456, 1)
      }
    }
    const { gl } = await start(name, { build })
    await must(`${ASIDE}; wait 2`)
    const [asked, getParameter] = [[], gl.getParameter.bind(gl)]
    gl.getParameter = (key) => (asked.push(key), getParameter(key))
    await must('wait 3')
    return [asked.includes(gl.COLOR_CLEAR_VALUE), game.cleared]
  })
  expect(result).toEqual([false, 0x123456])
})

onEach(NODE_BACKENDS.slice(0, 3), ({ backend, release }) => {
  for (const name of backend === 'webgpu' && !release ? ['TRAA', 'an afterImage node'] : ['TRAA']) {
    test(`${name}: the free camera leaves the effect out, says so, and does not disturb it @long`, async ({ run }) => {
      const result = await run(async (name) => {
        const move = ({ disc }) => void (disc.position.x = ((disc.position.x + 2.3) % 4) - 2)
        const { disc } = await start(name, { move })
        await must(`${ASIDE}; wait 2; freecam off; pause`)
        const own = await picture()
        await must(ASIDE)
        const [aside, said] = [await picture(), notices()]
        const edit = (twin) => {
          moveAside(twin)
          twin.disc.position.copy(disc.position)
        }
        const [sun, expected] = [aside, await twinPicture('plain', { edit })].map((each) => each.find(0xffff00))
        // TRAA shifts the picture by up to half a pixel.
        const offset = Math.max(
          ...['left', 'top', 'right', 'bottom'].map((side) => Math.abs(sun[side] - expected[side])),
        )
        await must('freecam off')
        const back = (await picture()).diff(own).count
        await must(`${ASIDE}; step 2; freecam off`)
        const twin = await createHeldGame(name)
        for (let i = 0; i < game.frames; i++) {
          move(twin)
          twin.renderHeld()
        }
        const last = pictureOf(twin.renderer.domElement)
        return { near: offset <= 1, said, back, next: (await picture()).diff(last).count }
      }, name)
      const said = expect.arrayContaining([FLYING, expect.stringContaining('are left out')])
      expect(result).toEqual({ near: true, said, back: 0, next: 0 })
    })
  }
})

test('a game with trails refuses, goes on drawing, and keeps its trails @long', async ({ run }) => {
  const result = await run(async () => {
    const name = 'trails on the canvas'
    const move = ({ disc }) => void (disc.position.x = ((disc.position.x + 2.3) % 4) - 2)
    await start(name, { move })
    const replies = []
    for (const line of [ASIDE, 'focus sun', 'culling freeze']) replies.push(await hud.run(line))
    await must('wait 2; pause')
    const twin = await createHeldGame(name)
    for (let i = 0; i < game.frames; i++) {
      move(twin)
      twin.render()
    }
    const wrong = (await picture()).diff(pictureOf(twin.renderer.domElement)).count
    return { replies, wrong, said: notices().filter((text) => /camera|culling|looking/.test(text)) }
  })
  const refusal = expect.objectContaining({ ok: false, text: expect.stringContaining('as trails do') })
  expect(result).toEqual({ replies: [refusal, refusal, refusal], wrong: 0, said: [] })
})

test('a game that drew once, on a preserved canvas, is flown without a frame of its own @long', async ({
  run,
  page,
}) => {
  const wrong = await run(async () => {
    const game = await createHeldGame('plain', { renderer: { preserveDrawingBuffer: true } })
    Object.assign(window, { game, hud: attach(game.renderer, { overlays: '-stats' }) })
    game.render()
    await hud.ready
    await must(ASIDE)
    window.shown = pictureOf(game.renderer.domElement)
    return (await picture()).diff(await twinPicture('plain', { edit: moveAside })).count
  })
  expect(wrong).toBe(0)
  await page.keyboard.down('KeyE')
  await expect.poll(() => run(() => pictureOf(game.renderer.domElement).diff(shown).count)).toBeGreaterThan(100)
  await page.keyboard.up('KeyE')
  const after = await run(async () => {
    hud.dispose()
    game.render()
    const own = pictureOf(game.renderer.domElement)
    return own.diff(await twinPicture('plain')).count
  })
  expect(after).toBe(0)
})

test('a camera that was given to attach, and that draws nothing, is refused @long', async ({ run }) => {
  const reply = await run(async () => {
    const game = await createGame()
    const hud = attach(game.renderer, { camera: game.camera.clone() })
    game.loop()
    await hud.ready
    return hud.run('freecam')
  })
  expect(reply).toMatchObject({ ok: false, text: expect.stringContaining("nothing through the main view's camera") })
})

test('a lens that throws leaves the game its picture, and a lost context leaves the camera free @long', async ({
  run,
}) => {
  const result = await run(async () => {
    const { box, camera, renderer, gl } = await start('addons composer')
    const own = await picture()
    box.onBeforeRender = (_, __, through) => {
      if (through !== camera) throw new Error('not my camera')
    }
    const { text } = await hud.run(ASIDE)
    const wrong = [(await picture()).diff(own).count]
    delete box.onBeforeRender
    await must(ASIDE)
    const aside = await picture()
    const heard = (type) => new Promise((resolve) => renderer.domElement.addEventListener(type, resolve))
    const loser = gl.getExtension('WEBGL_lose_context')
    loser.loseContext()
    await heard('webglcontextlost')
    await fetch(location.href)
    loser.restoreContext()
    await heard('webglcontextrestored')
    await must('wait 2')
    return { text, wrong: [...wrong, (await picture()).diff(aside).count] }
  })
  expect(result).toEqual({ text: expect.stringContaining('not my camera'), wrong: [0, 0] })
})

test('bad arguments are refused, and leave the camera off', async ({ run }) => {
  const result = await run(async () => {
    await start('plain')
    const texts = []
    for (const line of ['freecam at 1 1 1 1 1 1', 'freecam at 1 2', 'freecam speed 0', 'culling freez', 'focus snu']) {
      const { ok, text } = await hud.run(line)
      texts.push(ok || text)
    }
    return [...texts, notices()]
  })
  expect(result).toEqual([
    ...[/different points/, /eye/, /speed/, /freeze/, /sun/].map((text) => expect.stringMatching(text)),
    [],
  ])
})
