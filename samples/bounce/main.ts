// A game with a bug to find: the balls land, and do not bounce. It imports no wirehud, since the Vite plugin adds that.
import * as THREE from 'three'
import { Ball } from './ball.ts'

const STEP_SECONDS = 1 / 60

const renderer = new THREE.WebGLRenderer({ antialias: true })
const camera = new THREE.PerspectiveCamera(40)
const scene = new THREE.Scene()
document.body.append(renderer.domElement)
scene.background = new THREE.Color(0x10162b)
camera.position.set(0, 4, 13)
camera.lookAt(0, 2, 0)

const floor = new THREE.Mesh(new THREE.BoxGeometry(9, 0.2, 4), new THREE.MeshLambertMaterial({ color: 0x39456e }))
const sun = new THREE.DirectionalLight(0xfff1d6, 2.5)
floor.position.y = -0.1
sun.position.set(3, 8, 5)
scene.add(floor, sun, new THREE.AmbientLight(0x8899cc, 0.9))

const balls = [new Ball('red', 0xe5684d, 0.4), new Ball('green', 0x57d98a, 0.6), new Ball('blue', 0x5cc8ff, 0.5)]

function drop(): void {
  balls.forEach((ball, i) => {
    ball.mesh.position.set(2.5 * (i - 1), 3 + i, 0)
    ball.velocity.set(0, 0, 0)
    scene.add(ball.mesh)
  })
}

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio)
  renderer.setSize(innerWidth, innerHeight)
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
}

function frame(): void {
  requestAnimationFrame(frame)
  for (const ball of balls) ball.move(STEP_SECONDS)
  renderer.render(scene, camera)
}

addEventListener('resize', resize)
addEventListener('keydown', (event) => {
  if (event.code === 'Space') drop()
})
resize()
drop()
requestAnimationFrame(frame)
