// A game that depends on all that a recording keeps. `window.diary` is its own account of what it saw.
import * as THREE from 'three'

const query = new URLSearchParams(location.search)
const diary = (window.diary = [])
const note = (what) => diary.push(`${what} ${performance.now()} ${Date.now()} ${Math.random()}`)

function box(name, color) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(0.4, 0.4, 0.4), new THREE.MeshBasicMaterial({ color }))
  return Object.assign(mesh, { name })
}

function play(connect) {
  const renderer = new THREE.WebGLRenderer()
  const scene = new THREE.Scene()
  const camera = new THREE.PerspectiveCamera(50).translateZ(6)
  const [ship, rock] = [box('ship', 0xffaa00), box('rock', 0x00aaff)]
  const advance = connect?.(renderer, { ship })
  const held = new Set()
  scene.add(ship, rock)
  document.body.append(renderer.domElement)
  const resize = () => {
    renderer.setSize(innerWidth, innerHeight - 30)
    camera.aspect = innerWidth / (innerHeight - 30)
    camera.updateProjectionMatrix()
  }
  resize()
  addEventListener('resize', () => (resize(), (rock.scale.x = innerWidth / 320)))

  const ACTIONS = {
    async KeyL() {
      await (await fetch('/golden/images/map.png')).arrayBuffer()
      const map = await new THREE.TextureLoader().loadAsync('/golden/images/map.png')
      const crate = box('crate', 0xffffff).translateY(Math.random())
      crate.material.map = map
      scene.add(crate)
      note('loaded')
    },
    KeyK() {
      const worker = new Worker(URL.createObjectURL(new Blob(['postMessage(Math.random())'])))
      worker.onmessage = ({ data }) => (rock.position.z = data)
    },
    KeyI: () => requestIdleCallback((deadline) => note(`idle ${deadline.timeRemaining()}`)),
    KeyT: () => setTimeout(() => note('timeout'), 0),
    // The planted bug: only a jump while moving right sinks the ship.
    Space: () => (ship.position.y += held.has('KeyD') && !query.has('fixed') ? -2 : 0.25),
    KeyX() {
      throw new Error('the ship exploded')
    },
  }
  addEventListener('keydown', ({ code, target }) => {
    if (target.type === 'password') return
    held.add(code)
    note(code)
    void ACTIONS[code]?.()
  })
  addEventListener('keyup', ({ code }) => held.delete(code))
  renderer.domElement.addEventListener('pointermove', ({ clientX }) => (ship.rotation.z = clientX / 100))
  addEventListener('touchstart', ({ touches }) => note(`touch ${touches[0].clientX}`))
  setInterval(async () => {
    await Promise.resolve()
    rock.position.x = Math.random() - 0.5
    note('interval')
  }, 37)

  let lastMs = performance.now()
  window.frameCount = 0
  renderer.setAnimationLoop((nowMs) => {
    const seconds = (nowMs - lastMs) / 1000
    lastMs = nowMs
    window.frameCount++
    advance?.(seconds)
    ship.position.x += (held.has('KeyD') - held.has('KeyA')) * seconds
    rock.position.y = Math.sin(Date.now() / 300) + (query.has('changed') && window.frameCount >= 7 ? 1e-9 : 0)
    const [pad] = navigator.getGamepads()
    note(pad ? `stick ${pad.axes[0]}` : 'frame')
    renderer.render(scene, camera)
  })
  Object.assign(window, { ship })
}

export function start(connect) {
  document.body.insertAdjacentHTML('beforeend', '<button>Play</button><input type="password" />')
  if (query.has('menu')) document.querySelector('button').onclick = () => play(connect)
  else if (query.has('slow')) void new THREE.FileLoader().loadAsync('/golden/images/map.png').then(() => play(connect))
  else play(connect)
}
