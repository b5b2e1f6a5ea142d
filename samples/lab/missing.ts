import {
  BoxGeometry,
  type BufferGeometry,
  type Camera,
  Group,
  type Light,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Plane,
  PlaneGeometry,
  type Scene,
  ShaderMaterial,
  TextureLoader,
  Vector3,
  type WebGLRenderer,
} from 'three'
import type { Hud } from 'wirehud'

/** Only the main camera has it, so the pond, the ball and the screen do not show a crate that is meant to be missing. */
const LAYER = 1

interface Planted {
  readonly crate: Mesh<BufferGeometry, Material>
  readonly shelf: Group
  /** The crate's own. */
  readonly paint: MeshStandardMaterial
  readonly lights: readonly Light[]
}

const MISSPELT = /* glsl */ `uniform vec3 tint;
void main() {
  gl_FragColor = vec4(tnit, 1.0);
}`

const FAULTS = {
  none() {},
  hidden({ shelf }) {
    shelf.visible = false
  },
  layers: ({ crate }) => crate.layers.set(5),
  behind({ crate }) {
    crate.position.z = 40
  },
  far: ({ crate }) => crate.position.set(-30, -80, -260),
  'stale-bounds'({ crate }) {
    crate.geometry.translate(-60, 0, 0).computeBoundingSphere()
    const { position } = crate.geometry.attributes
    for (let i = 0; i < position.count; i++) position.setX(i, position.getX(i) + 60)
  },
  nan({ crate }) {
    crate.position.x = NaN
  },
  'zero-scale': ({ shelf }) => shelf.scale.setScalar(0),
  'draw-range': ({ crate }) => crate.geometry.setDrawRange(0, 0),
  'back-face'({ crate }) {
    crate.geometry = new PlaneGeometry().rotateY(Math.PI)
  },
  opacity: ({ paint }) => paint.setValues({ transparent: true, opacity: 0 }),
  clipped({ paint }) {
    paint.clippingPlanes = [new Plane(new Vector3(0, -1, 0), -5)]
  },
  covered({ shelf }) {
    const board = new Mesh(new PlaneGeometry(2.4, 2.4), new MeshBasicMaterial({ color: 0x8a6f4d }))
    board.name = 'board'
    board.position.set(0, 0.4, 1)
    board.layers.set(LAYER)
    shelf.add(board)
  },
  unlit({ lights }) {
    for (const light of lights) light.intensity = 0
  },
  metal: ({ paint }) => paint.setValues({ metalness: 1, roughness: 0.1 }),
  'no-normals'({ crate, lights }) {
    crate.geometry.attributes.normal.array.fill(0)
    for (const light of lights) if ('isHemisphereLight' in light) light.intensity = 0
  },
  'vertex-colors'({ paint }) {
    paint.vertexColors = true
  },
  'black-color': ({ paint }) => paint.color.set(0),
  'no-uv'({ crate, paint, shelf }) {
    crate.geometry.deleteAttribute('uv')
    paint.map = (shelf.parent!.getObjectByName('banner') as Mesh<BufferGeometry, MeshBasicMaterial>).material.map
  },
  texture({ paint }) {
    paint.map = new TextureLoader().load('crate-wood.png')
  },
  shader({ crate }) {
    crate.material = new ShaderMaterial({ fragmentShader: MISSPELT })
  },
} satisfies Record<string, (planted: Planted) => unknown>

/** A verb that puts a crate with one fault before the pond, for `why crate` to find. */
export function addMissing(hud: Hud, renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
  let undo = (): void => {}

  function plant(fault: keyof typeof FAULTS): () => void {
    const paint = new MeshStandardMaterial({ color: 0xd9a05b })
    const crate = new Mesh(new BoxGeometry(), paint)
    crate.name = 'crate'
    crate.layers.set(LAYER)
    const shelf = new Group().add(crate)
    shelf.name = 'shelf'
    shelf.position.set(0.7, 1.2, 5)
    const lights = scene.children.filter((child): child is Light => 'isLight' in child)
    const intensities = lights.map(({ intensity }) => intensity)
    scene.add(shelf)
    camera.layers.enable(LAYER)
    renderer.localClippingEnabled = true
    FAULTS[fault]({ crate, shelf, paint, lights })
    return () => {
      shelf.removeFromParent()
      for (const { geometry, material } of shelf.children as Planted['crate'][]) {
        geometry.dispose()
        material.dispose()
      }
      for (const [i, light] of lights.entries()) light.intensity = intensities[i]
      camera.layers.disable(LAYER)
      renderer.localClippingEnabled = false
    }
  }

  hud.verb({
    name: 'lab crate',
    help: 'Add a crate that has one fault, for why crate. Left out, take it away',
    args: { fault: { type: 'enum', values: Object.keys(FAULTS), optional: true } },
    run: ({ fault }) => {
      undo()
      undo = fault ? plant(fault as keyof typeof FAULTS) : () => {}
    },
  })
}
