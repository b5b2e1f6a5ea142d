import { ACESFilmicToneMapping, PerspectiveCamera, type Vector3Like, WebGLRenderer } from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'

export interface Stage {
  renderer: WebGLRenderer
  camera: PerspectiveCamera
  /** Calls `resized` now, and whenever the window changes. */
  onResize: (resized: () => void) => void
  /** Calls `frame` on each animation frame, with the seconds since the last. */
  loop: (frame: (elapsedSeconds: number) => void) => void
}

/** A renderer that fills the window, and a camera that the mouse orbits. */
export function createStage(eye: Vector3Like, target: Vector3Like, antialias: boolean): Stage {
  const renderer = new WebGLRenderer({ antialias })
  renderer.toneMapping = ACESFilmicToneMapping
  renderer.shadowMap.enabled = true
  document.body.append(renderer.domElement)

  const camera = new PerspectiveCamera(40, 1, 0.1, 200)
  camera.position.copy(eye)
  const controls = new OrbitControls(camera, renderer.domElement)
  controls.target.copy(target)
  controls.maxPolarAngle = Math.PI / 2 - 0.02
  controls.update()

  const onResize = (resized: () => void): void => {
    resized()
    addEventListener('resize', resized)
  }
  onResize(() => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2))
    renderer.setSize(innerWidth, innerHeight)
    camera.aspect = innerWidth / innerHeight
    camera.updateProjectionMatrix()
  })

  const loop = (frame: (elapsedSeconds: number) => void): void => {
    let lastMs: number | undefined
    renderer.setAnimationLoop((nowMs) => {
      frame((nowMs - (lastMs ?? nowMs)) / 1000)
      lastMs = nowMs
    })
  }
  return { renderer, camera, onResize, loop }
}
