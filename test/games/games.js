// Games that were written without the overlay in mind. The first word of the query picks one. Each counts its own moves.
const name = /\w*/.exec(location.search.slice(1))[0]
const THREE = name === 'r160' ? await import('three-r160') : await import('three')
const state = (window.state = { frames: 0, steps: 0, seconds: 0 })

function setUp(renderer = new THREE.WebGLRenderer()) {
  renderer.setSize(320, 240)
  document.body.append(renderer.domElement)
  const material = new THREE.MeshBasicMaterial({ color: Math.random() * 0x7fffff + 0x800000 })
  const box = new THREE.Mesh(new THREE.BoxGeometry(), material)
  const [scene, camera] = [
    new THREE.Scene().add(box.translateX(1.2)),
    new THREE.PerspectiveCamera(50, 4 / 3).translateZ(4),
  ]
  const move = () => box.rotation.set(0.1 * ++state.frames, state.seconds + Math.random(), 0.05 * state.steps)
  return Object.assign(window, { renderer, scene, camera, box, move, render: () => renderer.render(scene, camera) })
}

const GAMES = {
  /** Draws at once, loads a texture, reads both clocks, and steps its physics on an interval. */
  raw() {
    const { box, move, render } = setUp()
    box.material.map = new THREE.TextureLoader().load('/golden/images/map.png')
    const [start, born] = [performance.now(), Date.now()]
    setInterval(() => state.steps++, 1000 / 120)
    ;(function frame() {
      state.seconds = (performance.now() - start) / 1000
      state.age = new Date() - born
      move()
      render()
      requestAnimationFrame(frame)
    })()
  },
  r160() {
    const { renderer, move, render } = setUp()
    const clock = new THREE.Clock()
    renderer.setAnimationLoop(() => ((state.seconds += clock.getDelta()), move(), render()))
  },
  /** Two halves, a minimap, and a scene for the HUD. */
  split() {
    const { renderer, scene, camera, move } = setUp()
    const above = new THREE.OrthographicCamera(-3, 3, 3, -3).translateY(5).rotateX(-Math.PI / 2)
    const hud = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(1, 0.1).translate(0, -0.9, -0.5)))
    const flat = new THREE.OrthographicCamera()
    renderer.setAnimationLoop((ms) => {
      state.seconds = (ms - (state.start ??= ms)) / 1000
      move()
      renderer.setScissorTest((renderer.autoClear = true))
      for (const [view, ...box] of [
        [camera, 0, 0, 160, 240],
        [camera, 160, 0, 160, 240],
        [above, 250, 170, 64, 64],
      ]) {
        renderer.setViewport(...box)
        renderer.setScissor(...box)
        renderer.render(scene, view)
      }
      renderer.setScissorTest((renderer.autoClear = false))
      renderer.setViewport(0, 0, 320, 240)
      renderer.render(hud, flat)
    })
  },
  async async() {
    await new Promise((resolve) => setTimeout(resolve, 200))
    const { move, render } = setUp()
    for (let start; ;) {
      const ms = await new Promise(requestAnimationFrame)
      await new Promise((resolve) => setTimeout(resolve))
      state.seconds = (ms - (start ??= ms)) / 1000
      move()
      render()
    }
  },
  /** A renderer that only probes comes first. */
  probe() {
    new THREE.WebGLRenderer().getContext()
    GAMES.r160()
  },
  /** Keeps the page's functions as it loads, as tweening libraries do. Its page has the overlay, early or late. */
  async kept() {
    const late = location.search.includes('late')
    if (!late) await import('wirehud/auto')
    const [nextFrame, now] = [requestAnimationFrame, Date.now]
    const { renderer, box, move, render } = setUp()
    const start = now()
    box.name = 'crate'
    ;(function frame() {
      state.seconds = (now() - start) / 1000
      move()
      render()
      nextFrame(frame)
    })()
    if (late) (await import('wirehud')).attach(renderer)
  },
  async tween() {
    await import('wirehud/auto')
    const { gsap } = await import('gsap')
    const { renderer, render } = setUp()
    gsap.to(state, { seconds: 1000, duration: 1000, ease: 'none' })
    renderer.setAnimationLoop(() => (state.frames++, render()))
  },
  /** It attaches the overlay itself, and has nothing on its clock. */
  async attached() {
    const { attach } = await import('wirehud')
    GAMES.raw()
    attach(renderer)
  },
  /** It gets to the clock only after a second of the page's own time. */
  async slow() {
    const { attach } = await import('wirehud')
    GAMES.r160()
    const hud = attach(renderer)
    const loading = new Promise((resolve) => setTimeout(resolve, 1000))
    hud.waitFor(loading.then(() => hud.clock.onTick(() => state.steps++)))
  },
  /** Two canvases on clocks of their own. The page's time is out of bounds. */
  async pair() {
    const { attach } = await import('wirehud')
    for (const count of ['steps', 'seconds']) {
      const { renderer, render } = setUp()
      attach(renderer, { pageTime: false }).clock.onTick(() => state[count]++)
      renderer.setAnimationLoop(() => (state.frames++, render()))
    }
  },
  overlaid: () => import('./overlaid.jsx'),
  fiber: () => import('./fiber.jsx'),
  busy: () => import('./busy.jsx'),
  controlled: () => import('./controlled.jsx'),
  async orbit() {
    const { OrbitControls } = await import('three/addons/controls/OrbitControls.js')
    GAMES.r160()
    window.controls = new OrbitControls(camera, renderer.domElement)
  },
  /** It keeps its mixer to itself. */
  mixer() {
    const { box, renderer, render } = setUp()
    const mixer = new THREE.AnimationMixer(box)
    const slide = new THREE.NumberKeyframeTrack('.position[y]', [0, 2], [0, 1])
    mixer.clipAction(new THREE.AnimationClip('Rise', 2, [slide])).play()
    renderer.setAnimationLoop(() => (mixer.update(1 / 60), render()))
  },
  animated: () => import('./animated.jsx'),
  autoFiber: () => import('wirehud/auto').then(GAMES.fiber),
  async late() {
    GAMES.r160()
    const { attach } = await import('wirehud')
    window.attachOwn = (options = { flags: false }) => (window.own = attach(renderer, options))
  },
  /** It leaves `init` to `setAnimationLoop`, and has a second loop that runs while the device is on its way. */
  async webgpu() {
    const { WebGPURenderer } = await import('three/webgpu')
    const { renderer, move, render } = setUp(new WebGPURenderer({ forceWebGL: location.search.includes('fallback') }))
    ;(function count() {
      state.steps++
      requestAnimationFrame(count)
    })()
    await renderer.setAnimationLoop(() => (move(), render()))
    state.api = renderer.backend.isWebGPUBackend ? 'webgpu' : 'fallback'
  },
  blank() {
    const { scene, renderer, render } = setUp()
    scene.clear()
    renderer.setAnimationLoop(render)
  },
  /** Starts after a debounce that checks the clock, as R3F 8's first measurement can, and then a splash screen. */
  async waiting() {
    const born = Date.now()
    setTimeout(() => (state.gaveUp = true), 20_000)
    while (Date.now() - born < 50) await new Promise((resolve) => setTimeout(resolve, 50))
    await new Promise((resolve) => setTimeout(resolve, 800))
    state.waitedMs = Date.now() - born
    GAMES.r160()
  },
  idle: setUp,
  broken() {
    console.log('starting up')
    throw new Error('the level is missing')
  },
}

void GAMES[name]()
