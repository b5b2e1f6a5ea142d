// A game on WebGPURenderer: a compute shader moves the sparks, and a render pipeline adds bloom. ?fallback forces WebGL 2.
import { bloom } from 'three/addons/tsl/display/BloomNode.js'
import { color, deltaTime, Fn, hash, If, instancedArray, instanceIndex, mix, pass, uniform, uv, vec3 } from 'three/tsl'
import * as THREE from 'three/webgpu'

const SPARKS = 1500
const SPOUT_HEIGHT = 1.6

const renderer = new THREE.WebGPURenderer({ forceWebGL: new URLSearchParams(location.search).has('fallback') })
const camera = new THREE.PerspectiveCamera(40, 1, 0.1, 100)
const scene = new THREE.Scene()
document.body.append(renderer.domElement)
renderer.toneMapping = THREE.ACESFilmicToneMapping
renderer.shadowMap.enabled = true
scene.background = new THREE.Color(0x151b30)
camera.position.set(0, 4.5, 12)
camera.lookAt(0, 1.6, 0)

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio)
  renderer.setSize(innerWidth, innerHeight)
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
}
addEventListener('resize', resize)
resize()

function addPart(name: string, geometry: THREE.BufferGeometry, hex: number, y: number): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertNodeMaterial({ color: hex, flatShading: true }))
  mesh.name = name
  mesh.position.y = y
  mesh.castShadow = true
  mesh.receiveShadow = true
  scene.add(mesh)
  return mesh
}
addPart('plaza', new THREE.CylinderGeometry(5.5, 5.5, 0.2, 32), 0x56607a, -0.1)
addPart('basin', new THREE.CylinderGeometry(1.8, 1.5, 0.5, 12), 0x9aa3b5, 0.25)
addPart('spout', new THREE.CylinderGeometry(0.15, 0.4, SPOUT_HEIGHT, 8), 0xc9a27e, SPOUT_HEIGHT / 2)
const lantern = addPart('lantern', new THREE.OctahedronGeometry(0.5), 0x5cc8ff, 1.2)

const moon = new THREE.DirectionalLight(0xcfe0ff, 2)
moon.name = 'moon'
moon.position.set(-4, 8, 4)
moon.castShadow = true
scene.add(moon, new THREE.AmbientLight(0x8899cc, 0.6))

const places = instancedArray(SPARKS, 'vec3')
const velocities = instancedArray(SPARKS, 'vec3')
const place = places.element(instanceIndex)
const velocity = velocities.element(instanceIndex)
const gravity = uniform(9.8).setName('gravity')

/** Each spark always leaves the spout in its own direction. */
const angle = hash(instanceIndex).mul(2 * Math.PI)
const spread = hash(instanceIndex.add(SPARKS)).mul(1.6).add(0.3)
const launch = vec3(angle.cos().mul(spread), hash(instanceIndex.add(2 * SPARKS)).add(6), angle.sin().mul(spread))

const scatter = Fn(() => {
  const age = hash(instanceIndex.add(3 * SPARKS)).mul(1.4)
  const fall = vec3(0, gravity.mul(age), 0)
  velocity.assign(launch.sub(fall))
  place.assign(
    launch
      .sub(fall.div(2))
      .mul(age)
      .add(vec3(0, SPOUT_HEIGHT, 0)),
  )
})().compute(SPARKS)
scatter.setName('scatter sparks')

const move = Fn(() => {
  const seconds = deltaTime.min(0.05)
  velocity.y.subAssign(gravity.mul(seconds))
  place.addAssign(velocity.mul(seconds))
  If(place.y.lessThan(0), () => {
    place.assign(vec3(0, SPOUT_HEIGHT, 0))
    velocity.assign(launch)
  })
})().compute(SPARKS)
move.setName('move sparks')

const glow = uniform(4).setName('glow')
const material = new THREE.SpriteNodeMaterial({ name: 'spark' })
material.positionNode = places.toAttribute()
material.scaleNode = uniform(0.07).setName('size')
material.colorNode = mix(color(0xff5a1f), color(0xffd27a), hash(instanceIndex)).mul(glow)
material.maskNode = uv().distance(0.5).lessThan(0.5)
const sparks = new THREE.Sprite(material)
sparks.name = 'sparks'
sparks.count = SPARKS
sparks.frustumCulled = false
scene.add(sparks)

const picture = pass(scene, camera).getTextureNode()
const pipeline = new THREE.RenderPipeline(renderer, picture.add(bloom(picture, 0.35, 0.1, 1)))

await renderer.init()
void renderer.compute(scatter)
let turn = 0
await renderer.setAnimationLoop(() => {
  turn += 0.01
  lantern.position.set(3.8 * Math.cos(turn), 1.2, 3.8 * Math.sin(turn))
  lantern.rotation.y = 3 * turn
  void renderer.compute(move)
  pipeline.render()
})
