// A game on WebGPURenderer whose state is on the GPU. Its address may say fallback, r180, clock, timer, menu,
// reads or target.
import { attach } from 'wirehud'
import { createNodeRenderer, loadNodeThree } from '../browser/node-pipelines.js'

const query = new URLSearchParams(location.search)
const diary = (window.diary = [])
if (query.has('menu')) await import('wirehud/auto')
const three = await loadNodeThree(query.has('r180') ? 'r180' : undefined)
const { deltaTime, float, Fn, instancedArray, instanceIndex, ivec2, pass, positionLocal } = three.TSL
const { textureLoad, time, uniform, vec3 } = three.TSL

function square(name, y) {
  const mesh = new three.InstancedMesh(new three.BoxGeometry(0.4, 0.4, 0.4), new three.MeshBasicNodeMaterial(), 1)
  return Object.assign(mesh.translateY(y), { name })
}

async function play() {
  const renderer = await createNodeRenderer(three, query.has('fallback') ? 'fallback' : 'webgpu')
  const hud = query.has('menu') ? null : attach(renderer, { overlays: '-stats' })
  const camera = new three.PerspectiveCamera(50, 4 / 3).translateZ(6)
  const [ship, buoy, echo] = [square('ship', 1), square('buoy', 0), square('echo', -1)]
  const scene = new three.Scene().add(ship, buoy, echo)
  renderer.setSize(160, 120)
  document.body.append(renderer.domElement)

  // The scene's own picture pushes the ship, by the brightness of its middle.
  const scenePass = pass(scene, camera)
  const seen = query.has('target') ? textureLoad(scenePass.renderTarget.texture, ivec2(80, 60)).r : float(0)
  const [places, thrust] = [instancedArray(4, 'float'), uniform(1)]
  const sail = Fn(() => void places.element(instanceIndex).addAssign(deltaTime.mul(thrust.add(seen))))().compute(4)
  ship.material.positionNode = positionLocal.add(vec3(places.toAttribute().mul(4).sin(), 0, 0))
  buoy.material.colorNode = vec3(time.mul(3).fract(), time.fract(), 1)
  const post = new (three.RenderPipeline ?? three.PostProcessing)(renderer, scenePass)
  addEventListener('keydown', () => (thrust.value += Math.random()))

  const simulate = () => void renderer.computeAsync(sail)
  let reading = false
  async function readBack() {
    reading = true
    ;[echo.position.x] = new Float32Array(await renderer.getArrayBufferAsync(places.value))
    diary.push([performance.now(), echo.position.x])
    reading = false
  }
  let lastMs = performance.now()
  let drawn = false
  function frame() {
    if (query.has('clock')) hud.clock.advance((performance.now() - lastMs) / 1000)
    else if (drawn) simulate()
    lastMs = performance.now()
    post.render()
    if (drawn && !reading && query.has('reads')) void readBack()
    drawn = true
  }
  if (query.has('clock')) hud.clock.onTick(simulate)
  if (query.has('timer')) setInterval(frame, 20)
  else void renderer.setAnimationLoop(frame)
}

if (query.has('menu')) Object.assign(document.body.appendChild(document.createElement('button')), { onclick: play })
else await play()
