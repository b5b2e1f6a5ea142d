import { expect, test } from './fixture.js'

for (const pipeline of ['plain', 'three r160', 'addons composer']) {
  const tag = pipeline === 'plain' ? '' : ' @long'
  test(`in a pause, each edit gives the pixels of a twin game, and undo takes each back: ${pipeline}${tag}`, async ({
    run,
  }) => {
    const { wrong, steps } = await run(async (name) => {
      const build = async () => {
        const game = await createGame({ pipeline: name, width: 160, height: 120 })
        const { three, scene, box } = game
        const glow = { value: 0 }
        box.name = 'box'
        box.material.onBeforeCompile = (shader) => {
          shader.uniforms.glow = glow
          shader.fragmentShader = `uniform float glow;\n${shader.fragmentShader}`.replace(
            /\}\s*$/,
            'gl_FragColor.g += glow; }',
          )
        }
        box.geometry.morphAttributes.position = [box.geometry.clone().scale(2, 1, 1).attributes.position]
        box.geometry.morphAttributes.position[0].name = 'wide'
        box.updateMorphTargets()
        const fragmentShader = 'uniform vec2 mix2; void main() { gl_FragColor = vec4(mix2, 0.5, 1.0); }'
        const uniforms = { mix2: { value: new three.Vector2() } }
        const sign = new three.Mesh(new three.PlaneGeometry(), new three.ShaderMaterial({ uniforms, fragmentShader }))
        const herd = new three.InstancedMesh(new three.BoxGeometry(0.4, 0.4, 0.4), new three.MeshBasicMaterial(), 2)
        for (const i of [0, 1]) {
          herd.setMatrixAt(i, new three.Matrix4().setPosition(-2, i, 0))
          herd.setColorAt(i, new three.Color(1, 1, 1))
        }
        const mixer = new three.AnimationMixer(sign)
        const track = new three.NumberKeyframeTrack('.position[x]', [0, 1], [2, 1])
        const action = mixer.clipAction(new three.AnimationClip('Slide', 1, [track])).play()
        mixer.update(0)
        sign.userData.mixer = mixer
        scene.add(Object.assign(sign, { name: 'sign' }), Object.assign(herd, { name: 'herd' }))
        return Object.assign(game, { glow, sign, herd, mixer, action })
      }
      const [game, twin] = [await build(), await build()]
      const { three, box, sign, herd, camera } = twin
      const hud = attach(game.renderer, { overlays: '-stats' })
      game.loop()
      await hud.run('wait 2; pause; select box')
      const edits = {
        'box uniforms.glow 0.5': () => (twin.glow.value = 0.5),
        'sign uniforms.mix2 1 0.25': () => sign.material.uniforms.mix2.value.set(1, 0.25),
        'box morphs.wide 0.5': () => (box.morphTargetInfluences[0] = 0.5),
        'box map.magFilter linear': () =>
          Object.assign(box.material.map, { magFilter: three.LinearFilter, needsUpdate: true }),
        'box castShadow off': () => (box.castShadow = false),
        'box side back': () => Object.assign(box.material, { side: three.BackSide, needsUpdate: true }),
        'box blending additive': () =>
          Object.assign(box.material, { blending: three.AdditiveBlending, needsUpdate: true }),
        'herd instance1.position -1 2 0': () => {
          herd.setMatrixAt(1, new three.Matrix4().setPosition(-1, 2, 0))
          herd.instanceMatrix.needsUpdate = true
        },
        'herd instance0.color red': () => {
          herd.setColorAt(0, new three.Color('red'))
          herd.instanceColor.needsUpdate = true
        },
        'herd count 1': () => (herd.count = 1),
        'sign Slide.time 0.5': () => twin.mixer.setTime(0.5),
        'Scene camera.fov 70': () => Object.assign(camera, { fov: 70 }).updateProjectionMatrix(),
        'sign layers 3': () => sign.layers.set(3),
      }
      const twinPicture = () => {
        twin.render()
        return pictureOf(twin.renderer.domElement)
      }
      const pictures = [twinPicture()]
      const wrong = []
      const gameOnly = async () => pictureOf(await createImageBitmap(await hud.capture({ only: 'game' })))
      const compare = async (line, expected) => {
        const { ok, text } = await hud.run(line)
        if (!ok || (await gameOnly()).diff(expected).count > 0) wrong.push(text)
      }
      for (const [line, edit] of Object.entries(edits)) {
        edit()
        pictures.push(twinPicture())
        if (pictures.at(-1).diff(pictures.at(-2)).count === 0) wrong.push(`${line} changes no pixel of the twin`)
        await compare(`set ${line}`, pictures.at(-1))
      }
      for (const picture of pictures.slice(0, -1).reverse()) await compare('undo', picture)
      return { wrong, steps: (await hud.run('undo')).data.redoSteps }
    }, pipeline)
    expect([wrong, steps]).toEqual([[], 13])
  })
}

test("a slider's drag is one step, and the buttons and Ctrl+Z undo and redo it", async ({ run, page }) => {
  await run(async () => {
    window.game = await createGame({ width: 900, height: 400 })
    game.box.name = 'crate'
    window.keys = []
    addEventListener('keydown', ({ code }) => keys.push(code))
    window.hud = attach(game.renderer, { overlays: '-stats' })
    game.loop()
    await hud.run('edit; select crate; wait 2')
  })
  const opacity = () => run(() => game.box.material.opacity)
  // The opacity slider's row.
  const y = 242
  const drag = async (from, ...stops) => {
    await page.mouse.move(from, y)
    await page.mouse.down()
    for (const x of stops) {
      const before = await opacity()
      await page.mouse.move(x, y)
      await expect.poll(opacity).not.toBe(before)
    }
    await page.mouse.up()
    await run(() => hud.run('wait 2'))
    return opacity()
  }
  const first = await drag(810, 790, 770, 750)
  const second = await drag(750, 730, 720)
  await page.keyboard.press('Control+z')
  await expect.poll(opacity).toBe(first)
  await page.mouse.click(650, 42)
  await expect.poll(opacity).toBe(1)
  await page.keyboard.press('Control+Shift+Z')
  await expect.poll(opacity).toBe(first)
  await page.mouse.click(810, 42)
  await expect.poll(opacity).toBe(second)
  expect(await run(() => keys)).not.toContain('KeyZ')

  await run(() => hud.run('edit off'))
  await page.keyboard.press('Control+z')
  expect([await run(() => keys.at(-1)), await opacity()]).toEqual(['KeyZ', second])
})

test('the panel shows the picked instance, or the one whose number is typed', async ({ run }) => {
  const shown = await run(async () => {
    const game = await createGame()
    const herd = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 3)
    for (const i of [0, 1, 2]) herd.setMatrixAt(i, new THREE.Matrix4().setPosition(2 * i - 4, 0, 0))
    game.scene.clear().add(herd)
    const hud = attach(game.renderer, { overlays: '-stats' })
    game.loop()
    const after = async (line) => {
      await hud.run(line)
      return /▾ Instance \d\n.*/.exec(hud.read('inspector').join('\n'))?.[0]
    }
    return [await after('wait 2; pick 0 0'), await after('click inspector/instance 1')]
  })
  expect(shown).toEqual(['▾ Instance 2\nposition 0 0 0', '▾ Instance 1\nposition -2 0 0'])
})

test("the injected script finds a mixer of the page's three, in a game that was held from the start", async ({
  hud,
  page,
}) => {
  await hud.open('/test/games/?mixer', { step: 3 })
  await hud.run('set Mesh Rise.time 1')
  expect(await page.evaluate(() => box.position.y)).toBe(0.5)
})

test("under R3F, drei's mixer is found in a pause, and a delete is undone until its component unmounts", async ({
  hud,
  page,
}) => {
  await hud.open('/test/games/?animated', { step: 3 })
  await hud.run('set Lift Rise.time 1; delete Lift; undo')
  expect(await page.evaluate(() => [box.position.y, box.parent.children.indexOf(box)])).toEqual([0.5, 0])
  await hud.run('redo; resume')
  await page.evaluate(() => setShown(false))
  await page.waitForFunction(() => !box.__r3f)
  expect((await hud.reply('undo')).text).toContain('its component has since unmounted')
  expect(await page.evaluate(() => box.parent)).toBeNull()
})
