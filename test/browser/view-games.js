// Games that get their world to the canvas in different ways. The world has one red marker, and its camera is named `world`.
import * as THREE from 'three'
import { StereoEffect } from 'three/addons/effects/StereoEffect.js'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { RenderPixelatedPass } from 'three/addons/postprocessing/RenderPixelatedPass.js'
import { SSAARenderPass } from 'three/addons/postprocessing/SSAARenderPass.js'

const [WIDTH, HEIGHT] = [240, 160]
export const MARKER = new THREE.Vector3(1.5, 1, 0)

function plane(width, height, material, x = 0, y = 0, z = 0) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(width, height), new THREE.MeshBasicMaterial(material))
  mesh.position.set(x, y, z)
  return mesh
}

function lens(name, x, y, z, aspect = WIDTH / HEIGHT, fov = 50) {
  const camera = Object.assign(new THREE.PerspectiveCamera(fov, aspect, 0.1, 100), { name })
  camera.position.set(x, y, z)
  camera.updateMatrixWorld()
  return camera
}

function flat(name, halfWidth, halfHeight, z = 10) {
  const camera = new THREE.OrthographicCamera(-halfWidth, halfWidth, halfHeight, -halfHeight, 0.1, 100)
  return Object.assign(camera.translateZ(z), { name })
}

const target = (width, height) => new THREE.WebGLRenderTarget(width, height)
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i))

function composerOf({ renderer }, ...passes) {
  const composer = new EffectComposer(renderer)
  for (const pass of [...passes, new OutputPass()]) composer.addPass(pass)
  return composer
}

/** Steps of a frame. */
function stepsOf({ renderer, scene }) {
  const into = (where, camera, what = scene) => {
    renderer.setRenderTarget(where)
    renderer.render(what, camera)
    renderer.setRenderTarget(null)
  }
  const within = (box, work, viewport = box) => {
    renderer.setViewport(...viewport)
    renderer.setScissor(...box)
    renderer.setScissorTest(true)
    work()
    renderer.setScissorTest(false)
    renderer.setViewport(0, 0, WIDTH, HEIGHT)
  }
  const over = (what, camera) => {
    const { background } = what
    what.background = null
    renderer.autoClear = false
    renderer.clearDepth()
    renderer.render(what, camera)
    renderer.autoClear = true
    what.background = background
  }
  return { into, within, over }
}

const LEFT = [0, 0, WIDTH / 2, HEIGHT]
const RIGHT = [WIDTH / 2, 0, WIDTH / 2, HEIGHT]
const inOrder =
  (...steps) =>
  () =>
    steps.forEach((step) => step())

function arrayCamera({ renderer }, ratio = renderer.getPixelRatio()) {
  const cameras = many(4, (i) => {
    const viewport = new THREE.Vector4((i % 2) * 120, (i >> 1) * 80, 120, 80).multiplyScalar(ratio)
    return Object.assign(lens('', i - 1, i / 2, 6 + i / 2), { viewport })
  })
  return Object.assign(new THREE.ArrayCamera(cameras).translateZ(10), { name: 'world' })
}

function gun(layer) {
  return many(6, (i) => {
    const part = plane(0.02, 0.02, { color: 0x888888 }, -0.2 + i * 0.03, -0.2, 9)
    part.layers.set(layer)
    return part
  })
}

/** `panes` is how often the marker gets shapes, and `slack` how many pixels the game's own picture may be off by. */
export const GAMES = {
  'a top-down pass, then RenderPixelatedPass': {
    slack: 3,
    setUp(game, { into }) {
      const [map, above] = [target(512, 512), flat('map', 9, 9)]
      const composer = composerOf(game, new RenderPixelatedPass(4, game.scene, game.camera))
      return inOrder(
        () => into(map, above),
        () => composer.render(),
      )
    },
  },
  'an ArrayCamera': {
    panes: 4,
    setUp(game) {
      const camera = arrayCamera(game)
      return () => game.renderer.render(game.scene, camera)
    },
  },
  'an ArrayCamera in a composer, at pixel ratio 2': {
    panes: 4,
    pixelRatio: 2,
    setUp(game) {
      const composer = composerOf(game, new RenderPass(game.scene, arrayCamera(game)))
      return () => composer.render()
    },
  },
  'a larger portal of the same shape before and after a composer with its own pixel ratio': {
    slack: 2,
    setUp(game, { into }) {
      const [portal, other] = [target(720, 480), lens('portal', -2, 0, 30)]
      const composer = composerOf(game, new RenderPass(game.scene, game.camera))
      composer.setPixelRatio(0.5)
      const after = target(720, 480)
      return inOrder(
        () => into(portal, other),
        () => composer.render(),
        () => into(after, other),
      )
    },
  },
  'a low-resolution world in a letterbox, and a large minimap on a quad': {
    slack: 2,
    setUp({ renderer, camera }, { into }) {
      const [low, map, above, front] = [target(90, 60), target(512, 512), flat('map', 4, 4), flat('screen', 120, 80)]
      const screen = new THREE.Scene()
      screen.add(plane(180, 120, { map: low.texture }, -25, 10), plane(50, 50, { map: map.texture }, 60, -50, 1))
      return inOrder(
        () => into(low, camera),
        () => renderer.render(screen, front),
        () => into(map, above),
      )
    },
  },
  'a world shown on a plane that fills a perspective camera': {
    setUp({ renderer, camera }, { into }) {
      const [picture, front] = [target(WIDTH, HEIGHT), lens('screen', 0, 0, 1, 1.5, 90)]
      const screen = new THREE.Scene().add(plane(3, 2, { map: picture.texture }))
      return inOrder(
        () => into(picture, camera),
        () => renderer.render(screen, front),
      )
    },
  },
  'a busier scene on a monitor in an orthographic world': {
    setUp({ renderer, scene }, { into }) {
      const [feed, watcher, camera] = [target(720, 480), lens('security', 0, 0, 10), flat('world', 6, 4)]
      const room = new THREE.Scene().add(...many(20, (i) => plane(0.2, 0.2, {}, i / 5)))
      scene.add(plane(3, 2, { map: feed.texture }, -4, 2))
      return inOrder(
        () => into(feed, watcher, room),
        () => renderer.render(scene, camera),
      )
    },
  },
  'a normal pass before and a depth pass after': {
    setUp(game, { into }) {
      const composer = composerOf(game, new RenderPass(game.scene, game.camera))
      const pass = (material, where) => () => {
        game.scene.overrideMaterial = material
        into(where, game.camera)
        game.scene.overrideMaterial = null
      }
      const [normals, depth] = [new THREE.MeshNormalMaterial(), new THREE.MeshDepthMaterial()]
      return inOrder(pass(normals, target(480, 320)), () => composer.render(), pass(depth, target(480, 320)))
    },
  },
  'a weapon of more parts than the world, on a layer, after a composer': {
    setUp(game, { over }) {
      const weapon = lens('weapon', 0, 0, 10, 1.5, 30)
      weapon.layers.set(1)
      game.scene.add(...gun(1))
      const composer = composerOf(game, new RenderPass(game.scene, game.camera))
      return inOrder(
        () => composer.render(),
        () => over(game.scene, weapon),
      )
    },
  },
  'a busier sky first, and a busier weapon scene last': {
    setUp({ renderer, scene, camera }, { over }) {
      const sky = new THREE.Scene().add(
        ...many(8, (i) => plane(1, 1, { color: 0x223355, depthWrite: false }, i, 0, -20)),
      )
      const [above, hands, weapon] = [
        lens('sky', 0, 0, 0),
        new THREE.Scene().add(...gun(0)),
        lens('weapon', 0, 0, 10, 1.5, 30),
      ]
      return inOrder(
        () => renderer.render(sky, above),
        () => over(scene, camera),
        () => over(hands, weapon),
      )
    },
  },
  'a split screen with an inset': {
    panes: 2,
    setUp({ renderer, scene }, { within }) {
      const [one, two, above] = [lens('world', 0, 0, 10, 0.75), lens('two', 2, 2, 8, 0.75), flat('map', 4, 4)]
      const view = (box, camera) => () => within(box, () => renderer.render(scene, camera))
      return inOrder(view(LEFT, one), view(RIGHT, two), view([0, 0, 40, 40], above))
    },
  },
  'one camera and one composer at two places': {
    panes: 2,
    setUp(game, { within }) {
      const composer = composerOf(game, new RenderPass(game.scene, game.camera))
      const view = (box, x, near) => () => {
        Object.assign(game.camera, { aspect: 0.75, near }).position.x = x
        game.camera.updateProjectionMatrix()
        within(box, () => composer.render())
      }
      return inOrder(view(LEFT, 0, 0.1), view(RIGHT, 3, 5))
    },
  },
  'two cameras that only the scissor keeps apart': {
    panes: 2,
    setUp({ renderer, scene }, { within }) {
      const view = (box, camera) => () => within(box, () => renderer.render(scene, camera), [0, 0, WIDTH, HEIGHT])
      return inOrder(view(LEFT, lens('world', 4, 0, 10)), view(RIGHT, lens('two', -1, 2, 10)))
    },
  },
  'tiles by setViewOffset': {
    setUp({ renderer, scene, camera }, { within }) {
      const tile = (box) => () => {
        camera.setViewOffset(WIDTH, HEIGHT, ...box)
        within(box, () => renderer.render(scene, camera))
      }
      return inOrder(tile(LEFT), tile(RIGHT))
    },
  },
  StereoEffect: {
    panes: 2,
    camera: 'perspective',
    setUp({ renderer, scene, camera }) {
      const effect = new StereoEffect(renderer)
      effect.setEyeSeparation(1)
      camera.focus = 5
      return () => effect.render(scene, camera)
    },
  },
  'a low-resolution world on a quad whose arrays were dropped after the upload': {
    slack: 2,
    setUp({ renderer, camera }, { into }) {
      const [low, front] = [target(120, 80), flat('screen', 1, 1)]
      const screen = new THREE.Scene().add(plane(2, 2, { map: low.texture }))
      for (const attribute of Object.values(screen.children[0].geometry.attributes))
        attribute.onUpload(() => (attribute.array = null))
      return inOrder(
        () => into(low, camera),
        () => renderer.render(screen, front),
      )
    },
  },
  supersampling: {
    setUp(game) {
      const pass = Object.assign(new SSAARenderPass(game.scene, game.camera), { sampleLevel: 2 })
      const composer = composerOf(game, pass)
      return () => composer.render()
    },
  },
  'a minimap on every other frame': {
    setUp(game, { into }) {
      const [map, other] = [target(720, 480), lens('map', -2, 0, 30)]
      const composer = composerOf(game, new RenderPass(game.scene, game.camera))
      let frame = 0
      return inOrder(
        () => frame++ % 2 && into(map, other),
        () => composer.render(),
      )
    },
  },
}

function pipelineOf({ three, renderer, scene }, camera) {
  const pipeline = new (three.RenderPipeline ?? three.PostProcessing)(renderer)
  pipeline.outputNode = three.TSL.pass(scene, camera)
  return () => pipeline.render()
}

/** The same on `WebGPURenderer`, whose viewports and render targets count from the top. */
export const NODE_GAMES = {
  'an ArrayCamera at pixel ratio 2': {
    panes: 4,
    pixelRatio: 2,
    setUp(game) {
      const camera = arrayCamera(game, 1)
      return () => game.renderer.render(game.scene, camera)
    },
  },
  'an ArrayCamera in a pass node, at pixel ratio 2': {
    panes: 4,
    pixelRatio: 2,
    setUp: (game) => pipelineOf(game, arrayCamera(game, game.three.REVISION === '180' ? 1 : 2)),
  },
  'a screen split into unequal rows': {
    panes: 2,
    setUp({ renderer, scene }, { within }) {
      const view = (box, camera) => () => within(box, () => renderer.render(scene, camera))
      return inOrder(
        view([0, 0, WIDTH, 96], lens('world', 0, 0, 8, 2.5)),
        view([0, 96, WIDTH, 64], lens('two', 2, 2, 6, 3.75)),
      )
    },
  },
  'two cameras that only the scissor keeps apart': GAMES['two cameras that only the scissor keeps apart'],
  'a low-resolution world on a quad that is off centre': {
    slack: 2,
    setUp({ renderer, camera }, { into }) {
      const [low, front] = [new THREE.RenderTarget(90, 60), flat('screen', 120, 80)]
      const screen = new THREE.Scene().add(plane(150, 100, { map: low.texture }, 20, -15))
      const { uv } = screen.children[0].geometry.attributes
      for (let i = 0; i < uv.count; i++) uv.setY(i, 1 - uv.getY(i))
      return inOrder(
        () => into(low, camera),
        () => renderer.render(screen, front),
      )
    },
  },
}

export const gamesOf = (backend) => (backend === 'webgl' ? GAMES : NODE_GAMES)

export async function createViewGame(name) {
  const { setUp, pixelRatio } = gamesOf(gameDefaults.backend)[name]
  const game = await createGame({ width: WIDTH, height: HEIGHT, pixelRatio })
  game.scene.clear().add(plane(1.2, 1.2, { color: 0xff0000 }, ...MARKER), plane(1, 1, { color: 0x555555 }, -2, -2))
  game.camera = lens('world', 0, 0, 10)
  game.render = setUp(game, stepsOf(game))
  return game
}

/** The centres of the patches of a colour. Pixels within 6 CSS pixels of a patch's box belong to it. */
function patches(picture, matches) {
  const boxes = []
  picture.where((x, y) => {
    const rgb = picture.at(x, y)
    if (!matches(rgb >> 16, (rgb >> 8) & 255, rgb & 255)) return false
    const point = new THREE.Vector2(x, y)
    const box = boxes.find((each) => each.distanceToPoint(point) < picture.width / 40)
    if (box) box.expandByPoint(point)
    else boxes.push(new THREE.Box2(point, point.clone()))
  })
  return boxes.map((box) => box.getCenter(new THREE.Vector2()))
}

const red = (r, g, b) => r > 150 && g < 70 && b < 70
const green = (r, g, b) => g > 150 && r < 100 && b < 100

/** How many patches each kind of shape leaves on the marker, and how many elsewhere. `frame(work)` gives a picture. */
export async function shapesOnMarker(frame, pen, slack = 1) {
  const markers = patches(await frame(), red)
  const count = async (work, within) => {
    await frame(work)
    const found = patches(await frame(work), green)
    const on = found.filter((centre) => markers.some((marker) => marker.distanceTo(centre) <= within)).length
    return [on, found.length - on]
  }
  const tested = pen.pen({ depth: 'hide', width: 3 })
  const dot = (z) => () => tested.line(MARKER.clone().setZ(z), MARKER.clone().setZ(z + 0.001), 0x00ff00)
  return {
    point: await count(() => pen.point(MARKER, 0x00ff00), slack + 0.5),
    label: await count(() => pen.text(MARKER, 'H', 0x00ff00), slack + 3),
    inFront: await count(dot(0.05), slack + 1),
    behind: await count(dot(-0.3), slack + 1),
  }
}

export const onMarker = (panes) => ({ point: [panes, 0], label: [panes, 0], inFront: [panes, 0], behind: [0, 0] })
