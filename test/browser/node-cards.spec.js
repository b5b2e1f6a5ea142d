import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

onEach(NODE_BACKENDS, ({ release }) => {
  test('in a pause, each edit of a TSL uniform shows in the picture, and undo and revert take it back', async ({
    run,
  }) => {
    const seen = await run(async () => {
      const game = await createGame({ pipeline: 'straight to the canvas', width: 64, height: 48 })
      const { three, scene } = game
      const { Fn, select, uniform, uniformArray, vec3 } = three.TSL
      const tint = uniform(new three.Color(0.1234, 0, 0))
      const hidden = uniform(0).setName('opacity')
      const inner = Fn(() => vec3(uniform(new three.Vector2()), hidden))
      const steps = uniformArray([0, 0])
      const white = uniform(false).setName('white')
      const material = new three.MeshBasicNodeMaterial()
      material.userData.steps = steps
      material.colorNode = select(white, vec3(1), tint.add(inner()).add(steps.element(1)))
      scene.clear().add(Object.assign(new three.Mesh(new three.PlaneGeometry(9, 9), material), { name: 'sign' }))
      const hud = attach(game.renderer, { overlays: '-stats' })
      game.loop()
      await hud.run('wait 2; pause; select sign')
      const after = async (line) => {
        const { ok, text } = await hud.run(line)
        if (!ok) throw new Error(text)
        return pictureOf(await createImageBitmap(await hud.capture({ only: 'game' }))).at(32, 24)
      }
      const edits = ['colorNode black', 'opacity 1', 'vec2 0 0.2', 'steps 0 0.2', 'white on']
      const [shown, undone] = [[await after('describe')], []]
      for (const edit of edits) shown.push(await after(`set sign uniforms.${edit}`))
      const props = (await hud.run('props sign')).text
      const reverted = [await after('revert sign'), tint.value.r, await after('undo')]
      for (const _ of edits) undone.unshift(await after('undo'))
      return { shown, undone, reverted, props }
    })
    expect(seen.shown).toEqual([0x1f0000, 0x000000, 0x0000ff, 0x0033ff, 0x3366ff, 0xffffff])
    expect(seen.reverted).toEqual([0x1f0000, 0.1234, 0xffffff])
    expect(seen.undone).toEqual(seen.shown.slice(0, -1))
    expect(seen.props).toMatch(/^\/\* uniforms.white: true, .*uniforms.vec2: \[0, 0.2] \*\/$/)
  })

  test("the cards list a material's own uniforms and textures, and none of three's", async ({ run }) => {
    const seen = await run(async () => {
      const game = await createGame({ width: 64, height: 48 })
      const { three, scene, box, renderer } = game
      const { Fn, materialColor, screenSize, texture, time, uniform, uv } = three.TSL
      renderer.backend.draw = () => {}
      const image = (name) => Object.assign(new three.DataTexture(new Uint8Array(4), 1, 1), { name, needsUpdate: true })
      const material = new three.MeshPhysicalNodeMaterial({ map: image('skin'), anisotropy: 1, transmission: 0.5 })
      const noise = texture(image('noise'))
      material.userData.speed = uniform(2)
      material.colorNode = materialColor.mul(noise.sample(uv().add(time.mul(material.userData.speed)))).mul(noise)
      material.roughnessNode = uniform(0.5).add(uniform(0).onFrameUpdate(() => 0))
      material.emissiveNode = Fn(() => texture(image('')).rgb.mul(uniform(3)).div(screenSize.x))()
      const geometry = box.geometry.clone()
      geometry.morphAttributes.position = [geometry.attributes.position]
      for (const name of ['skinIndex', 'skinWeight'])
        geometry.setAttribute(
          name,
          new three.BufferAttribute(
            new (name === 'skinIndex' ? Uint32Array : Float32Array)(96).fill(name === 'skinWeight' && 0.25),
            4,
          ),
        )
      const hero = Object.assign(new three.SkinnedMesh(geometry, material), {
        receiveShadow: true,
        frustumCulled: false,
      })
      hero.bind(new three.Skeleton([new three.Bone()]))
      const clipped = Object.assign(new three.ClippingGroup(), { clippingPlanes: [new three.Plane()] })
      const lamps = [new three.PointLight(), new three.SpotLight(), new three.HemisphereLight()]
      for (const lamp of lamps.slice(0, 2)) Object.assign(lamp, { castShadow: true }).shadow.mapSize.setScalar(16)
      scene.add(clipped.add(hero), ...lamps)
      scene.fog = new three.Fog(0, 1, 50)
      scene.environment = new three.CubeTexture(Array(6).fill(new ImageData(16, 16)))
      scene.environment.needsUpdate = true
      await game.tick()
      const hud = attach(renderer, { overlays: '-stats' })
      game.loop()
      await hud.run('wait 2')
      const describe = async ({ id }) => (await hud.run(`describe o${id}`)).text
      return { hero: await describe(hero), box: await describe(box) }
    })
    const uniforms = JSON.parse(/^Uniforms +(.*)/m.exec(seen.hero)[1])
    expect(uniforms).toEqual({ speed: 2, roughnessNode: 0.5, float: 3, noise: 'Texture noise', texture: 'Texture' })
    expect(seen.hero.match(/^(uniforms\.\w+|map)/gm)).toEqual(['uniforms.noise', 'uniforms.texture', 'map'])
    expect(seen.hero).toMatch(/^MeshPhysicalNodeMaterial .*"nodes":"colorNode, [^"]*roughnessNode.*"transmission":0.5/m)
    expect(seen.box).not.toContain('niforms')
  })

  test(`each edit of a material's properties gives the pixels of a new material${release ? '' : ' @long'}`, async ({
    run,
  }) => {
    const wrong = await run(async () => {
      const game = await createGame({ width: 64, height: 48 })
      const { three, box, camera } = game
      camera.position.z = 2
      const make = () => {
        const map = new three.DataTexture(new Uint8Array([255, 160, 60, 255, 90, 90, 200, 100]), 1, 2)
        map.repeat.y = 2
        map.needsUpdate = true
        return new three.MeshPhongNodeMaterial({ map })
      }
      const edits = {
        'color red': (material) => material.color.set('red'),
        'emissive blue': (material) => material.emissive.set('blue'),
        'wireframe on': { wireframe: true },
        'transparent on': { transparent: true },
        'side back': { side: three.BackSide },
        'blending additive': { blending: three.AdditiveBlending },
        'depthFunc never': { depthFunc: three.NeverDepth },
        'colorWrite off': { colorWrite: false },
        'alphaTest 0.5': { alphaTest: 0.5 },
        'map.offset 0 -0.3': ({ map }) => map.offset.set(0, -0.3),
        'map.wrapT RepeatWrapping': ({ map }) => (map.wrapT = three.RepeatWrapping),
        'map.magFilter linear': ({ map }) => (map.magFilter = three.LinearFilter),
        'map.flipY on': ({ map }) => (map.flipY = true),
        'map.colorSpace SRGBColorSpace': ({ map }) => (map.colorSpace = three.SRGBColorSpace),
      }
      const expected = {}
      for (const [line, edit] of Object.entries(edits)) {
        box.material = make()
        if (typeof edit === 'function') edit(box.material)
        else Object.assign(box.material, edit)
        expected[line] = await game.frame()
      }
      Object.assign(box, { name: 'box', material: make() })
      const plain = await game.frame()
      const hud = attach(game.renderer, { overlays: '-stats' })
      game.loop()
      await hud.run('wait 2; pause')
      const wrong = []
      const gameOnly = async () => pictureOf(await createImageBitmap(await hud.capture({ only: 'game' })))
      const compare = async (line, picture) => {
        const { ok, text } = await hud.run(line)
        if (!ok || (await gameOnly()).diff(picture).count > 0) wrong.push(text)
      }
      for (const [line, picture] of Object.entries(expected)) {
        if (picture.diff(plain).count === 0) wrong.push(`${line} changes no pixel of a new material`)
        await compare(`set box ${line}`, picture)
        await compare('undo', plain)
      }
      // The same for a texture in a node graph.
      const inGraph = ({ map }) => new three.MeshPhongNodeMaterial({ colorNode: three.TSL.texture(map) })
      const linear = make()
      linear.map.magFilter = three.LinearFilter
      box.material = inGraph(linear)
      await hud.run('step')
      const smooth = await gameOnly()
      box.material = inGraph(make())
      await hud.run('step')
      if ((await gameOnly()).diff(smooth).count === 0) wrong.push('the filter changes no pixel in a graph')
      await compare('set box uniforms.colorNode.magFilter linear', smooth)
      return wrong
    })
    expect(wrong).toEqual([])
  })
})
