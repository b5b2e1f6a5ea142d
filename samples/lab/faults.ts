import { DataTexture, Mesh, MeshStandardMaterial, type Scene, TextureLoader, TorusGeometry } from 'three'
import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js'
import type { Hud } from 'wirehud'

const HAZE = {
  name: 'HazeShader',
  uniforms: { tDiffuse: { value: null } },
  vertexShader: 'varying vec2 vUv; void main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }',
  fragmentShader: /* glsl */ `
    uniform sampler2D tDiffuse;
    varying vec2 vUv;
    void main() {
      gl_FragColor = vec4(0.0);
      for (float i = 0.0; i < 48.0; i++) gl_FragColor += texture2D(tDiffuse, vUv + vec2(cos(i), sin(i)) * i * 1e-4) / 48.0;
    }`,
}

/** Verbs that each plant one fault, for the panels to find. Returns what must run in each frame. */
export function addFaults(hud: Hud, scene: Scene, composer: EffectComposer): () => void {
  const haze = new ShaderPass(HAZE)
  haze.enabled = false
  composer.insertPass(haze, 1)
  let stallMs = 0
  let ringsToLeak = 0
  let ring: Mesh | null = null

  hud.verb({
    name: 'lab haze',
    help: 'Add a slow shader, for overlay gpu',
    args: { state: { type: 'boolean', default: true } },
    run: ({ state }) => {
      haze.enabled = state
    },
  })
  hud.verb({
    name: 'lab stall',
    help: 'Spend this long in the next frame, for hitches',
    args: { ms: { type: 'number', min: 0, max: 2000, default: 120 } },
    run: ({ ms }) => {
      stallMs = ms
    },
  })
  hud.verb({
    name: 'lab leak',
    help: 'Show a ring a frame and never dispose of one, for memory mark',
    args: { rings: { type: 'integer', min: 1, max: 600, default: 10 } },
    run: ({ rings }) => {
      ringsToLeak = rings
    },
  })
  hud.verb({
    name: 'lab lose',
    help: 'Load a texture that is not there, for overlay streaming',
    run: () =>
      new TextureLoader().loadAsync('lily-pad.png').catch(() => console.error('could not load %s', 'lily-pad.png')),
  })

  return () => {
    if (stallMs > 0) {
      hud.begin('pathfinding')
      const endMs = performance.now() + stallMs
      while (performance.now() < endMs) {
        // Busy-wait, as slow game code would.
      }
      hud.end()
      stallMs = 0
    }
    ring?.removeFromParent()
    if (ringsToLeak === 0) return
    ringsToLeak--
    const map = new DataTexture(new Uint8Array(4 * 256 ** 2).fill(220), 256, 256)
    map.name = 'ring paint'
    map.needsUpdate = true
    ring = new Mesh(new TorusGeometry(1.4, 0.05), new MeshStandardMaterial({ map }))
    ring.name = 'ring'
    scene.add(ring.translateY(1.6))
  }
}
