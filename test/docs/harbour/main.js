// The game of the guides. It knows nothing of wirehud, and has no faults: a test plants those from its guide's diffs.
import * as THREE from 'three'
import { findRoute } from './route.js'
import { createScene } from './scenery.js'
import { sail, ship } from './ship.js'

const renderer = new THREE.WebGLRenderer({ antialias: true })
renderer.setSize(innerWidth, innerHeight)
document.body.append(renderer.domElement)

const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight)
camera.position.set(9, 9, 17)
camera.lookAt(0, -1.2, 0)

const scene = createScene().add(ship)
const gull = scene.getObjectByName('gull')
let route
let lastMs

renderer.setAnimationLoop((nowMs) => {
  const seconds = Math.min((nowMs - (lastMs ?? nowMs)) / 1000, 0.05)
  lastMs = nowMs
  sail(seconds)
  route ??= findRoute()
  gull.position.copy(route[Math.floor(nowMs / 50) % route.length])
  renderer.render(scene, camera)
})
