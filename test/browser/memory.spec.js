import { readdirSync } from 'node:fs'
import { countDeviceMemory } from './device-memory.js'
import { chromiumSession, expect, openSample, test } from './fixture.js'
import { countGlMemory } from './gl-memory.js'
import { longIfOldThree } from './tags.js'

async function openTestPage(page) {
  await page.addInitScript(countGlMemory)
  await page.goto('/test/browser/')
  await page.evaluate(async () => {
    const { CASES } = await import('./memory-cases.js')
    window.smallGame = async (pipeline) => {
      const game = await createGame({ pipeline, width: 64, height: 48 })
      // Software GL is slow to draw with each new program, and no pixel is read here.
      for (const name of ['drawArrays', 'drawElements', 'drawElementsInstanced']) game.gl[name] = () => {}
      game.unlit = new game.three.MeshBasicMaterial()
      return game
    }
    window.memoryOf = async (hud, game) => {
      game.loop()
      const { data, text } = await hud.run('memory')
      game.renderer.setAnimationLoop(null)
      return { ...data, text }
    }
    /** Each case gets frames of its own, so that its allocations are the first of their frame. */
    window.addCases = async (game, leftOut = []) => {
      const names = Object.keys(CASES).filter((name) => !leftOut.includes(name))
      for (const name of names) {
        const next = await CASES[name](game)
        await game.tick()
        if (next) await game.tick(next)
        // It stays in the scene, and is not compiled again for each later case.
        for (const object of game.scene.children) object.visible &&= Boolean(object.isLight)
      }
      return names
    }
  })
}

/** three makes four textures of one texel as it starts, before anything can be attached. */
const PLACEHOLDER_BYTES = 36
const rowOf = (rows, name) => rows.find((row) => row.name === name)

for (const pipeline of ['plain', 'three r160']) {
  const tag = longIfOldThree(pipeline)

  test(`${pipeline}: memory is what GL holds, to the byte and by name, also after a lost context${tag}`, async ({
    page,
  }) => {
    await openTestPage(page)
    const { names, report, held, other, restored, heldRestored, graph } = await page.evaluate(async (name) => {
      const [game, second] = [await smallGame(name), await smallGame(name)]
      const hud = attach(game.renderer, { overlays: 'none' })
      const secondHud = attach(second.renderer)
      const names = await addCases(game)
      const [report, held] = [await memoryOf(hud, game), heldBytes(game.renderer.domElement)]

      const target = new game.three.WebGLRenderTarget(20, 10, { samples: 64 })
      game.loop(() => {
        game.renderer.setRenderTarget(target)
        game.renderer.render(second.box, game.camera)
        game.renderer.setRenderTarget(null)
      })
      game.scene.clear()
      await hud.run('overlay graph; wait 3')
      const graph = [hud.read('graph').join(), game.gl.getParameter(game.gl.MAX_SAMPLES)]

      // The second overlay paints panels, shapes and a copy of the depth, which are not its game's memory.
      await second.ticks(3, () => secondHud.draw.box(v(), v(1, 1, 1)))
      const other = await memoryOf(secondHud, second)
      const loss = second.gl.getExtension('WEBGL_lose_context')
      const heard = (type) => new Promise((resolve) => second.renderer.domElement.addEventListener(type, resolve))
      loss.loseContext()
      await heard('webglcontextlost')
      await nextFrame()
      second.box.visible = false
      loss.restoreContext()
      await heard('webglcontextrestored')
      const restored = await memoryOf(secondHud, second)
      secondHud.dispose()
      return { names, report, held, other, restored, graph, heldRestored: heldBytes(second.renderer.domElement) }
    }, pipeline)
    expect(report).toMatchObject({ totalBytes: held - PLACEHOLDER_BYTES, estimatedBytes: 0, unsized: 0 })
    expect(names.filter((name) => !report.named.some((row) => row.name.startsWith(name)))).toEqual([])
    expect(rowOf(report.named, 'crowd (instances)').bytes + rowOf(report.named, 'crowd (geometry)').bytes).toBe(
      1_520_140,
    )
    expect(rowOf(report.named, 'terrain (geometry)').bytes).toBe(320_048)
    expect(report.text).not.toContain('~')
    expect(graph[0]).toContain(`20×10 rgba8 msaa${graph[1]}`)
    expect(restored).toMatchObject({ totalBytes: heldRestored - PLACEHOLDER_BYTES, estimatedBytes: 0, unsized: 0 })
    // The hidden box, of 840 bytes with a texture of 8, was not uploaded again.
    expect(other.totalBytes - restored.totalBytes).toBe(848)
  })

  test(`${pipeline}: what came before attach is estimated, and says so @long`, async ({ page }) => {
    await openTestPage(page)
    const { report, held, growth } = await page.evaluate(async (name) => {
      const game = await smallGame(name)
      // Nothing that the game still draws leads to these.
      const lost = ['msaa (target)', 'mipped (target)', 'g-buffer (target)', 'pmrem']
      await addCases(game, [...lost, 'preloaded (texture)', 'bitmap (texture)'])
      for (const object of game.scene.children) object.visible = true
      await game.ticks(2)
      const held = heldBytes(game.renderer.domElement)
      const hud = attach(game.renderer, { overlays: 'none' })
      const report = await memoryOf(hud, game)
      game.loop()
      await hud.run('memory mark')
      return { report, held, growth: (await memoryOf(hud, game)).growth }
    }, pipeline)
    expect(Math.abs(report.totalBytes / held - 1)).toBeLessThan(0.05)
    expect(report.estimatedBytes / report.totalBytes).toBeGreaterThan(0.95)
    expect(rowOf(report.named, 'crowd (instances)')).toMatchObject({ bytes: 1_520_000, estimated: true })
    expect(rowOf(report.named, 'terrain (geometry)').bytes).toBe(320_048)
    expect(report.text).toMatch(/crowd \(instances\) +1 +~1\.5 MB[^]*so estimated[^]*1 object of unknown size/)
    expect(growth.names).toEqual([])
  })

  test(`${pipeline}: a leak is named though it grew while the overlay slept, and its objects are collected${tag}`, async ({
    page,
  }) => {
    await openTestPage(page)
    const session = await chromiumSession(page)
    await page.evaluate(async (name) => {
      const game = await smallGame(name)
      const { three, scene, box, renderer } = game
      const hud = attach(renderer, { overlays: 'none' })
      // The overlay stops measuring after 120 frames.
      await game.ticks(125)
      const bare = renderer.renderBufferDirect
      const dropped = []
      const material = new three.MeshBasicMaterial()
      for (let i = 0; i < 6; i++) {
        // A new texture on a mesh that stays, which one draw call ever samples.
        box.material.map = Object.assign(new three.DataTexture(new Uint8Array(1024), 16, 16), { name: 'score' })
        box.material.map.needsUpdate = true
        await game.tick()
        const bullet = Object.assign(new three.Mesh(new three.BoxGeometry(), material), { name: `bullet ${i}` })
        dropped.push(new WeakRef(bullet), new WeakRef(box.material.map))
        box.material.map = null
        box.material.needsUpdate = true
        await game.tick(() => scene.add(bullet))
        bullet.removeFromParent()
        box.material.needsUpdate = true
        renderer.setRenderTarget(new three.WebGLRenderTarget(8, 8))
        renderer.setRenderTarget(null)
      }
      // An index that is replaced stays on the GPU, though its geometry is still drawn.
      box.name = 'sorted'
      await game.ticks(6, () => box.geometry.setIndex([0, 1, 2]))
      await game.ticks(2)
      Object.assign(window, { game, hud, dropped, unhooked: renderer.renderBufferDirect === bare })
    }, pipeline)
    await session.send('HeapProfiler.collectGarbage')
    const { alive, unhooked, unused, text } = await page.evaluate(async () => ({
      alive: dropped.slice(0, -2).filter((ref) => ref.deref()).length,
      unhooked,
      ...(await memoryOf(hud, game)),
    }))
    expect([alive, unhooked]).toEqual([0, true])
    expect(unused.slice(0, 3)).toEqual([
      { name: 'score (texture)', count: expect.any(Number), bytes: expect.any(Number) },
      { name: 'bullet # (geometry)', count: 6, bytes: 6 * 840 },
      { name: '8×8 (target)', count: 6, bytes: 6 * 512 },
    ])
    expect(rowOf(unused, 'sorted (geometry)').bytes).toBeGreaterThanOrEqual(72 + 4 * 6)
    expect(text).toMatch(/score \(texture\) +6 +6\.1 kB[^]*unused, not disposed/)
  })
}

const SAMPLES = readdirSync('samples').filter((name) => !/\.|shared/.test(name))
for (const sample of SAMPLES) {
  test(`memory is within 5% of what the GPU holds in the ${sample} sample @long`, async ({ page }) => {
    await page.setViewportSize({ width: 480, height: 360 })
    await page.addInitScript(sample === 'fountain' ? countDeviceMemory : countGlMemory)
    // These know nothing of wirehud.
    if (/orrery|arena|bounce/.test(sample)) await page.addInitScript({ path: 'dist/wirehud.js' })
    await openSample(page, `${sample}/`)
    const { data, held } = await page.evaluate(async () => {
      const hud = wirehud
      // Shapes make the overlay allocate, and behind a composer also copy the depth.
      const reply = await hud.run('overlay bounds; wait 5; memory')
      // This frees the overlay's own memory, and leaves the game's.
      hud.dispose()
      return { ...reply, held: window.deviceBytes?.() ?? heldBytes(document.querySelector('canvas')) }
    })
    expect(Math.abs(data.totalBytes / held - 1)).toBeLessThan(0.05)
  })
}
