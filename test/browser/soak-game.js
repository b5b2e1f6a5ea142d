/**
 * Runs in the test page, after `installPlayer`. It defines `soak`, whose rounds play a plain three.js game, dispose of the
 * overlay, and tell what is left. `furnished` adds what the lines of soak-lines.js refer to. `losses` adds losses of
 * the context, which only `WebGLRenderer` survives.
 */
export async function setUpGame({ seed, pipeline, furnished = false, losses = false }) {
  const [rapier, cannon, { attachDevtools, Body, createHeadlessGame, Transform }] = await Promise.all([
    loadRapier(),
    furnished && loadCannon(),
    loadEngine(),
  ])
  const alive = new Set()
  const after = (prototype, name, note) => {
    const call = prototype[name]
    prototype[name] = function (...args) {
      const result = call.apply(this, args)
      note(this, args[0], result)
      return result
    }
  }
  const made = (_, __, object) => object && alive.add(object)
  for (const kind of ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Query']) {
    after(WebGL2RenderingContext.prototype, `create${kind}`, made)
    after(WebGL2RenderingContext.prototype, `delete${kind}`, (_, object) => alive.delete(object))
  }
  for (const kind of window.GPUDevice ? ['Buffer', 'Texture', 'QuerySet'] : []) {
    after(GPUDevice.prototype, `create${kind}`, made)
    after(window[`GPU${kind}`].prototype, 'destroy', (object) => alive.delete(object))
  }

  const game = await createGame({ width: 400, height: 300, pipeline })
  const { three, backend, renderer, gl, scene, camera, box } = game
  const canvas = renderer.domElement
  const world = new rapier.World({ x: 0, y: -9.8, z: 0 })
  const spare = box.clone()
  const furniture = furnished ? furnish() : null
  await game.ticks(furnished ? 2 : 0)
  const bare = await game.frame()

  /** Adds named objects, a second view, a finding for `doctor`, two more kinds of physics, and state to go back to. */
  function furnish() {
    const add = (name, x, y, material) => {
      const mesh = Object.assign(new three.Mesh(box.geometry, material), { name })
      mesh.position.set(x, y, 0)
      mesh.scale.setScalar(0.4)
      scene.add(mesh)
      return mesh
    }
    box.name = 'crate'
    const stone = new three.MeshBasicMaterial({ color: 0x999999 })
    for (let i = 0; i < 24; i++) add(`stone${i}`, i / 4 - 3, -1.2, stone)
    const spinner = add('spinner', 2, 1, stone)
    const target = new (backend === 'webgl' ? three.WebGLRenderTarget : three.RenderTarget)(32, 32)
    target.texture.name = 'mirror'
    const mirror = add('mirror', -2, 1, new three.MeshBasicMaterial({ map: target.texture }))
    const [spy, { render }] = [camera.clone(), game]
    game.render = () => {
      // WebGPU refuses three's own textures for a canvas of no size.
      if (backend === 'webgpu' && canvas.width * canvas.height === 0) return
      mirror.visible = false
      renderer.setRenderTarget(target)
      renderer.render(scene, spy)
      renderer.setRenderTarget(null)
      mirror.visible = true
      render()
    }

    const cannonWorld = new cannon.World()
    cannonWorld.addBody(new cannon.Body({ mass: 1, shape: new cannon.Sphere(0.3) }))
    spinner.body = cannonWorld.bodies[0]
    const collider = { shape: { type: 'box', size: v(1, 1, 1) }, state: 'awake', body: { object: box, mass: 2 } }
    const turn = (angle) => void (spinner.rotation.z = angle)
    return {
      reset: () => turn(0),
      register(hud) {
        hud.physics(cannonWorld)
        hud.physics({ colliders: () => [collider], contacts: () => [v(0, -0.5, 0)] })
        hud.expose('angle', () => spinner.rotation.z)
        hud.snapshots({ save: () => spinner.rotation.z, restore: turn })
        hud.script('look', 'frame\ntree')
        const pen = draw.pen({ channel: 'marks' })
        hud.clock.onTick((seconds) => {
          cannonWorld.step(seconds)
          turn(spinner.rotation.z + seconds)
          pen.box(spinner.position, 0.6)
        })
      },
    }
  }

  let [hud, engine] = []
  const frame = () =>
    game.tick(() => {
      hud.clock.advance(1 / 60)
      draw.box(v(), 1, 0xff0000)
    })
  const player = createPlayer({ seed, canvas, frame })
  const { random, pick } = player
  /** An edit outlasts its overlay, as it should, so it is taken back while that can be done. */
  async function undoEdits() {
    if (furnished && hud) await player.undoAll()
  }

  async function mount() {
    await undoEdits()
    hud?.dispose()
    hud = attach(renderer, { storage: false })
    hud.physics(world)
    hud.clock.onTick(() => {
      world.step()
      draw.sphere(v(), 1)
    })
    hud.panel('broken', () => JSON.parse('{'))
    hud.verb({ name: 'explode', run: () => (random(2) ? Promise.reject(new Error('late')) : JSON.parse('{')) })
    furniture?.register(hud)
    await player.use(hud)
  }
  async function switchEngine() {
    await undoEdits()
    engine?.dispose()
    engine = engine ? null : await createHeadlessGame()
    if (engine) attachDevtools(engine)
  }
  const once = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve, { once: true }))
  const loser = losses && gl.getExtension('WEBGL_lose_context')
  async function loseContext() {
    await Promise.all([once('webglcontextlost'), loser.loseContext()])
    await game.ticks(1, () => void hud.run('overlay gpu'))
    alive.clear()
    await Promise.all([once('webglcontextrestored'), loser.restoreContext()])
  }
  function changeWorld() {
    const body = world.bodies.getAll()[random(8)]
    if (body) world.removeRigidBody(body)
    else world.createCollider(rapier.ColliderDesc.ball(0.5), world.createRigidBody(rapier.RigidBodyDesc.dynamic()))
    if (random(2)) scene.add(spare)
    else spare.removeFromParent()
    engine?.world.queryFirst(Body)?.destroy()
    engine?.world.spawn(Transform, Body)
  }
  function restoreSize() {
    renderer.setPixelRatio(1)
    renderer.setSize(400, 300)
  }
  /** Ends the states in which most lines are refused. */
  async function recover() {
    restoreSize()
    if (engine) await switchEngine()
  }

  const SIZES = [
    [0, 0],
    [1, 300],
    [400, 2],
    [200, 100],
    [400, 300],
  ]
  const OFTEN = [...player.noise, changeWorld, ...(furnished ? [recover] : [])]
  const SELDOM = [
    mount,
    () => renderer.setSize(...pick(SIZES)),
    () => renderer.setPixelRatio(pick([0.5, 1, 1.5])),
    switchEngine,
    ...(losses ? [loseContext] : []),
  ]
  const act = () => pick(random(12) === 0 ? SELDOM : OFTEN)()

  async function round(play) {
    await mount()
    const refused = await play()
    await undoEdits()
    // A last loss has three make all of its own objects anew, so that any more are the overlay's.
    if (losses) await loseContext()
    await game.ticks(3)
    for (const part of [engine, hud]) part?.dispose()
    hud = engine = null
    spare.removeFromParent()
    furniture?.reset()
    restoreSize()
    await game.ticks(2)
    const changedPixels = (await game.frame()).diff(bare).count
    return { refused, crashes: player.takeCrashes(), changedPixels, objects: alive.size }
  }

  window.soak = {
    game,
    actions: (count) =>
      round(async () => {
        for (let i = 0; i < count; i++) {
          await act()
          await frame()
        }
        return []
      }),
    lines: (lines) => round(() => player.deal(lines, { act, calm: () => recover().then(mount) })),
    /** A loss ends an overlay on `WebGPURenderer`, so this is no round. Returns the replies that show a crash. */
    async loseAmid(lines) {
      await mount()
      const started = []
      for (let i = 0; i < 12; i++) {
        started.push(player.start(pick(lines)))
        if (random(2)) await frame()
      }
      if (game.device) game.device.destroy()
      else gl.getExtension('WEBGL_lose_context').loseContext()
      await player.waitFor(...started)
      await game.until(() => hud.notices.some(({ id }) => id === 'wirehud.failed'))
      return player.takeCrashes()
    },
  }
}
