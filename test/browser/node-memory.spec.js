import { NODE_BACKENDS, onEach } from './backends.js'
import { countDeviceMemory } from './device-memory.js'
import { expect, test } from './fixture.js'
import { countGlMemory } from './gl-memory.js'

async function openTestPage(page, choice) {
  await page.addInitScript(choice.backend === 'webgpu' ? countDeviceMemory : countGlMemory)
  await page.goto('/test/browser/')
  await page.evaluate(async (choice) => {
    const { NODE_CASES } = await import('./memory-cases.js')
    window.smallGame = async (pipeline) => {
      const game = await createGame({ ...choice, pipeline, width: 64, height: 48 })
      // Software rendering is slow to draw with each new pipeline, and no pixel is read here.
      game.renderer.backend.draw = () => {}
      game.unlit = new game.three.MeshBasicMaterial()
      game.held = () => (game.device ? deviceBytes() : heldBytes(game.renderer.domElement))
      return game
    }
    window.memoryOf = async (hud, game, line = 'memory') => {
      game.loop()
      const { data, text } = await hud.run(line)
      game.renderer.setAnimationLoop(null)
      return { ...data, text }
    }
    window.addCases = async (game, leftOut = []) => {
      const names = Object.keys(NODE_CASES).filter((name) => !leftOut.includes(name))
      for (const name of names) {
        const next = await NODE_CASES[name](game)
        if (next) await game.tick(next)
      }
      await game.ticks(2)
      return names
    }
  }, choice)
}

const rowOf = (rows, name) => rows.find((row) => row.name === name)
const namesOf = (rows) => rows.map(({ name }) => name)

onEach(NODE_BACKENDS, (choice) => {
  test('memory is what the API was asked for, to the byte and by name', async ({ page }) => {
    await openTestPage(page, choice)
    const { names, report, held, graph } = await page.evaluate(async () => {
      const game = await smallGame('ACES with MSAA')
      const hud = await attachLoaded(game.renderer, { overlays: 'none' })
      const names = await addCases(game)
      // The overlay's panels, shapes and copy of the depth are not the game's memory.
      await memoryOf(hud, game, 'overlay graph; overlay bounds; wait 3')
      const [graph, report] = [hud.read('graph').join('\n'), await memoryOf(hud, game)]
      hud.dispose()
      return { names, report, graph, held: game.held() }
    })
    expect(report).toMatchObject({ totalBytes: held, unsized: 0 })
    // On the fallback a storage node's name is out of reach, so its buffer goes by that of the compute node.
    const speeds = `${choice.backend === 'webgpu' ? 'speeds' : 'move'} (storage buffer)`
    const missing = names.map((name) => name.replace(/^speeds.*/, speeds)).filter((name) => !rowOf(report.named, name))
    expect(missing).toEqual([])
    expect(rowOf(report.named, 'crowd (instances)').bytes).toBe(1_520_000)
    // On the fallback three keeps two copies, and computes from one into the other.
    expect(rowOf(report.named, speeds).bytes).toBe(choice.backend === 'webgpu' ? 64_000 : 128_000)
    expect(namesOf(report.unused)).toEqual(['preloaded (texture)'])
    expect(graph).toContain('64×48 rgba16f msaa4')
  })

  test('what came before attach is estimated and says so, and a leak is named until it is disposed of', async ({
    page,
  }) => {
    await openTestPage(page, choice)
    const { early, leaked, freed, held } = await page.evaluate(async () => {
      const game = await smallGame('bloom')
      const { three, scene, renderer } = game
      const { instancedArray } = three.TSL
      await game.ticks(2)
      const held = [game.held()]
      const hud = await attachLoaded(renderer, { overlays: 'none' })
      const early = await memoryOf(hud, game)
      await memoryOf(hud, game, 'memory mark')
      const dropped = []
      for (let i = 0; i < 6; i++) {
        const map = Object.assign(new three.DataTexture(new Uint8Array(4096), 32, 32), { name: 'decal' })
        map.needsUpdate = true
        const material = new three.MeshBasicNodeMaterial({ map })
        const bullet = Object.assign(new three.Mesh(new three.SphereGeometry(), material), { name: `bullet ${i}` })
        const offsets = instancedArray(1000, 'vec4')
        material.positionNode = three.TSL.positionLocal.add(offsets.toAttribute().xyz)
        await game.tick(() => scene.add(bullet))
        dropped.push(bullet.removeFromParent().geometry, map, material, offsets.value)
      }
      held.push(game.held())
      const leaked = await memoryOf(hud, game)
      for (const resource of dropped) resource.dispose?.()
      const freed = await memoryOf(hud, game)
      return { early, leaked, freed, held: [...held, game.held()] }
    })
    for (const [i, { totalBytes }] of [early, leaked, freed].entries())
      expect(Math.abs(totalBytes / held[i] - 1)).toBeLessThan(0.05)
    expect(early).toMatchObject({ estimatedBytes: early.totalBytes, unused: [], unsized: 0 })
    expect(early.text).toContain('from before attach, so estimated')
    const names = ['bullet # (geometry)', 'bullet # (storage buffer)', 'decal (texture)', 'bullet # (uniform buffer)']
    expect(namesOf(leaked.unused).sort()).toEqual(names.sort())
    expect(rowOf(leaked.unused, 'decal (texture)')).toMatchObject({ count: 6, bytes: 6 * 4096 })
    expect(namesOf(leaked.growth.names)).toEqual(expect.arrayContaining(names))
    // On the fallback r180 deletes only one of a storage buffer's two copies.
    const kept = choice.backend === 'fallback' && choice.release ? ['bullet # (storage buffer)'] : []
    expect(namesOf(freed.unused)).toEqual(kept)
  })

  test(`three's own meshes for a sky and its lighting are not called unused${choice.release ? '' : ' @long'}`, async ({
    page,
  }) => {
    await openTestPage(page, choice)
    const unused = await page.evaluate(async () => {
      const game = await smallGame('plain')
      const { three, scene } = game
      const hud = await attachLoaded(game.renderer, { overlays: 'none' })
      const sky = new three.DataTexture(new Uint8Array(4 * 128 * 64), 128, 64)
      Object.assign(sky, { mapping: three.EquirectangularReflectionMapping, needsUpdate: true })
      sky.minFilter = sky.magFilter = three.LinearFilter
      scene.background = scene.environment = sky
      game.box.material = new three.MeshStandardMaterial()
      await game.ticks(3)
      const idle = (await hud.run('memory')).data.unused
      return [...idle, ...(await memoryOf(hud, game)).unused]
    })
    expect(unused).toEqual([])
  })

  test(`what the overlay's tools allocate is not the game's${choice.release ? '' : ' @long'}`, async ({ run }) => {
    const { before, after, doctor } = await run(async () => {
      const game = await createGame({ pipeline: 'bloom', width: 64, height: 48 })
      const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
      const must = async (line) => {
        const { ok, text, data } = await hud.run(line)
        if (!ok) throw new Error(text)
        return data
      }
      game.box.name = 'box'
      game.loop()
      const before = await must('wait 3; memory')
      for (const line of [
        'pick 0 0',
        'why box',
        'viewmode wireframe',
        'viewmode overdraw',
        'viewmode lit',
        'draws upto 2',
        'draws all',
      ])
        await must(`${line}; wait 2`)
      return { before, after: await must('memory'), doctor: await must('doctor') }
    })
    expect(after).toEqual(before)
    expect(doctor.findings).toEqual([])
  })
})

test('without a private name that memory needs, it and the doctor say so, and the rest works, on WebGPU', async ({
  run,
}) => {
  const replies = await run(async () => {
    const game = await createGame({ backend: 'webgpu', width: 64, height: 48 })
    game.renderer._bindings.delete = undefined
    const hud = await attachLoaded(game.renderer, { overlays: 'graph' })
    game.loop()
    return [(await hud.run('memory')).text, (await hud.run('doctor')).text, hud.read('graph')[0]]
  })
  const reason = expect.stringContaining('needs renderer._bindings.delete')
  expect(replies).toEqual([reason, reason, 'graph 3 passes'])
})
