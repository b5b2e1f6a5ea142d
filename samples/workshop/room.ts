import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  PointLight,
  Scene,
  SpotLight,
  TorusKnotGeometry,
} from 'three'

function prop(geometry: BufferGeometry, color: number, x: number, y: number, z: number): Mesh {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.6 }))
  mesh.position.set(x, y, z)
  mesh.castShadow = true
  mesh.receiveShadow = true
  return mesh
}

export function createRoom(): { scene: Scene; lamp: SpotLight; sculpture: Mesh } {
  const scene = new Scene()
  scene.background = new Color(0x2c3650)
  const sculpture = prop(new TorusKnotGeometry(0.6, 0.2, 96, 12), 0x6fb7ff, 2.6, 1.9, 0.4)

  const lamp = new SpotLight(0xffe2b0, 160, 7, 0.55, 0.4)
  lamp.name = 'lamp'
  lamp.position.set(0.5, 5.6, 2)
  lamp.castShadow = true
  lamp.shadow.normalBias = 0.03
  const glow = new PointLight(0x57d98a, 6, 1.6)
  glow.name = 'glow'
  glow.position.set(-3.2, 0.7, 1.8)

  const watcher = new PerspectiveCamera(30, 1.5, 0.4, 3.5)
  watcher.name = 'security'
  watcher.position.set(-4.4, 3.4, -1.5)
  watcher.lookAt(0, 1.5, 0)

  scene.add(
    prop(new CylinderGeometry(5.5, 5.5, 0.3, 64), 0x76829c, 0, -0.15, 0),
    prop(new CylinderGeometry(0.55, 0.7, 0.35, 24), 0x30384a, -0.6, 0.17, 0),
    prop(new BoxGeometry(1, 1, 1), 0x8791a8, 2.6, 0.5, 0.4),
    new HemisphereLight(0xbcd0ff, 0x2a2438, 1.3),
    sculpture,
    lamp,
    glow,
    watcher,
  )
  return { scene, lamp, sculpture }
}
