// A scene of many boxes, bare or with its last ten seconds kept. Each draw call is cut to one primitive.
import { BoxGeometry, Mesh, MeshBasicMaterial, PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { attach } from 'wirehud'
import { cutDraws } from './cut-draws.js'

let game = null

function addBoxes(scene, count) {
  const [geometry, material] = [new BoxGeometry(0.02, 0.02, 0.02), new MeshBasicMaterial()]
  for (let i = 0; i < count; i++) {
    const box = new Mesh(geometry, material)
    box.name = `box${i}`
    // One in a hundred is in view, so the bare frame is little more than three's own walk of the scene.
    box.position.set((i % 40) / 5 - 4, (i % 23) / 5 - 2, i % 100 === 0 ? 0 : 100)
    scene.add(box)
  }
}

window.lookBack = {
  async setUp({ objects, moving }) {
    const renderer = new WebGLRenderer()
    renderer.setSize(320, 180)
    document.body.append(renderer.domElement)
    cutDraws(renderer.getContext(), () => true)
    const scene = new Scene()
    const camera = new PerspectiveCamera(50, 320 / 180, 1, 1000)
    camera.position.z = 10
    addBoxes(scene, objects)
    const movers = Array.from({ length: moving }, (_, i) => scene.children[1 + (i * objects) / moving])
    game = { renderer, scene, camera, movers, frames: 0, hud: null }
  },

  async attach() {
    game.hud = attach(game.renderer, { overlays: '-stats' })
    await game.hud.run('clear')
    await this.run(130)
  },

  async must(line) {
    const reply = await game.hud.run(line)
    if (!reply.ok) throw new Error(reply.text)
    return reply
  },

  /** Runs frames of one tick each, back to back. Returns the milliseconds of each, with the overlay's part. */
  async run(count) {
    const times = []
    for (let i = 0; i < count; i++) {
      if (i % 10 === 0) await new Promise(requestAnimationFrame)
      const startMs = performance.now()
      const seconds = ++game.frames / 60
      game.hud?.clock.advance(1 / 60)
      for (const [n, box] of game.movers.entries()) {
        box.position.x += 0.01 * Math.sin(seconds + n)
        box.position.y += 0.01 * Math.cos(seconds + n)
        box.position.z += 0.01 * Math.sin(2 * seconds + n)
        box.rotation.set(seconds, n + seconds / 2, 0)
      }
      game.renderer.render(game.scene, game.camera)
      // The overlay ends the frame in a microtask that is queued before this one.
      await Promise.resolve()
      times.push(performance.now() - startMs)
    }
    return times
  },

  /** The milliseconds until a line has replied. */
  async time(line) {
    const startMs = performance.now()
    await game.hud.run(line)
    return performance.now() - startMs
  },
}
