// The globals that browser tests use: three, wirehud, and small games to attach to.
import * as THREE from 'three'
import { attach, draw, registerPhysics } from 'wirehud'
import { createNodeRenderer, loadNodeThree, NODE_PIPELINES } from './node-pipelines.js'
import { PIPELINES } from './pipelines.js'

const nextFrame = () => new Promise(requestAnimationFrame)

class Picture {
  constructor(width, height, data) {
    Object.assign(this, { width, height, data })
  }

  /** The colour at x, y from the top left, as 0xRRGGBB. */
  at(x, y) {
    const i = (y * this.width + x) * 4
    return (this.data[i] << 16) | (this.data[i + 1] << 8) | this.data[i + 2]
  }

  /** The count and box of the pixels that pass `test`. */
  where(test) {
    const found = { count: 0, left: Infinity, top: Infinity, right: -1, bottom: -1 }
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        if (!test(x, y)) continue
        found.count++
        found.left = Math.min(found.left, x)
        found.top = Math.min(found.top, y)
        found.right = Math.max(found.right, x)
        found.bottom = Math.max(found.bottom, y)
      }
    }
    return found
  }

  find(rgb) {
    return this.where((x, y) => this.at(x, y) === rgb)
  }

  /** The pixels that differ from another picture's, leaving out any for which `allowed` is true. */
  diff(other, allowed = () => false) {
    const [a, b] = [this, other].map(({ data }) => new Uint32Array(data.buffer))
    return this.where((x, y) => a[y * this.width + x] !== b[y * this.width + x] && !allowed(x, y))
  }
}

function pictureOf(source) {
  const context = new OffscreenCanvas(source.width, source.height).getContext('2d', { willReadFrequently: true })
  context.drawImage(source, 0, 0)
  return new Picture(source.width, source.height, context.getImageData(0, 0, source.width, source.height).data)
}

/** `backend` is webgl, webgpu or fallback, which is `WebGPURenderer` on WebGL 2. `release` may be r180 for the last two. */
const gameDefaults = { backend: 'webgl', release: undefined, renderer: undefined }

async function createRenderer({ backend, release, pipeline, options }) {
  const { parameters, old, setUp } = (backend === 'webgl' ? PIPELINES : NODE_PIPELINES)[pipeline]
  if (backend === 'webgl') {
    const three = old ? await import('three-r160') : THREE
    return { three, setUp, renderer: new three.WebGLRenderer({ ...parameters, ...options }) }
  }
  const three = await loadNodeThree(release)
  return { three, setUp, renderer: await createNodeRenderer(three, backend, { ...parameters, ...options }) }
}

/** A lit, textured box on a floor, with shadows, seen from +Z. `frame` draws one frame and returns its picture. */
async function createGame({
  backend = gameDefaults.backend,
  release = gameDefaults.release,
  pipeline = 'plain',
  width = 320,
  height = 240,
  pixelRatio = 1,
  renderer: options = gameDefaults.renderer,
  orthographic,
} = {}) {
  const { three, renderer, setUp } = await createRenderer({ backend, release, pipeline, options })
  renderer.setPixelRatio(pixelRatio)
  renderer.setSize(width, height)
  renderer.shadowMap.enabled = true
  renderer.domElement.style.display = 'block'
  document.body.append(renderer.domElement)

  const camera = orthographic
    ? new three.OrthographicCamera(-4, 4, 3, -3, 0.1, 100)
    : new three.PerspectiveCamera(50, width / height, 0.1, 100)
  camera.position.set(0, 0, 6)
  const scene = new three.Scene()
  scene.background = new three.Color(0x203040)
  const map = new three.DataTexture(new Uint8Array([255, 160, 60, 255, 90, 90, 200, 255]), 1, 2)
  map.flipY = map.needsUpdate = true
  const box = new three.Mesh(new three.BoxGeometry(), new three.MeshLambertMaterial({ map }))
  const floor = new three.Mesh(new three.BoxGeometry(6, 0.2, 4), new three.MeshLambertMaterial({ color: 0x778877 }))
  const sun = new three.DirectionalLight(0xffffff, 2)
  box.rotation.set(0.4, 0.6, 0)
  floor.position.y = -1.5
  sun.position.set(1, 4, 2)
  sun.shadow.mapSize.setScalar(128)
  box.castShadow = floor.receiveShadow = sun.castShadow = true
  scene.add(box, floor, sun, new three.AmbientLight(0xffffff, 0.5))

  const game = {
    three,
    backend,
    renderer,
    scene,
    camera,
    box,
    sun,
    gl: backend === 'webgpu' ? null : renderer.getContext(),
    device: renderer.backend?.device,
    render: () => renderer.render(scene, camera),
  }
  await setUp?.(game)
  /** Draws a frame. The await lets the overlay paint. */
  game.tick = async (work) => {
    await nextFrame()
    work?.()
    game.render()
    await Promise.resolve()
  }
  game.ticks = async (count, work) => {
    for (let i = 0; i < count; i++) await game.tick(work)
  }
  game.frame = (work) => game.tick(work).then(() => pictureOf(renderer.domElement))
  /** Draws frames until `done` is true, or fails. */
  game.until = async (done, work) => {
    for (let i = 0; i < 300; i++) {
      await game.tick(work)
      if (done()) return
    }
    throw new Error(`300 frames passed without ${done}`)
  }
  game.loop = (work) =>
    renderer.setAnimationLoop(() => {
      work?.()
      game.render()
    })
  return game
}

/** Counts calls of some of a context's methods. */
function countCalls(gl, pattern) {
  const counts = { total: 0 }
  for (const name of Object.keys(WebGL2RenderingContext.prototype).filter((key) => pattern.test(key))) {
    const original = gl[name]
    if (typeof original !== 'function') continue
    gl[name] = (...args) => {
      counts.total++
      counts[name] = (counts[name] ?? 0) + 1
      return original.apply(gl, args)
    }
  }
  return counts
}

/** `clear` waits for the parts that load on demand, after which verbs and panels act at once. */
async function attachLoaded(...args) {
  const hud = attach(...args)
  await hud.run('clear')
  return hud
}

/** Waits only where the backend itself loads on demand, so that the game's next frame is painted over. */
const attachTo = async ({ backend, renderer }, options) =>
  (backend === 'webgl' ? attach : attachLoaded)(renderer, options)

Object.assign(window, {
  THREE,
  attach,
  attachLoaded,
  attachTo,
  draw,
  registerPhysics,
  createGame,
  gameDefaults,
  countCalls,
  nextFrame,
  pictureOf,
  v: (x = 0, y = 0, z = 0) => new THREE.Vector3(x, y, z),
  captured: async (hud) => pictureOf(await createImageBitmap(await hud.capture())),
  /** The numbers in the row of a panel that starts with `label`. A dash gives none. */
  figures: (hud, panel, label) => {
    const row = hud.read(panel).find((text) => text.trim().startsWith(label))
    if (row === undefined) throw new Error(`no row "${label}" in ${hud.read(panel).join(' | ')}`)
    return (
      row
        .trim()
        .slice(label.length)
        .replace(/\(.*\)|,/g, '')
        .match(/\d+(\.\d+)?/g) ?? []
    ).map(Number)
  },
  busy: (ms) => {
    for (const end = performance.now() + ms; performance.now() < end;);
  },
  loadNodeThree,
  loadGalleryGame: () => import('./gallery-game.js'),
  loadPickScenes: () => import('./pick-scenes.js'),
  loadDrawGames: () => import('./draw-games.js'),
  loadWhyCases: () => import('./why-cases.js'),
  loadViewModeGames: () => import('./view-mode-games.js'),
  loadHeldGames: () => import('./held-games.js'),
  loadDoctorPage: () => import('./doctor-page.js'),
  loadInspector: () => import('three/addons/inspector/Inspector.js'),
  loadProfilePage: () => import('./profile-page.js'),
  loadLookBackGame: () => import('./look-back-game.js'),
  /** A second copy of wirehud, from its source, whose overlays a test can look into. */
  loadAttach: () => import('../../overlay-gl/attach.ts'),
  loadAuto: () => import('wirehud/auto'),
  loadViewGames: () => import('./view-games.js'),
  loadDreiGames: () => import('./view-games-drei.jsx'),
  loadCannon: () => import('cannon-es'),
  loadKoota: () => import('koota'),
  loadEngine: () => import('wirehud/engine'),
  loadBvh: () => import('three-mesh-bvh'),
  loadOrbitControls: () => import('three/addons/controls/OrbitControls.js'),
  loadRapier: async () => {
    const { default: rapier } = await import('@dimforge/rapier3d-compat')
    await rapier.init()
    return rapier
  },
})
