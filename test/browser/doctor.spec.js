import { drawOnlyForCaptures, expect, test } from './fixture.js'
import { PIPELINES } from './pipelines.js'

test.use({ viewport: { width: 480, height: 270 } })

const OVER_FRAMES = ['compile', 'upload', 'growth']
const codesOf = ({ findings }) => findings.map(({ code }) => code)

test.describe('in the lab', () => {
  test.beforeEach(({ page }) => page.addInitScript(drawOnlyForCaptures))

  test('each planted fault is found, the costliest first, and what a pause hides is named', async ({ hud }) => {
    await hud.open('/samples/lab/', { overlays: '-stats' })
    await expect(hud).toBeHealthy()
    const names = {
      instance: /^reed/,
      merge: /^stone/,
      'same-material': /^lantern/,
      'same-texture': /^crate/,
      'instance-buffer': /^chunk/,
      'texture-size': /^sign/,
      shadow: /^mote/,
    }
    for (const kind of [...Object.keys(names), 'upload']) await hud.run(`lab waste ${kind}`)
    const { data, text } = await hud.run('doctor')
    const order = ['instance', 'merge', 'same-material', 'texture-size', 'shadow', 'instance-buffer', 'same-texture']
    expect(codesOf(data), text).toEqual(order)
    expect(data.notChecked).toEqual([{ codes: OVER_FRAMES, reason: expect.stringContaining('it is paused') }])
    expect(text).toMatch(/^7 findings[^]*Not checked: compile, upload, growth/)
    for (const { code, rows } of data.findings) expect((await hud.run(`select ${rows[0]}`)).text).toMatch(names[code])

    await expect(hud).not.toBeHealthy()
    await expect(hud).toBeHealthy({ allow: order })
    await expect(expect(hud).toBeHealthy({ allow: order.slice(1) })).rejects.toThrow(
      /doctor has 1 finding:\s+instance: 40 meshes \(reed #\)[^]*add 'instance' to allow[^]*Not checked/,
    )
    await expect(expect(hud).toBeHealthy({ allow: ['shadwo'] })).rejects.toThrow('Did you mean "shadow"?')
    await expect(expect(hud).toBeHealthy(['shadow'])).rejects.toThrow('takes { allow }')
  })

  test('compiles, uploads and a leak are found while it runs, and the leak also afterwards', async ({ hud }) => {
    await hud.open('/samples/lab/', { overlays: '-stats' })
    const { data, text } = await hud.run('lab waste compile; lab waste upload; lab leak 600; resume; doctor')
    expect(codesOf(data), text).toEqual(['growth', 'compile', 'upload'])
    expect(data.notChecked).toEqual([])
    expect(text).toMatch(/ring paint[^]*compiled 1 shader \(for beacon\)[^]*1\.1 MB of buffers \(for ripples/)
    const after = await hud.run('lab waste compile off; lab waste upload off; lab leak 12; wait 14; pause; doctor')
    expect(codesOf(after.data), after.text).toEqual(['unused'])
  })
})

for (const sample of ['playground', 'r3f', 'workshop', 'coins', 'orrery', 'arena', 'gallery', 'lab', 'fountain']) {
  test(`the ${sample} sample is healthy @long`, async ({ hud, page }) => {
    await page.addInitScript(drawOnlyForCaptures)
    await hud.open(`/samples/${sample}/`, { step: 120, seed: 1 })
    const { data, text } = await hud.run('resume; doctor')
    expect(data, text).toEqual({ findings: [], notChecked: [] })
  })
}

for (const sample of ['coins', 'r3f']) {
  test(`a finding has the rows of the ${sample} sample's tree, and is the same on each run @long`, async ({
    hud,
    page,
  }) => {
    await page.addInitScript(drawOnlyForCaptures)
    await page.addInitScript(() => {
      window.scenes = []
      window.__THREE_DEVTOOLS__ ??= new EventTarget()
      __THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => detail.isScene && scenes.push(detail))
    })
    const examine = async () => {
      await hud.open(`/samples/${sample}/`, { step: 30, seed: 1 })
      await page.evaluate(() => {
        const [meshes] = scenes
          .map((scene) => scene.getObjectsByProperty('type', 'Mesh'))
          .sort((a, b) => b.length - a.length)
        const [{ geometry, material, constructor: Mesh }] = meshes
        for (const mesh of meshes) for (let i = 0; i < 4; i++) mesh.add(new Mesh(geometry, material))
      })
      return hud.run('doctor')
    }
    const { data, text } = await examine()
    expect(codesOf(data), text).toEqual(['instance'])
    const [{ rows, objects }] = data.findings
    expect(rows[0]).toMatch(sample === 'coins' ? /^\d+$/ : /^o\d+$/)
    const stepped = await page.evaluate(
      async (count) => {
        const ids = []
        for (let i = 0; i < count; i++) ids.push((await wirehud.run('doctor next')).data.id)
        return ids
      },
      Math.min(objects, 500),
    )
    expect([...new Set(stepped)].filter(Boolean)).toEqual(rows)
    expect((await examine()).text).toBe(text)
  })
}

test('the panel has its report once the page is ready, and a new one after a step @long', async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/lab/', { step: 20, overlays: 'doctor' })
  expect((await hud.read('doctor'))[0]).toBe('doctor no findings')
  await hud.run('lab waste merge; wait 2')
  expect((await hud.read('doctor'))[0]).toBe('doctor no findings')
  await hud.run('step')
  await expect(hud).toHavePanelText('doctor', /merge +30 meshes \(stone #\)/)
})

for (const pipeline of ['plain', 'three r160', 'setEffects', 'addons composer', 'pmndrs composer', 'reversed depth']) {
  if (!PIPELINES[pipeline]) throw new Error(`no pipeline is named ${pipeline}`)
  test(`instancing saves the calls that were promised, live and paused: ${pipeline}${pipeline === 'plain' ? '' : ' @long'}`, async ({
    run,
  }) => {
    const seen = await run(async (pipeline) => {
      const { clinic } = await loadDoctorPage()
      const { three, scene, hud, add, calls, report } = await clinic({ pipeline })
      const lamp = Object.assign(new three.PointLight(), { castShadow: true })
      lamp.shadow.camera.near = 0.05
      lamp.shadow.mapSize.setScalar(256)
      // Among the meshes, so that each face of its cube has some.
      scene.add(lamp.translateZ(1).translateY(-0.8))
      const healthy = await report()
      // As under react-three-fiber, each mesh has a geometry and a material of its own.
      const make = (i) =>
        new three.Mesh(new three.BoxGeometry(0.4, 0.4, 0.4), new three.MeshLambertMaterial({ color: i }))
      const meshes = add(30, (i) => Object.assign(make(i), { castShadow: true, receiveShadow: true }))
      const before = await calls()
      const live = await report()
      await hud.run('pause')
      const paused = await report()
      await hud.run('resume')
      const batch = new three.InstancedMesh(meshes[0].geometry, meshes[0].material, 30)
      meshes.forEach((mesh, i) => batch.setMatrixAt(i, mesh.removeFromParent().matrix))
      scene.add(Object.assign(batch, { castShadow: true }))
      const ids = meshes.map(({ id }) => `o${id}`)
      return { healthy, live, paused, ids, saved: before - (await calls()), fixed: await report() }
    }, pipeline)
    expect(seen.healthy).toEqual({ findings: [], notChecked: [] })
    expect(seen.live.findings).toMatchObject([
      { code: 'instance', rows: seen.ids, text: expect.stringContaining('setColorAt') },
    ])
    expect(seen.live.findings[0].saves).toEqual({ calls: seen.saved })
    expect(seen.paused.findings).toEqual(seen.live.findings)
    expect(seen.paused.notChecked.map(({ codes }) => codes)).toEqual([OVER_FRAMES])
    expect(seen.fixed.findings).toEqual([])
  })
}

test('merging and dropping idle casters save the calls promised, and no pixel changes @long', async ({ run }) => {
  const seen = await run(async () => {
    const { clinic } = await loadDoctorPage()
    const { three, scene, hud, add, calls, report } = await clinic()
    const results = {}
    const prove = async (name, fix) => {
      const [before, picture, { findings }] = [await calls(), await captured(hud), await report()]
      fix(findings[0]?.rows.map((row) => scene.getObjectById(Number(row.slice(1)))))
      const saved = before - (await calls())
      const promised = findings.map(({ code, saves }) => [code, saves.calls])
      results[name] = {
        promised,
        saved,
        changed: picture.diff(await captured(hud)).count,
        left: (await report()).findings,
      }
    }
    const material = new three.MeshBasicMaterial()
    add(25, (i) => new three.Mesh(new three.PlaneGeometry(0.1 + i / 256, 0.125), material))
    await prove('merge', (objects) => {
      const batch = new three.BatchedMesh(25, 100, 150, material)
      for (const mesh of objects)
        batch.setMatrixAt(batch.addInstance(batch.addGeometry(mesh.geometry)), mesh.removeFromParent().matrix)
      scene.add(batch)
    })
    const own = (i) =>
      new three.Mesh(new three.BoxGeometry(0.2, 0.2, 0.2), new three.MeshLambertMaterial({ emissive: i }))
    // They hang to the side of the floor and below it.
    for (const mesh of add(30, own)) Object.assign(mesh, { castShadow: true }).position.set(4, -4, 1)
    for (const mesh of add(5, (i) => own(50 + i))) mesh.castShadow = true
    const turnOff = (objects) => objects.forEach((object) => (object.castShadow = false))
    await prove('unreceived', turnOff)
    scene.traverse((object) => (object.receiveShadow = false))
    await prove('no receiver', ([light]) => turnOff([light]))
    return results
  })
  // A batch is one multi-draw call, which is not among the counted ones.
  expect(seen).toEqual({
    merge: { promised: [['merge', 24]], saved: 25, changed: 0, left: [] },
    unreceived: { promised: [['shadow', 30]], saved: 30, changed: 0, left: [] },
    'no receiver': { promised: [['shadow', 6]], saved: 6, changed: 0, left: [] },
  })
})

for (const pipeline of ['plain', 'three r160']) {
  test(`bytes are those that GL was given: ${pipeline} @long`, async ({ run }) => {
    const seen = await run(async (pipeline) => {
      const { clinic, texture, tally } = await loadDoctorPage()
      const self = await clinic({ pipeline })
      const { game, three, hud, add, report } = self
      const stored = tally(game.gl, 'texStorage2D', (target, levels, format, width, height) => 4 * width * height)
      const allocated = tally(game.gl, 'bufferData', (target, data) => data.byteLength ?? 0)
      const updated = tally(game.gl, 'bufferSubData', (target, at, data, from, length) => 4 * (length ?? data.length))
      const during = async (sum, work) => {
        await hud.run('wait 2')
        const before = sum.total
        work()
        await hud.run('wait 2')
        return sum.total - before
      }
      const results = {}
      let objects = []
      const plant = async (name, sum, make) => {
        objects.forEach((object) => (object.visible = false))
        const bytes = await during(sum, () => (objects = make()))
        results[name] = { bytes, findings: (await report()).findings }
        objects.forEach((object) => object.removeFromParent().dispose?.())
      }
      const quad = new three.PlaneGeometry(0.2, 0.2)
      const showing = (map) => new three.Mesh(quad, new three.MeshBasicMaterial({ map }))
      await plant('copies', stored, () => add(4, (i) => showing(texture(three, 256, i < 3 ? 200 : 0))))
      await plant('large', stored, () => add(1, () => showing(texture(three, 2048))))
      const { material } = game.box
      await plant('slots', allocated, () =>
        add(40, (i) => Object.assign(new three.InstancedMesh(quad, material, 4096), { count: i % 2, name: i })),
      )
      const sheet = new three.PlaneGeometry(1, 1, 319, 319)
      sheet.setDrawRange(0, 6)
      add(1, () => Object.assign(new three.Mesh(sheet, material), { name: 'sheet' }))
      await hud.run('wait 2')
      const { position } = sheet.attributes
      const once = await during(updated, () => (position.needsUpdate = true))
      self.work = () => (position.needsUpdate = true)
      results.upload = { bytes: once, findings: (await report()).findings }
      self.work = () => {
        position.addUpdateRange(0, 300)
        position.needsUpdate = true
      }
      results.range = (await report()).findings
      const map = new three.CanvasTexture(Object.assign(document.createElement('canvas'), { width: 640, height: 512 }))
      add(1, () => showing(map))
      self.work = () => (map.needsUpdate = true)
      results.canvas = (await report()).findings
      return results
    }, pipeline)
    const only = (code, saves, objects) => [expect.objectContaining({ code, saves, objects })]
    expect(seen.copies.findings).toEqual(only('same-texture', { bytes: seen.copies.bytes / 2 }, 3))
    const side = Number(/shrink it to (\d+)×/.exec(seen.large.findings[0].text)[1])
    expect(seen.large.findings).toEqual(only('texture-size', { bytes: seen.large.bytes - 4 * side * side }, 1))
    // 0.2 units wide, 5.3 units away, through a lens of 50° on 120 pixels.
    expect(seen.large.findings[0].text).toContain('at most 5 pixels')
    expect(seen.slots.findings).toEqual(only('instance-buffer', { bytes: seen.slots.bytes - 20 * 64 }, 40))
    expect(seen.upload.findings).toEqual(only('upload', { uploadedBytes: seen.upload.bytes }, 1))
    expect(seen.range).toEqual([])
    expect(seen.canvas).toEqual(only('upload', { uploadedBytes: 4 * 640 * 512 }, 1))
  })
}

test('look-alikes get no finding @long', async ({ run }) => {
  const found = await run(async () => {
    const { clinic, texture } = await loadDoctorPage()
    const self = await clinic()
    const { game, three, hud, add, codes } = self
    const quad = new three.PlaneGeometry(0.2, 0.2)
    const shared = new three.MeshBasicMaterial()
    const mesh = (settings, geometry = quad) => new three.Mesh(geometry, new three.MeshBasicMaterial(settings))
    const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 256 })
    const original = texture(three, 256)
    const shader = (value) => new three.ShaderMaterial({ uniforms: { tint: { value: new three.Vector2(value, 0) } } })
    const cases = {
      'hidden meshes': () => add(50, () => Object.assign(new three.Mesh(quad, shared), { visible: false })),
      'own callbacks': () => add(50, () => Object.assign(new three.Mesh(quad, shared), { onBeforeRender() {} })),
      'own render orders': () => add(50, (i) => Object.assign(new three.Mesh(quad, shared), { renderOrder: i })),
      'own uniforms': () => add(50, (i) => new three.Mesh(quad, shader(i))),
      'own opacities': () => add(50, (i) => mesh({ opacity: i / 50 })),
      'clones of one texture': () => add(8, () => mesh({ map: original.clone() })),
      'textures that differ in one texel': () => add(4, (i) => mesh({ map: texture(three, 512, i) })),
      'one canvas painted anew for each texture': () =>
        add(6, (i) => {
          Object.assign(canvas.getContext('2d'), { fillStyle: `rgb(${40 * i} 0 0)` }).fillRect(0, 0, 256, 256)
          const map = new three.CanvasTexture(canvas)
          game.renderer.initTexture(map)
          return mesh({ map })
        }),
      'one cell of an atlas': () => {
        const map = texture(three, 2048)
        map.repeat.setScalar(1 / 128)
        return add(1, () => mesh({ map }))
      },
      'a texture that is also near, behind the camera': () => {
        const map = texture(three, 2048)
        const objects = add(2, () => mesh({ map }))
        objects[1].position.set(0, 0, 6.2)
        return objects
      },
      'a skinned mesh that its bone makes large': () => {
        const geometry = quad.clone()
        const weights = new three.Float32BufferAttribute(
          Array.from({ length: 16 }, (_, i) => Number(i % 4 === 0)),
          4,
        )
        geometry.setAttribute('skinWeight', weights).setAttribute('skinIndex', new three.Uint16BufferAttribute(16, 4))
        const skinned = new three.SkinnedMesh(geometry, new three.MeshBasicMaterial({ map: texture(three, 1024) }))
        const bone = new three.Bone()
        skinned.add(bone).bind(new three.Skeleton([bone]))
        bone.scale.setScalar(30)
        return add(1, () => skinned)
      },
      'full instance buffers': () =>
        add(
          1,
          () => new three.InstancedMesh(new three.BufferGeometry().setFromPoints([v(), v(), v()]), shared, 10_000),
        ),
      'instance buffers that were never uploaded': () =>
        add(1, () => Object.assign(new three.InstancedMesh(quad, shared, 100_000), { count: 1, visible: false })),
      'a geometry that is replaced and disposed of': () => {
        const [churned] = add(1, () => mesh({}, quad.clone()))
        self.work = () => {
          churned.geometry.dispose()
          churned.geometry = quad.clone()
        }
        return [churned]
      },
    }
    const found = {}
    for (const [name, make] of Object.entries(cases)) {
      const objects = make()
      await hud.run('wait 2')
      for (const code of await codes()) found[name] = code
      self.work = null
      for (const object of objects) object.removeFromParent()
    }
    return found
  })
  expect(found).toEqual({})
})

test('in an idle game it runs no frame, leaves the picture, and its verbs select @long', async ({ run }) => {
  const seen = await run(async () => {
    const game = await createGame({ pipeline: 'plain' })
    const { scene, renderer, box } = game
    const hud = await attachLoaded(renderer, { overlays: '-stats' })
    const say = async (line) => (await hud.run(line)).text
    const early = [await say('doctor'), await say('doctor next')]
    const copies = Array.from({ length: 25 }, (_, i) =>
      Object.assign(box.clone().translateX(i / 10), { name: `copy ${i}` }),
    )
    scene.add(...copies)
    await game.ticks(2)
    const state = () => JSON.stringify([renderer.info.render, renderer.info.memory, Object.keys(renderer.shadowMap)])
    const [picture, before, { render }] = [await captured(hud), state(), renderer.shadowMap]
    const { data } = await hud.run('doctor')
    const unharmed = [picture.diff(await captured(hud)).count, state() === before, render === renderer.shadowMap.render]
    const lines = ['doctor outline 1', 'doctor select instance 3', 'doctor next', 'describe']
    const replies = []
    for (const line of lines) replies.push((await say(line)).split('\n')[0])
    const outlined = picture.diff(await captured(hud)).count
    copies[3].removeFromParent()
    for (const line of [
      'doctor next',
      'doctor select 1 5',
      'doctor select 1 27',
      'doctor outline instnace',
      'doctor outline 2',
    ])
      replies.push(await say(line))
    await hud.run('doctor select 1 1')
    replies.push(await say('doctor previous'))
    scene.add(copies[3])
    await hud.run('doctor outline')
    return { early, data, unharmed, replies, outlined, cleared: picture.diff(await captured(hud)).count }
  })
  expect(seen.early).toEqual([
    expect.stringContaining('the game has drawn no scene yet'),
    'doctor next: there is no report yet. Type: doctor',
  ])
  expect(seen.data).toMatchObject({
    findings: [{ code: 'instance', objects: 26, saves: { calls: 50 } }],
    notChecked: [{ codes: OVER_FRAMES, reason: expect.stringContaining('not drawing steadily') }],
  })
  expect(seen.unharmed).toEqual([0, true, true])
  expect(seen.replies).toEqual(
    [
      /^outlined 26 objects of finding 1$/,
      /^selected copy 1 \(o\d+\), object 3 of 26$/,
      /^selected copy 2 /,
      /copy 2/,
      /^selected copy 4 /,
      /object 5 of 26 has left the game/,
      /has 26 objects, so there is no object 27/,
      /Did you mean "instance"\?/,
      /It has: 1 instance$/,
      /^selected copy 24 /,
    ].map((pattern) => expect.stringMatching(pattern)),
  )
  expect(seen.outlined).toBeGreaterThan(100)
  expect(seen.cleared).toBe(0)
})

test('a lost context and dispose end an examination with the reason @long', async ({ run }) => {
  const texts = await run(async () => {
    const { clinic } = await loadDoctorPage()
    const { game, hud } = await clinic()
    const lose = game.gl.getExtension('WEBGL_lose_context')
    const event = (name) => new Promise((resolve) => game.renderer.domElement.addEventListener(name, resolve))
    const interrupted = async (interrupt) => {
      const reply = hud.run('doctor')
      await hud.run('wait 2')
      interrupt()
      return (await reply).text
    }
    const texts = [await interrupted(() => lose.loseContext()), (await hud.run('doctor')).text]
    lose.restoreContext()
    await event('webglcontextrestored')
    texts.push((await hud.run('doctor')).text, await interrupted(() => hud.dispose()))
    return texts
  })
  expect(texts).toEqual([
    expect.stringContaining('the GPU context was lost'),
    expect.stringContaining('context is lost'),
    'no findings',
    expect.stringContaining('disposed'),
  ])
})
