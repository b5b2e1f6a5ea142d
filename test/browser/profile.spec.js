import { readFile } from 'node:fs/promises'
import { BACKENDS, onEach } from './backends.js'
import { expect, openSample, test } from './fixture.js'
import { longUnless } from './tags.js'

const line = (page, text) => page.evaluate((command) => wirehud.run(command), text)
const read = (page, panel) => page.evaluate((name) => wirehud.read(name), panel)

test.describe('in the lab sample', () => {
  test.use({ viewport: { width: 480, height: 360 } })

  test('passes are named in frame order, and a planted slow shader is the top row @timed', async ({ page }) => {
    await openSample(page, 'lab/', { everyFrame: true })
    await line(page, 'lab haze; overlay gpu')
    const { data } = await line(page, 'frame')
    const names = ['shadows', 'watch camera', 'cube camera', 'pond', 'scene', 'haze', 'output']
    expect(data.passes.map(({ name }) => name)).toEqual(names)
    expect(Object.keys(data.passes[0])).toEqual(['name', 'calls', 'triangles', 'cpuMs', 'gpuMs'])
    expect(data.passes.reduce((sum, { calls }) => sum + calls, 0)).toBe(data.calls)
    const top = async () => {
      const rows = (await read(page, 'gpu')).slice(1).map((row) => /(.*) (\S+)$/.exec(row))
      expect(rows.map((row) => row[1])).toEqual([...names, 'unattributed', 'overlay'])
      return rows.reduce((most, row) => (Number(row[2]) > Number(most[2]) ? row : most))[1]
    }
    await expect.poll(top).toBe('haze')
  })

  test('a stall is kept as a hitch, opens in the flame chart, and is in the saved trace @timed @long', async ({
    page,
  }) => {
    await openSample(page, 'lab/')
    await line(page, 'lab stall 400')
    const hitch = (await line(page, 'hitches')).data.find(({ largest }) => largest.name === 'pathfinding')
    expect(hitch.largest.ms).toBeGreaterThanOrEqual(400)
    await line(page, `hitch ${hitch.id}`)
    const flame = await read(page, 'flame')
    expect([flame[0], flame[3]]).toEqual([
      expect.stringContaining(`hitch ${hitch.id}:`),
      expect.stringMatching(/^pathfinding 1 /),
    ])
    expect(await line(page, 'hitch 9999')).toMatchObject({ ok: false, text: expect.stringContaining('Type hitches') })

    const download = page.waitForEvent('download')
    await line(page, 'trace 30')
    const { traceEvents } = JSON.parse(await readFile(await (await download).path(), 'utf8'))
    expect(traceEvents.find(({ name }) => name === 'pathfinding')).toMatchObject({
      ph: 'X',
      dur: expect.closeTo(hitch.largest.ms * 1000, -1),
    })
    expect(traceEvents.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['tick', 'steer', 'scene', 'draw calls']),
    )
  })
})

onEach(BACKENDS, ({ backend }) => {
  test(`a planted 20 ms loop is in its scope, in the flame chart and in the split @timed${backend === 'webgl' ? '' : ' @long'}`, async ({
    run,
  }) => {
    const { flame, split, rows } = await run(async () => {
      const game = await createGame({ width: 64, height: 64 })
      await game.ticks(2)
      const hud = await attachLoaded(game.renderer)
      hud.clock.onTick(() => {
        hud.scope('idle', () => {})
        hud.begin('ai')
        busy(20)
        hud.end()
      })
      await game.ticks(6, () => hud.clock.step())
      const { split } = (await hud.run('hud.timers off; frame')).data
      return { flame: hud.read('flame'), split, rows: hud.read('split') }
    })
    const meanMs = Object.fromEntries(split.map(({ name, meanMs }) => [name, meanMs]))
    expect(split.map(({ name, within }) => [name, within])).toEqual([
      ['tick', null],
      ['ai', 'tick'],
      ['idle', 'tick'],
      ['render', null],
      ['other', null],
    ])
    expect(meanMs.ai).toBeGreaterThanOrEqual(20)
    expect(meanMs.idle).toBeLessThan(meanMs.ai / 2)
    expect(flame.join('\n')).toMatch(/^ai 1 ([2-9]\d|\d{3})\./m)
    expect(rows).toContain(`ai ${meanMs.ai.toFixed(2)} ${split[1].worstMs.toFixed(2)}`)
  })
})

test('an unbalanced scope raises a notice, and the next frame is whole @timed', async ({ run }) => {
  const { noticed, scopes } = await run(async () => {
    const game = await createGame()
    const hud = attach(game.renderer, { overlays: '-stats' })
    const before = (await game.frame()).find(0xff6b6b).count
    const after = (await game.frame(() => hud.begin('forgotten'))).find(0xff6b6b).count
    await game.tick(() => hud.scope('ai', () => busy(60)))
    const { id } = (await hud.run('hitches')).data.findLast(({ cpuMs }) => cpuMs >= 60)
    const { scopes } = (await hud.run(`hitch ${id}`)).data
    return { noticed: [before, after > 1000], scopes: scopes.slice(0, 3).map(({ name, depth }) => `${depth} ${name}`) }
  })
  expect(noticed).toEqual([0, true])
  expect(scopes).toEqual(['0 ai', '0 scene', '1 shadows'])
})

test("a hitch counts the game's compiles and uploads as GL does, and not the overlay's", async ({ run }) => {
  const { stalls, names, gl } = await run(async () => {
    const game = await createGame()
    const calls = countCalls(game.gl, /^(linkProgram|bufferData)$/)
    const hud = attach(game.renderer)
    await game.ticks(3)
    const before = { ...calls }
    await game.tick(() => {
      const map = Object.assign(new THREE.DataTexture(new Uint8Array(512 * 512 * 4), 512, 512), { needsUpdate: true })
      game.scene.add(new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map, name: 'poster' })))
      hud.scope('spawn', () => busy(60))
    })
    const gl = { links: calls.linkProgram - before.linkProgram, buffers: calls.bufferData - before.bufferData }
    await game.ticks(1)
    const { id } = (await hud.run('hitches')).data.findLast(({ stalls }) => stalls.texture.bytes > 1e6)
    const { stalls, scopes } = (await hud.run(`hitch ${id}`)).data
    return { stalls, gl, names: scopes.map(({ name }) => name) }
  })
  expect(gl).toEqual({ links: 1, buffers: 4 })
  expect(stalls).toMatchObject({
    compile: { count: 1 },
    texture: { count: 1, bytes: 512 * 512 * 4 },
    buffer: { count: 4, bytes: 140 },
  })
  expect(names).toEqual(expect.arrayContaining(['spawn', 'compile poster']))
})

for (const [pipeline, names] of Object.entries({
  plain: ['shadows', 'scene'],
  setEffects: ['shadows', 'scene', 'bloom', 'output'],
  'addons composer': ['shadows', 'scene', 'bloom', 'output'],
  'pmndrs composer': ['shadows', 'scene', 'bloom', 'effects'],
})) {
  test(`${pipeline}: each pass has its name, its GL draw count and its inputs${longUnless(pipeline, 'pmndrs composer')}`, async ({
    run,
  }) => {
    const { passes, drawn, graph } = await run(async (name) => {
      const game = await createGame({ pipeline: name })
      const calls = countCalls(game.gl, /^draw(Arrays|Elements)$/)
      const hud = await attachLoaded(game.renderer, { overlays: 'graph' })
      if (game.composer) hud.composer(game.composer)
      await game.ticks(3, () => (calls.total = 0))
      const [drawn, graph] = [calls.total, hud.read('graph')]
      game.loop()
      return { drawn, graph, passes: (await hud.run('frame')).data.passes }
    }, pipeline)
    expect(passes.map(({ name }) => name)).toEqual(names)
    expect(passes.reduce((sum, { calls }) => sum + calls, 0)).toBe(drawn)
    for (const { name, gpuMs } of passes) expect(gpuMs, name).toBeGreaterThan(0)
    expect(graph[1]).toBe('shadows: 1 draw, 12 tris → light.shadow 128×128 depth')
    expect(graph[2]).toMatch(/^scene: 2 draws, 24 tris → \S+ 320×240 rgba(8|16f) ← shadows$/)
    if (names.length > 2)
      expect(graph.slice(3)).toEqual([
        expect.stringMatching(/^bloom: .* ← scene$/),
        expect.stringMatching(/→ canvas 320×240 .*←.* bloom/),
      ])
  })
}

test('timer queries run only while wanted and allowed, and stats then offers an inferred figure @timed', async ({
  run,
}) => {
  const result = await run(async () => {
    const game = await createGame({ width: 64, height: 64 })
    const calls = countCalls(game.gl, /^beginQuery$/)
    const hud = attach(game.renderer, { overlays: '-stats' })
    const queries = async (command) => {
      void hud.run(command)
      await game.ticks(63)
      // A frame starts no query while the GPU is behind with the earlier ones.
      let most = 0
      for (let i = 0; i < 30; i++) {
        await game.tick(() => (calls.total = 0))
        most = Math.max(most, calls.total)
      }
      return most
    }
    const counts = []
    for (const command of ['', 'overlay stats', 'overlay gpu', 'hud.timers off']) counts.push(await queries(command))
    const [frame, cpu, inferred] = ['frame ms', 'cpu ms', 'inferred'].map((row) => figures(hud, 'stats', row)[0])
    return {
      counts,
      error: Math.abs(frame - cpu - inferred),
      gpu: hud.read('gpu')[1],
      data: (await hud.run('frame')).data,
    }
  })
  expect(result.counts).toEqual([0, 1, 5, 0])
  expect(result.error).toBeLessThan(1)
  expect(result.gpu).toBe('GPU timers are switched off')
  expect(result.data.passes.map(({ gpuMs }) => gpuMs)).toEqual([null, null])
})

test('with more passes than queries, twelve get a row in frame order and the rest are dropped aloud @timed', async ({
  run,
}) => {
  const rows = await run(async () => {
    const game = await createGame({ width: 256, height: 256 })
    const hud = attach(game.renderer, { overlays: 'gpu' })
    const empty = new THREE.Scene()
    const passes = () => {
      game.renderer.autoClear = false
      for (let i = 0; i < 80; i++)
        hud.pass(`p${i}`, () => game.renderer.render(i === 40 ? game.scene : empty, game.camera))
    }
    await game.until(() => hud.read('gpu').some((row) => row.startsWith('dropped')), passes)
    return hud.read('gpu')
  })
  const shown = rows.flatMap((row) => /^p(\d+) /.exec(row)?.[1] ?? []).map(Number)
  expect(shown).toContain(40)
  expect(shown).toEqual(shown.toSorted((a, b) => a - b))
  expect(rows.slice(13).map((row) => row.replace(/ \S+$/, '').replace(/\d+/, 'n'))).toEqual([
    'n cheaper passes',
    'unattributed',
    'dropped (n)',
    'overlay',
  ])
})

test('a passed budget colours its row and raises a notice, until it is lifted', async ({ run }) => {
  const { red, bad } = await run(async () => {
    const game = await createGame({ width: 400, height: 300 })
    const hud = await attachLoaded(game.renderer)
    const red = []
    for (const command of ['budget calls 3', 'budget calls 2', 'budget calls off']) {
      void hud.run(command)
      const picture = await game.frame()
      const reddish = (x, y) => picture.at(x, y) >> 16 > 200 && ((picture.at(x, y) >> 8) & 255) < 120
      red.push([
        picture.at(250, 12) === 0xff6b6b,
        picture.where((x, y) => x > 240 && x < 256 && y > 186 && y < 206 && reddish(x, y)).count > 0,
      ])
    }
    return { red, bad: (await hud.run('budget cpu 1,5')).text }
  })
  expect(red).toEqual([
    [false, false],
    [true, true],
    [false, false],
  ])
  expect(bad).toContain('decimal comma')
})
