// View modes with what only a WebGPURenderer has. The tests that all backends share are in view-modes.spec.js.
import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

test.beforeEach(({ page, problems }) => {
  page.on(
    'console',
    (message) => /THREE\.(TSL|WebGP|WebGLBackend|Node|Attr)/.test(message.text()) && problems.push(message.text()),
  )
})

onEach(NODE_BACKENDS, () => {
  test('each mode covers the pixels that the game covers, changes no material, and lit frees all @long', async ({
    run,
  }) => {
    const { drawn, before, after, ...result } = await run(async () => {
      const { start, addNodeKinds, BACKGROUND, near } = await loadViewModeGames()
      const game = await createGame({ width: 160, height: 120, orthographic: true, renderer: { stencil: true } })
      const kinds = addNodeKinds(game)
      const writes = []
      const set = (target, key, value) => writes.push(key) && Reflect.set(target, key, value)
      kinds.morphed.material = new Proxy(kinds.morphed.material, { set })
      const { shot, hud } = await start(game, { pageTime: true })
      const lit = await shot('wait 2; pause')
      const { memory } = game.renderer.info
      const state = () => [
        memory.textures,
        memory.geometries,
        memory.programs,
        ...[game.renderer, game.renderer.backend].flatMap(Object.keys),
      ]
      const before = state()
      const isDrawn = (x, y) => lit.at(x, y) !== 0
      let randoms = 0
      Math.random = () => ++randoms / 1e6
      writes.length = 0
      const unlit = await shot('viewmode unlit')
      const wrong = { unlit: lit.where((x, y) => !near(unlit.at(x, y), lit.at(x, y) || BACKGROUND)).count }
      for (const mode of ['normals', 'uv', 'draws']) {
        const picture = await shot(`viewmode ${mode}`)
        wrong[mode] = lit.where((x, y) => isDrawn(x, y) === (picture.at(x, y) === BACKGROUND)).count
      }
      const overdraw = await shot('viewmode overdraw')
      wrong.overdraw = lit.where((x, y) => isDrawn(x, y) && overdraw.at(x, y) === 0).count
      wrong.lit = (await shot('viewmode lit')).diff(lit).count
      const notices = hud.notices.filter(({ text }) => !text.startsWith('paused'))
      const missing = Object.keys(kinds).filter((_, i) => lit.find(0x4080c0 + i * 0x080000).count < 20)
      return { wrong, drawn: lit.where(isDrawn).count, missing, notices, writes, randoms, before, after: state() }
    })
    expect(result).toEqual({
      wrong: { unlit: 0, normals: 0, uv: 0, draws: 0, overdraw: 0, lit: 0 },
      missing: [],
      notices: [],
      writes: [],
      randoms: 0,
    })
    expect(after).toEqual(before)
    expect(drawn).toBeGreaterThan(1500)
  })

  test('normals, uv and unlit follow maps and nodes, behind MRT, and an odd material is named @long', async ({
    run,
  }) => {
    const { text, ...result } = await run(async () => {
      const { start, addPlane, colorAt, near } = await loadViewModeGames()
      const game = await createGame({ pipeline: 'bloom', width: 160, height: 120, orthographic: true })
      const { three, scene, camera } = game
      const { mrt, output, outputStruct, normalView, transformNormalToView, vec3, vec4, color } = three.TSL
      game.scenePass.setMRT(mrt({ output, normal: normalView }))
      game.scenePass.getTexture('normal')
      scene.clear().add(new three.AmbientLight(0xff0000))
      const normalMap = Object.assign(new three.DataTexture(new Uint8Array([218, 128, 218, 255]), 1, 1), {
        needsUpdate: true,
      })
      const materials = [
        new three.MeshLambertMaterial({ color: 0x4080c0, normalMap }),
        new three.MeshStandardNodeMaterial({
          colorNode: color(0x4080c0),
          normalNode: transformNormalToView(vec3(1, 0, 1)),
        }),
        new three.MeshPhongMaterial({ color: 0, emissive: 0x4080c0, side: three.DoubleSide }),
        new three.MeshBasicMaterial({ color: 0x4080c0 }),
      ]
      const planes = materials.map((material, i) => addPlane(game, material, i * 1.5 - 3))
      planes[2].rotation.y = Math.PI * 1.25
      planes[3].rotation.y = Math.PI / 4
      planes[3].geometry.deleteAttribute('normal')
      // Under MRT three reads every mesh's normals.
      materials[3].flatShading = true
      const fragmentNode = outputStruct(vec4(1), vec4(1))
      addPlane(game, new three.MeshBasicNodeMaterial({ name: 'odd', fragmentNode }), 3)
      camera.position.set(2, 1, 6)
      camera.lookAt(0, 0, 0)
      const { shot, hud } = await start(game)
      const check = (picture, wanted, dx = 0, dy = 0) =>
        planes.map(({ position }) => near(colorAt(picture, game, position.x + dx, dy), wanted, 2))
      const { x, y } = planes[0].position.clone().project(camera)
      return {
        unlit: check(await shot('viewmode unlit'), 0x4080c0),
        pixel: (await hud.run(`pixel ${x.toFixed(3)} ${y.toFixed(3)}`)).data.draws[0].color,
        normals: check(await shot('viewmode normals'), 0xda80da),
        // The fifth square across and the seventh up, on the planes that are not turned.
        uv: check(await shot('viewmode uv'), 0xa8d880, 0.06, 0.31).slice(0, 2),
        text: (await hud.run('viewmode')).text,
      }
    })
    expect(result).toEqual({
      pixel: '#4080c0',
      unlit: Array(4).fill(true),
      normals: Array(4).fill(true),
      uv: [true, true],
    })
    expect(text).toContain('this mode cannot draw 1 material, such as odd')
  })
})

onEach(NODE_BACKENDS.slice(0, 2), () => {
  test('a mode and a solo show in a split screen, an ArrayCamera and a minimap, and beside a mirror @long', async ({
    run,
  }) => {
    const wrong = await run(async () => {
      const { start, NODE_VIEWS, near } = await loadViewModeGames()
      const wrong = {}
      for (const [name, setUp] of Object.entries(NODE_VIEWS)) {
        const game = await createGame({ width: 80, height: 60, pixelRatio: 2 })
        const { three, scene, renderer } = game
        const marker = new three.Mesh(new three.PlaneGeometry(2, 2), new three.MeshBasicMaterial({ color: 0xff0000 }))
        const other = new three.Mesh(marker.geometry, new three.MeshBasicMaterial({ color: 0x00ff00 }))
        scene.clear().add(Object.assign(marker.translateY(1), { name: 'marker' }), other.translateY(-1.5))
        setUp(game)
        const { shot, hud } = await start(game)
        const lit = await shot('wait 3')
        const isRed = (picture, x, y) => picture.at(x, y) === 0xff0000
        const unlit = await shot('viewmode unlit')
        const normals = await shot('viewmode normals')
        const solo = await shot('viewmode lit; solo marker')
        const faults = {
          empty: lit.find(0xff0000).count < 200 || lit.find(0x00ff00).count < 200,
          unlit: lit.where((x, y) => isRed(lit, x, y) !== isRed(unlit, x, y)).count,
          stillLit: unlit.find(0x203040).count,
          normals: lit.where((x, y) => isRed(lit, x, y) && !near(normals.at(x, y), 0x8080ff)).count,
          lostInSolo: lit.where((x, y) => isRed(lit, x, y) && !isRed(solo, x, y)).count,
          keptInSolo: solo.find(0x00ff00).count,
        }
        if (Object.values(faults).some(Boolean)) wrong[name] = faults
        renderer.setAnimationLoop(null)
        hud.dispose()
        renderer.domElement.remove()
      }
      return wrong
    })
    expect(wrong).toEqual({})
  })
})
