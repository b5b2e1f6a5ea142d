// A game with slow functions, and no overlay.
import { Mesh, PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { findPath, sortUnits } from './paths.js'

const renderer = new WebGLRenderer()
renderer.setSize(64, 64)
document.body.append(renderer.domElement)
const [scene, camera] = [new Scene().add(new Mesh()), new PerspectiveCamera()]
const state = Object.assign(window, { renderer, stallMs: 0, sum: 0 })

function spend(ms) {
  for (const end = performance.now() + ms; performance.now() < end;);
}

function gameLoop() {
  requestAnimationFrame(gameLoop)
  // Two calls each, so that a minifier keeps the functions.
  for (const half of [0, 1]) state.sum += half ? findPath(600_000) + sortUnits(150_000) : findPath(1) + sortUnits(1)
  spend(state.stallMs)
  state.stallMs = 0
  renderer.render(scene, camera)
}

document.getElementById('save').addEventListener('click', function saveGame() {
  spend(300)
})
state.spawnLater = () =>
  setTimeout(function spawnWave() {
    spend(300)
  })
gameLoop()
