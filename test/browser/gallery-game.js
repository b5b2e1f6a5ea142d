// The gallery's shapes and panels, and a thumbnail of each kind of texture, on any backend.
import { addPanels } from '../../samples/gallery/panels.ts'
import { createShapes } from '../../samples/gallery/shapes.ts'

const FONT = '/node_modules/@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf'

/** No side of it is like another, so a flip or a mirror shows. */
function paintedCanvas(color) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 })
  const context = canvas.getContext('2d', { willReadFrequently: true })
  context.fillStyle = color
  context.fillRect(0, 0, 16, 16)
  context.fillStyle = '#fff'
  context.fillRect(1, 2, 8, 4)
  return canvas
}

function uploadedTextures({ three, renderer }) {
  const ramp = Array.from({ length: 16 }, (_, i) => (i % 4 === 3 ? 1 : ((i * 7) % 16) / 16))
  const bytes = Uint8Array.from(ramp, (value) => value * 255)
  const textures = {
    bytes: new three.DataTexture(bytes, 2, 2),
    red: new three.DataTexture(bytes, 4, 4, three.RedFormat),
    float: new three.DataTexture(Float32Array.from(ramp), 2, 2, three.RGBAFormat, three.FloatType),
    srgb: Object.assign(new three.CanvasTexture(paintedCanvas('#c40')), { colorSpace: three.SRGBColorSpace }),
    cube: new three.CubeTexture(['#800', '#080', '#008', '#880', '#088', '#808'].map(paintedCanvas)),
  }
  for (const texture of Object.values(textures)) renderer.initTexture(Object.assign(texture, { needsUpdate: true }))
  return textures
}

/** Unlit boxes on three sides of the origin are drawn to targets, and the game's own sun has a shadow map. */
function drawnTextures({ three, renderer, backend, sun }) {
  const scene = new three.Scene()
  scene.background = new three.Color(0x204060)
  for (const [color, ...at] of [
    [0xff8000, 0.8, 0.6, -3],
    [0x00ff80, -1, -0.5, -5],
    [0x8000ff, 2, -1, 0],
    [0xffff00, -0.5, 2, 0.5],
  ]) {
    const box = new three.Mesh(new three.BoxGeometry(), new three.MeshBasicMaterial({ color }))
    scene.add(box.translateOnAxis(v(...at), 1))
  }
  const Target = backend === 'webgl' ? three.WebGLRenderTarget : three.RenderTarget
  const packed = Object.assign(new three.DepthTexture(), {
    format: three.DepthStencilFormat,
    type: three.UnsignedInt248Type,
  })
  const targets = [
    new Target(64, 64, { type: three.HalfFloatType, depthTexture: new three.DepthTexture() }),
    new Target(64, 64, { samples: 4, depthTexture: new three.DepthTexture() }),
    new Target(64, 64, { stencilBuffer: true, depthTexture: packed }),
  ]
  for (const target of targets) {
    renderer.setRenderTarget(target)
    renderer.render(scene, new three.PerspectiveCamera(50, 1, 1, 10))
  }
  renderer.setRenderTarget(null)
  const cube = new (three.CubeRenderTarget ?? three.WebGLCubeRenderTarget)(32)
  new three.CubeCamera(0.1, 10, cube).update(renderer, scene)
  const [plain, multisampled, stencil] = targets
  return {
    target: plain.texture,
    depth: plain.depthTexture,
    'msaa-target': multisampled.texture,
    'msaa-depth': multisampled.depthTexture,
    'stencil-depth': stencil.depthTexture,
    'cube-target': cube.texture,
    shadow: sun.shadow.map.depthTexture,
  }
}

async function captureNext(game, hud, options, work) {
  const png = hud.capture(options)
  await game.tick(work)
  return pictureOf(await createImageBitmap(await png))
}

/** Pictures of the overlay alone, by name. */
export async function galleryPictures(options) {
  const game = await createGame({ ...options, width: 640, height: 600 })
  const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
  // Releases differ in which side casts a shadow.
  game.box.material.shadowSide = game.three.FrontSide
  Object.assign(game.sun.shadow.camera, { left: -1, right: 2, bottom: -1, top: 2 }).updateProjectionMatrix()
  await game.tick()
  const textures = { ...uploadedTextures(game), ...drawnTextures(game) }
  game.scene.clear()
  // From some places, the APIs round a vertex apart, and a few pixels of a line's soft edge differ. From here none does.
  game.camera.position.set(0.6, 0.5, 19.25)
  const drawShapes = createShapes(game.scene, hud)
  const shapes = () => {
    drawShapes(1)
    draw.frustum(lensOf(game), 0xffffff)
  }
  await game.tick(shapes)
  await game.tick(() => {
    hud.clock.advance(0.1)
    shapes()
  })
  const pictures = { shapes: await captureNext(game, hud, { only: 'overlay' }, shapes) }

  await hud.font(FONT, 'Привет')
  addPanels(hud)
  await game.tick(() => hud.clock.advance(0.1))
  const text = () => draw.screenText(8, 580, 'Привет, Καλημέρα 日本 🐉', 0x5cc8ff)
  pictures.panels = await captureNext(game, hud, { only: 'overlay' }, text)

  const thumbnails = Object.entries(textures).map(async ([name, texture]) => {
    hud.panel(name, (ui) => ui.image(texture), { width: 20 })
    pictures[name] = pictureOf(await createImageBitmap(await hud.capture({ panel: name })))
  })
  await game.tick()
  await Promise.all(thumbnails)
  hud.dispose()
  return pictures
}

/** A camera as its renderer leaves it, whose projection has that renderer's range of depth. */
function lensOf({ three, renderer }) {
  const lens = Object.assign(new three.PerspectiveCamera(40, 1, 1, 3), { coordinateSystem: renderer.coordinateSystem })
  lens.updateProjectionMatrix()
  return lens.translateX(2).translateY(-6.5).rotateY(-1.2)
}

const ROUNDING = 2

/** How many pixels of `a` have a channel outside the range that `b` has within `reach` pixels. */
export function differing(a, b, reach) {
  const outside = (x, y, channel) => {
    const value = a.data[(y * a.width + x) * 4 + channel]
    let [above, below] = [true, true]
    for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, b.height - 1); row++) {
      for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, b.width - 1); column++) {
        const other = b.data[(row * b.width + column) * 4 + channel]
        above &&= value > other + ROUNDING
        below &&= value < other - ROUNDING
      }
    }
    return above || below
  }
  return a.where((x, y) => a.at(x, y) !== b.at(x, y) && [0, 1, 2].some((channel) => outside(x, y, channel))).count
}

/** The same picture, upside down between a panel's title and its lower edge. */
export function flipped(picture) {
  const { width, height, data } = picture
  const [top, bottom, row] = [26, height - 8, width * 4]
  const copy = data.slice()
  for (let y = top; y < bottom; y++) copy.set(data.subarray(y * row, (y + 1) * row), (top + bottom - 1 - y) * row)
  return new picture.constructor(width, height, copy)
}
