// What the tests of view modes and solo share.
export { Text } from 'troika-three-text'
export { default as fontUrl } from '@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf?url'

export const MODES = ['wireframe', 'unlit', 'normals', 'uv', 'overdraw', 'draws']
export const BACKGROUND = 0x16191f

/** Attaches to a game, and starts its loop. `shot(line)` runs a line, and gives the picture with no overlay. */
export async function start(game, options) {
  const hud = await attachLoaded(game.renderer, { overlays: '-stats', ...options })
  game.loop()
  await hud.ready
  const shot = async (line = 'wait 1') => {
    const { ok, text } = await hud.run(line)
    if (!ok) throw new Error(`${line}: ${text}`)
    return pictureOf(await createImageBitmap(await hud.capture({ only: 'game' })))
  }
  const end = () => {
    game.renderer.setAnimationLoop(null)
    hud.dispose()
    game.renderer.dispose()
    game.renderer.forceContextLoss()
    game.renderer.domElement.remove()
  }
  return { hud, shot, end }
}

/** The colour that the panel's legend gives for a number of surfaces. */
export function legendOf(hud) {
  const steps = hud.read('viewmode').flatMap((row) => {
    const [, from, hex] = /^(\d+)\+? #(\w{6})$/.exec(row) ?? []
    return from ? [[Number(from), parseInt(hex, 16)]] : []
  })
  return (count) => steps.findLast(([from]) => from <= count)[1]
}

export function addPlane({ three, scene }, material, x = 0, y = 0, z = 0, size = 1) {
  const made = material.isMaterial ? material : new three.MeshBasicMaterial(material)
  const mesh = new three.Mesh(new three.PlaneGeometry(size, size), made)
  mesh.position.set(x, y, z)
  scene.add(mesh)
  return mesh
}

/** The colour of a picture at a point of the world. */
export function colorAt(picture, { camera, three }, x, y, z = 0) {
  const at = new three.Vector3(x, y, z).project(camera)
  return picture.at(Math.floor(((at.x + 1) / 2) * picture.width), Math.floor(((1 - at.y) / 2) * picture.height))
}

export const channels = (rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255]
export const near = (a, b, slack = 1) => channels(a).every((value, i) => Math.abs(value - channels(b)[i]) <= slack)

/** Counts the context's objects that are alive, from now on. */
export function countLive(gl) {
  const live = new Set()
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'Program', 'VertexArray']) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)]
    gl[`create${kind}`] = () => {
      const made = create()
      live.add(made)
      return made
    }
    gl[`delete${kind}`] = (made) => {
      live.delete(made)
      remove(made)
    }
  }
  return live
}
