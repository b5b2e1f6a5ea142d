// A game as they are often written: a fixed amount on each frame, a timer, and Math.random.
import * as THREE from 'three'

const renderer = new THREE.WebGLRenderer({ antialias: true })
const camera = new THREE.PerspectiveCamera(40)
const scene = new THREE.Scene()
document.body.append(renderer.domElement)
scene.background = new THREE.Color(0x10162b)
camera.position.set(0, 9, 17)
camera.lookAt(0, -1, 0)

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio)
  renderer.setSize(innerWidth, innerHeight)
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
}
addEventListener('resize', resize)
resize()

const sun = new THREE.Mesh(new THREE.IcosahedronGeometry(1.3, 3), new THREE.MeshBasicMaterial({ color: 0xffc24d }))
sun.name = 'sun'
scene.add(sun, new THREE.PointLight(0xfff1d6, 3, 0, 0), new THREE.AmbientLight(0x8899cc, 0.7))

const arms = [0xc9a27e, 0x5cc8ff, 0xe5684d, 0xc792ea, 0x57d98a].map((color, i) => {
  const radius = 2.6 + 1.4 * i
  const planet = new THREE.Mesh(
    new THREE.IcosahedronGeometry(0.3 + 0.3 * Math.random(), 1),
    new THREE.MeshLambertMaterial({ color, flatShading: true }),
  )
  const track = new THREE.EllipseCurve(0, 0, radius, radius).getPoints(96).map(({ x, y }) => new THREE.Vector3(x, 0, y))
  const arm = new THREE.Group().add(planet.translateX(radius)).rotateY(2 * Math.PI * Math.random())
  planet.name = `planet ${i + 1}`
  scene.add(
    arm,
    new THREE.Line(new THREE.BufferGeometry().setFromPoints(track), new THREE.LineBasicMaterial({ color: 0x39456e })),
  )
  return arm
})

setInterval(() => sun.scale.setScalar(1 + 0.06 * Math.random()), 100)

function frame(): void {
  requestAnimationFrame(frame)
  arms.forEach((arm, i) => arm.rotateY(0.02 / (i + 1)))
  renderer.render(scene, camera)
}
requestAnimationFrame(frame)
