import { theme } from '../../overlay-gl/ui/theme.ts'
import { expect, openSample, test } from './fixture.js'

test('physics: a world that cannot be read gets a notice and no counts, and goes on stepping', async ({ run }) => {
  const seen = await run(async () => {
    const R = await loadRapier()
    const game = await createGame()
    const hud = await attachLoaded(game.renderer, { flags: '?overlays=physics,-stats' })
    // Becoming ready has every world read again.
    const ready = hud.ready.then(() => true)
    while (!(await Promise.race([ready, game.frame().then(() => false)])));
    const world = new R.World({ x: 0, y: -1, z: 0 })
    const body = world.createRigidBody(R.RigidBodyDesc.dynamic())
    const collider = world.createCollider(R.ColliderDesc.ball(0.1), body)
    hud.physics(world)
    const look = async (line) => {
      const picture = await game.frame(async () => {
        if (line) await hud.run(line)
        world.step()
      })
      return [picture.at(9, 9).toString(16), ...hud.read('physics').slice(1)]
    }
    let failedReads = 0
    collider.isSensor = () => {
      failedReads++
      throw new Error('no such call')
    }
    const failed = await look()
    const before = failedReads
    const later = await look()
    const readAgain = failedReads > before
    const off = await look('overlay physics off')
    delete collider.isSensor
    const mended = await look('overlay physics on')
    world.createVehicleController = undefined
    const flat = await look()
    world.contactPairsWith = undefined
    const old = await look('echo again')
    return { failed, later, readAgain, off: off[0], mended, flat, old, fell: body.translation().y < 0 }
  })
  const refused = (reason) => ['ff6b6b', 'awake -', expect.stringContaining(reason)]
  expect(seen).toEqual({
    failed: refused('no such call'),
    later: refused('no such call'),
    readAgain: false,
    off: '203040',
    mended: expect.arrayContaining(['203040', 'awake 1']),
    flat: refused('needs Rapier 3D'),
    old: refused('needs 0.12 or later'),
    fell: true,
  })
})

/** The panel's rows, and how many pixels of the world have each of these colours. */
const lookAtSample = (page, colors) =>
  page.evaluate(async (wanted) => {
    const image = await createImageBitmap(await wirehud.capture({ only: 'world' }))
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d')
    context.drawImage(image, 0, 0)
    const { data } = context.getImageData(0, 0, image.width, image.height)
    const seen = new Map(wanted.map((rgb) => [rgb, 0]))
    for (let i = 0; i < data.length; i += 4) {
      const rgb = (data[i] << 16) | (data[i + 1] << 8) | data[i + 2]
      if (seen.has(rgb)) seen.set(rgb, seen.get(rgb) + 1)
    }
    return { rows: wirehud.read('physics'), pixels: [...seen.values()] }
  }, colors)

for (const { query, rows, drawn, tag } of [
  {
    query: '',
    rows: ['physics step 80', 'asleep 4', 'static 2', 'kinematic 1', 'sensor 1', 'joints 3'],
    drawn: ['awake', 'asleep', 'static', 'kinematic', 'sensor', 'contact', 'joint'],
    tag: '',
  },
  {
    query: '&jolt',
    rows: ['physics step 80', 'asleep 5', 'static 2', 'kinematic 2', 'sensor 1', 'joints 3'],
    drawn: ['awake', 'asleep', 'static', 'kinematic', 'sensor', 'contact', 'joint'],
    tag: ' @long',
  },
  {
    query: '&octree',
    rows: ['physics steps not counted', 'awake 1', 'static 1', 'contacts 1', 'joints -'],
    drawn: ['awake', 'static', 'contact'],
    tag: ' @long',
  },
]) {
  test(`physics: the skittles sample draws each state that it has, at ?step=80${query}${tag}`, async ({ page }) => {
    await openSample(page, `skittles/?step=80&overlays=physics${query}`)
    const colors = drawn.map((name) => theme.physics[name])
    const on = await lookAtSample(page, colors)
    expect(on.rows).toEqual(expect.arrayContaining(rows))
    expect(drawn.filter((_, i) => on.pixels[i] < 10)).toEqual([])
    await page.evaluate(() => wirehud.run('overlay physics off'))
    expect(Math.max(...(await lookAtSample(page, colors)).pixels)).toBeLessThan(10)
  })
}

test("physics: a dropped-in overlay draws a cannon-es box on its mesh's pixels, now and in a past frame @long", async ({
  run,
}) => {
  const seen = await run(async (awake) => {
    await loadAuto()
    const [CANNON, { tools }] = [await loadCannon(), await loadLookBackGame()]
    const renderer = new THREE.WebGLRenderer()
    document.body.append(renderer.domElement)
    const camera = new THREE.PerspectiveCamera(50, 2)
    camera.position.z = 8
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(3, 1, 2), new THREE.MeshBasicMaterial({ color: 0x0000ff }))
    const scene = new THREE.Scene().add(mesh)
    const world = new CANNON.World()
    const body = new CANNON.Body({ mass: 1, shape: new CANNON.Box(new CANNON.Vec3(1.5, 0.5, 1)) })
    world.addBody(body)
    renderer.setAnimationLoop(() => {
      world.step(1 / 60)
      mesh.position.copy(body.position)
      mesh.quaternion.fromArray(body.quaternion.toArray())
      renderer.render(scene, camera)
    })
    while (!window.wirehud) await new Promise(requestAnimationFrame)
    const { must, picture } = tools(wirehud)
    wirehud.physics(world)
    await must('pause; overlay physics on; edit')
    body.velocity.set(9, 0, 0)
    body.angularVelocity.set(3, 6, 9)
    const look = async (line) => {
      await must(line)
      const shot = await picture()
      const [wire, face] = [shot.find(awake), shot.find(0x0000ff)]
      const gap = Math.max(...['left', 'right', 'top', 'bottom'].map((side) => Math.abs(wire[side] - face[side])))
      return { gap, left: wire.left, status: wirehud.read('physics')[0] }
    }
    return { first: await look('step 3'), now: await look('step 12'), past: await look('seek 3') }
  }, theme.physics.awake)
  // The wire covers the tips of the mesh's corners.
  expect(Math.max(seen.first.gap, seen.now.gap)).toBeLessThan(5)
  expect(seen.now.left).toBeGreaterThan(seen.first.left + 10)
  expect(seen.past).toEqual(seen.first)
})

test('physics: registerPhysics waits for an overlay, outlives one, and refuses what is no world @long', async ({
  run,
}) => {
  const seen = await run(async () => {
    const source = { colliders: () => [{ shape: { type: 'sphere', radius: 1 } }] }
    const undo = registerPhysics(source)
    const game = await createGame()
    const counts = []
    const count = async (hud) => {
      await game.frame(() => hud.run('overlay physics on'))
      counts.push(hud.read('physics').includes('static 1'))
    }
    const first = await attachLoaded(game.renderer)
    await count(first)
    first.dispose()
    const second = await attachLoaded(game.renderer)
    await count(second)
    undo()
    await count(second)
    second.dispose()
    return { counts, refusal: await Promise.try(() => registerPhysics({})).catch(({ message }) => message) }
  })
  expect(seen).toEqual({ counts: [true, true, false], refusal: expect.stringContaining('takes a Rapier World') })
})
