import {
  BoxGeometry,
  CircleGeometry,
  Color,
  CubeCamera,
  CylinderGeometry,
  DepthTexture,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  SphereGeometry,
  WebGLCubeRenderTarget,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three'
import { Reflector } from 'three/addons/objects/Reflector.js'

const PILLARS = [0xe07a5f, 0xf2cc8f, 0x81b29a, 0x7aa5d2, 0xb48ead, 0xf4f1de, 0xd9a05b]

/** A ring of pillars around a mirror pond, a chrome ball over it, and a screen that shows a second camera's picture. */
export class Pond {
  readonly scene = new Scene()
  readonly banner = new MeshBasicMaterial()
  readonly #cubeCamera = new CubeCamera(0.5, 40, new WebGLCubeRenderTarget(96))
  readonly #ball = new Mesh(
    new SphereGeometry(0.9, 32, 16),
    new MeshBasicMaterial({ color: new Color(2.6, 2.4, 2.2), envMap: this.#cubeCamera.renderTarget.texture }),
  )
  readonly #water = new Reflector(new CircleGeometry(3.4, 48), {
    textureWidth: 640,
    textureHeight: 360,
    color: 0x8fa8c8,
    multisample: 0,
  })
  readonly #watchTarget = new WebGLRenderTarget(256, 144, { depthTexture: new DepthTexture(256, 144) })
  readonly #watchCamera = new PerspectiveCamera(50, 16 / 9, 2, 30)
  readonly #screen = new Mesh(new PlaneGeometry(3.2, 1.8), new MeshBasicMaterial({ map: this.#watchTarget.texture }))

  constructor() {
    const { scene } = this
    scene.background = new Color(0x303c5c)
    const moon = new DirectionalLight(0xdfe8ff, 2.2)
    moon.name = 'moon'
    moon.castShadow = true
    moon.position.set(-6, 10, 6)
    moon.shadow.normalBias = 0.05
    Object.assign(moon.shadow.camera, { left: -7, right: 7, top: 7, bottom: -7, near: 4, far: 22 })

    const ground = new Mesh(new CylinderGeometry(6.2, 6.4, 0.4, 48), new MeshLambertMaterial({ color: 0x6b7690 }))
    ground.name = 'ground'
    ground.receiveShadow = true
    ground.position.y = -0.21
    const stone = new BoxGeometry(0.6, 1, 0.6)
    stone.name = 'pillar'
    PILLARS.forEach((color, i) => {
      const pillar = new Mesh(stone, new MeshLambertMaterial({ color }))
      const angle = Math.PI * (0.85 + (1.3 * i) / (PILLARS.length - 1))
      pillar.scale.y = 1.4 + (i % 3) * 0.6
      pillar.position.set(4.7 * Math.cos(angle), pillar.scale.y / 2, 4.7 * Math.sin(angle))
      pillar.rotation.y = -angle
      pillar.castShadow = true
      scene.add(pillar)
    })

    const flag = new Mesh(new PlaneGeometry(1.4, 1.4), this.banner)
    flag.name = 'banner'
    flag.position.set(-2.6, 3.6, -4.2)
    this.#water.name = 'pond'
    this.#water.rotation.x = -Math.PI / 2
    this.#ball.name = 'chrome ball'
    this.#ball.castShadow = true
    this.#ball.add(this.#cubeCamera)
    this.#screen.name = 'screen'
    this.#screen.position.set(1.8, 3.7, -4.4)
    this.#watchCamera.position.set(-7, 5, 6)
    this.#watchCamera.lookAt(0, 0.6, 0)
    scene.add(moon, new HemisphereLight(0x9db8ff, 0x30283a, 1.2), ground, flag, this.#water, this.#ball, this.#screen)
  }

  pose(seconds: number): void {
    this.#ball.position.y = 1.6 + 0.25 * Math.sin(seconds * 1.5)
  }

  renderBall(renderer: WebGLRenderer): void {
    this.#ball.visible = false
    this.#water.visible = false
    this.#screen.visible = false
    this.#ball.updateMatrixWorld()
    this.#cubeCamera.update(renderer, this.scene)
    this.#ball.visible = true
    this.#water.visible = true
    this.#screen.visible = true
  }

  renderScreen(renderer: WebGLRenderer): void {
    this.#screen.visible = false
    this.#water.visible = false
    renderer.setRenderTarget(this.#watchTarget)
    renderer.render(this.scene, this.#watchCamera)
    renderer.setRenderTarget(null)
    this.#screen.visible = true
    this.#water.visible = true
  }
}
