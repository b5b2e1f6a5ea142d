import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

const only = (code, saves, objects) => [expect.objectContaining({ code, saves, objects })]
const codesOf = ({ findings }) => findings.map(({ code }) => code).sort()

onEach(NODE_BACKENDS, ({ backend, release }) => {
  const long = release ? '' : ' @long'

  test('a scene with bloom and compute is healthy, and instancing saves the calls promised, live and paused', async ({
    run,
  }) => {
    const seen = await run(async () => {
      const self = await (await loadDoctorPage()).clinic({ pipeline: 'bloom', width: 64, height: 48 })
      const { game, three, scene, hud, add, calls, report } = self
      const { Fn, instancedArray, instanceIndex, uniform } = three.TSL
      const places = instancedArray(100_000, 'vec4')
      const move = Fn(() => void places.element(instanceIndex).addAssign(uniform(0.01)))().compute(64)
      self.work = () => game.renderer.compute(move)
      scene.add(new three.Sprite(new three.SpriteNodeMaterial({ positionNode: places.toAttribute().xyz })))
      const healthy = await report()
      const make = (i) =>
        new three.Mesh(new three.BoxGeometry(0.4, 0.4, 0.4), new three.MeshLambertNodeMaterial({ color: i }))
      const meshes = add(12, (i) => Object.assign(make(i), { castShadow: true }))
      const before = await calls()
      const live = await report()
      await hud.run('pause')
      const paused = await report()
      await hud.run('resume')
      const batch = new three.InstancedMesh(meshes[0].geometry, meshes[0].material, 12)
      meshes.forEach((mesh, i) => batch.setMatrixAt(i, mesh.removeFromParent().matrix))
      scene.add(Object.assign(batch, { castShadow: true }))
      return { healthy, live, paused, saved: before - (await calls()) }
    })
    expect(seen.healthy).toEqual({ findings: [], notChecked: [] })
    expect(seen.live.findings).toEqual(only('instance', { calls: seen.saved }, 12))
    expect(seen.paused.findings).toEqual(seen.live.findings)
  })

  test(`each planted fault is found, with its objects and the bytes that the API was given${long}`, async ({ run }) => {
    const seen = await run(async () => {
      const { clinic, texture, tally } = await loadDoctorPage()
      const self = await clinic({ width: 64, height: 48 })
      const { game, three, hud, add, report } = self
      const { TSL } = three
      const found = {}
      /** `make` returns the objects, and may set `self.work`. */
      const plant = async (name, make) => {
        const objects = make()
        await hud.run('wait 2')
        found[name] = (await report()).findings
        self.work = null
        for (const { geometry, material } of objects.map((object) => object.removeFromParent())) {
          material.dispose()
          if (name === 'merge') geometry.dispose()
        }
      }
      const quad = new three.PlaneGeometry(0.2, 0.2)
      const mesh = (settings, geometry = quad) => new three.Mesh(geometry, new three.MeshBasicNodeMaterial(settings))
      const named = (name, objects) => objects.map((object) => Object.assign(object, { name }))
      const shared = new three.MeshBasicNodeMaterial()

      await plant('merge', () => add(25, (i) => new three.Mesh(new three.PlaneGeometry(0.1 + i / 256, 0.1), shared)))
      await plant('materials', () => add(25, (i) => Object.assign(mesh({}), { renderOrder: i })))
      await plant('copies', () =>
        add(4, (i) => {
          const map = texture(three, 256, i < 3 ? 200 : 0)
          return mesh(i === 0 ? { colorNode: TSL.Fn(() => TSL.texture(map))() } : { map })
        }),
      )
      await plant('large', () => add(1, () => mesh({ map: texture(three, 1024) })))
      await plant('slots', () => add(3, () => Object.assign(new three.InstancedMesh(quad, shared, 4096), { count: 1 })))
      await plant('casters', () => {
        const small = new three.BoxGeometry(0.2, 0.2, 0.2)
        const casters = add(25, (i) => Object.assign(mesh({ opacity: i / 25 }, small), { castShadow: true }))
        for (const caster of casters) caster.position.set(4, -4, 1)
        return casters
      })
      await plant('compile', () => {
        const [beacon] = named(
          'beacon',
          add(1, () => mesh({})),
        )
        self.work = () => Object.assign(beacon.material, { opacityNode: TSL.float(Math.random()), needsUpdate: true })
        return [beacon]
      })
      const sheet = new three.PlaneGeometry(1, 1, 319, 319)
      const { position } = sheet.attributes
      sheet.setDrawRange(0, 6)
      const sizes = []
      if (game.device) tally(game.device.queue, 'writeBuffer', (buffer, at, data) => sizes.push(data.byteLength))
      else tally(game.gl, 'bufferSubData', (target, at, data) => sizes.push(data.byteLength))
      await plant('buffers', () => {
        self.work = () => (position.needsUpdate = true)
        return add(1, () => mesh({}, sheet))
      })
      const sent = sizes.findLast((bytes) => bytes > 1e6)
      await plant('range', () => {
        self.work = () => {
          position.addUpdateRange(0, 300)
          position.needsUpdate = true
        }
        return add(1, () => mesh({}, sheet))
      })
      await plant('canvas', () => {
        const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 512 })
        canvas.getContext('2d').fillRect(0, 0, 1, 1)
        const map = Object.assign(new three.CanvasTexture(canvas), { generateMipmaps: false })
        self.work = () => (map.needsUpdate = true)
        return named(
          'sign',
          add(1, () => mesh({ map })),
        )
      })
      await plant('look-alikes', () => {
        const tint = TSL.uniform(1)
        const [churned] = add(1, () => mesh({}, quad.clone()))
        self.work = () => {
          churned.geometry.dispose()
          churned.geometry = quad.clone()
        }
        return [
          churned,
          ...add(25, () => mesh({ colorNode: TSL.uniform(1) })),
          ...add(25, () => Object.assign(new three.Mesh(quad, shared), { count: 2 })),
          ...add(1, () => mesh({ map: texture(three, 1024), positionNode: TSL.positionLocal.mul(tint) })),
        ]
      })
      let rings = 0
      await plant('growth', () => {
        const [ring] = named(
          'ring',
          add(1, () => mesh({})),
        )
        self.work = () => {
          ring.geometry = new three.SphereGeometry(0.1, 64, 32)
          rings++
        }
        return [ring]
      })
      const [ring] = named(
        'ring',
        add(1, () => mesh({})),
      )
      for (; rings < 25; rings++) {
        ring.geometry = new three.SphereGeometry(0.1, 64, 32)
        await hud.run('wait 1')
      }
      return { ...found, sent, left: await report() }
    })
    expect(seen.merge).toEqual(only('merge', { calls: 24 }, 25))
    expect(seen.merge[0].text.includes('one BatchedMesh')).toBe(backend === 'fallback')
    expect(seen.materials).toEqual(only('same-material', { materialSwitches: 24 }, 25))
    expect(seen.copies).toEqual(only('same-texture', { bytes: 2 * 4 * 256 * 256 }, 3))
    expect(seen.large).toEqual(only('texture-size', { bytes: 4 * (1024 ** 2 - 4 ** 2) }, 1))
    expect(seen.slots).toEqual(only('instance-buffer', { bytes: 3 * 4095 * 64 }, 3))
    expect(seen.casters).toEqual(only('shadow', { calls: 25 }, 25))
    expect(seen.compile).toEqual(only('compile', { compiles: 1 }, 1))
    expect(seen.compile[0].text).toContain('for beacon')
    expect(seen.buffers).toEqual(only('upload', { uploadedBytes: seen.sent }, 1))
    expect(seen.canvas).toEqual(only('upload', { uploadedBytes: 4 * 640 * 512 }, 1))
    expect(seen.canvas[0].text).toContain('for sign')
    expect([seen.range, seen['look-alikes']]).toEqual([[], []])
    expect(seen.growth).toMatchObject([
      { code: 'growth', objects: 1, text: expect.stringContaining('ring (geometry)') },
    ])
    expect(codesOf(seen.left)).toEqual(['unused'])
  })
})
