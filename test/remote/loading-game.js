// A game that starts several kinds of load at once. Each adds a tile of a random colour when it ends.
import * as THREE from 'three'
import { DRACOLoader } from '/three/examples/jsm/loaders/DRACOLoader.js'
import { GLTFLoader } from '/three/examples/jsm/loaders/GLTFLoader.js'

const query = new URLSearchParams(location.search)
const renderer = new THREE.WebGLRenderer()
renderer.setSize(320, 240)
document.body.append(renderer.domElement)
const scene = new THREE.Scene()
const camera = new THREE.PerspectiveCamera(50, 4 / 3).translateZ(10)
const day = new Date().getHours() === 12 && (1000).toLocaleString() === '1,000'
scene.background = new THREE.Color(day ? 'skyblue' : 'black')
const state = (window.state = { ended: [] })
renderer.setAnimationLoop(() => renderer.render(scene, camera))

const readChunks = async (url) => {
  const reader = (await fetch(url)).body.getReader()
  while (!(await reader.read()).done);
}
const LOADS = {
  gltf: (at) => new GLTFLoader().loadAsync(at('model.gltf')),
  draco: (at) => new DRACOLoader().setDecoderPath('/three/examples/jsm/libs/draco/').loadAsync(at('triangle.drc')),
  audio: (at) => new THREE.AudioLoader().loadAsync(at('beep.wav')),
  bitmap: (at) => new THREE.ImageBitmapLoader().loadAsync(at('map.png')),
  texture: (at) => new THREE.TextureLoader().loadAsync(at('map.png')),
  file: (at) => new THREE.FileLoader().loadAsync(at('large.bin')),
  chunks: (at) => readChunks(at('large.bin')),
  json: async (at) => (await fetch(at('model.gltf'))).json(),
  xhr: (at) =>
    new Promise((onload, onerror) => {
      const request = Object.assign(new XMLHttpRequest(), { onload, onerror })
      request.open('GET', at('model.gltf'))
      request.send()
    }),
  module: (at) => import(at('module.js')),
  missing: (at) => new THREE.TextureLoader().loadAsync(at('missing')),
  cut: (at) => new THREE.FileLoader().loadAsync(at('cut')),
  undecodable: (at) => new THREE.ImageBitmapLoader().loadAsync(at('beep.wav')),
  aborted(at) {
    const controller = new AbortController()
    const response = fetch(at('silent'), controller)
    controller.abort()
    return response
  },
  events: async (at) => (await fetch(at('events'))).body.getReader().read(),
  silent: (at) => fetch(at('silent')),
  endless: (at) => readChunks(at('endless')),
  async polling(at) {
    while (!state.ended.includes('json')) await (await fetch(at('model.gltf'))).text()
  },
}

window.load = (kinds) =>
  kinds.map(async (kind, place) => {
    const delay = 70 * (query.has('reversed') ? kinds.length - place : place)
    const name = await LOADS[kind]((file) => `/after/${delay}/${kind}/${file}`).then(
      () => kind,
      () => `${kind} failed`,
    )
    const tile = new THREE.Mesh(
      new THREE.PlaneGeometry(0.8, 3),
      new THREE.MeshBasicMaterial({ color: Math.random() * 0xffffff }),
    )
    scene.add(tile.translateX(place - 5))
    state.ended.push(name)
    console.log(`ended ${state.ended.join()} in ${new Intl.DateTimeFormat().resolvedOptions().timeZone}`)
  })
void window.load(query.get('loads')?.split(',') ?? [])

for (let i = 0; i < Number(query.get('objects')); i++) scene.add(new THREE.Object3D())
