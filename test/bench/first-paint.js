// A game that has been running for a while, and then attaches the overlay with its default panel.
import { BoxGeometry, Mesh, MeshNormalMaterial, PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { attach } from 'wirehud'

const renderer = new WebGLRenderer()
renderer.setSize(640, 360)
document.body.append(renderer.domElement)
const scene = new Scene().add(new Mesh(new BoxGeometry(), new MeshNormalMaterial()))
const camera = new PerspectiveCamera().translateZ(5)
const gl = renderer.getContext()
const nextFrame = () => new Promise(requestAnimationFrame)

function readCorner() {
  const pixels = new Uint8Array(64 * 64 * 4)
  gl.readPixels(0, 360 - 64, 64, 64, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
  return pixels
}

window.firstPaint = {
  /** Times `attach`, if asked for, and then one frame. Also says whether the corner of the picture has text. */
  async frame(withOverlay) {
    let start = performance.now()
    if (withOverlay) attach(renderer)
    const attachMs = performance.now() - start
    await nextFrame()
    start = performance.now()
    renderer.render(scene, camera)
    // The overlay paints in a microtask, which this takes in.
    await Promise.resolve()
    const frameMs = performance.now() - start
    return { attachMs, frameMs, hasText: readCorner().some((byte, i) => i % 4 < 3 && byte > 128) }
  },
}
