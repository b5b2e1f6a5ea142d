import { gsap } from 'gsap'
import * as THREE from 'three'

const RANGE = 60
const REST_Z = -0.6
const CENTRE = new THREE.Vector2()
/** One unit long, from its origin along z. */
const BEAM = new THREE.BoxGeometry(0.02, 0.02, 1).translate(0, 0, 0.5)

/** The gun in the player's hand. It hits at once whatever is under the crosshair. */
export class Gun {
  readonly #camera: THREE.Camera
  readonly #scene: THREE.Scene
  readonly #model = new THREE.Group()
  readonly #muzzle: THREE.Mesh
  readonly #raycaster = new THREE.Raycaster()

  constructor(camera: THREE.Camera, scene: THREE.Scene) {
    this.#camera = camera
    this.#scene = scene
    const shell = new THREE.MeshLambertMaterial({ color: 0xd8d4f0 })
    const steel = new THREE.MeshLambertMaterial({ color: 0x4a4470 })
    const glow = new THREE.MeshBasicMaterial({ color: 0x10e0d0 })
    this.#addPart('body', shell, [0.08, 0.08, 0.26], [0, 0, 0])
    this.#addPart('cell', glow, [0.084, 0.014, 0.16], [0, 0.01, -0.02])
    this.#addPart('grip', steel, [0.05, 0.16, 0.07], [0, -0.1, 0.07])
    this.#addPart('barrel', steel, [0.045, 0.045, 0.2], [0, 0.005, -0.22])
    this.#muzzle = this.#addPart('muzzle', glow, [0.055, 0.055, 0.02], [0, 0.005, -0.32])
    this.#model.name = 'gun'
    this.#model.scale.setScalar(0.7)
    this.#model.position.set(0.24, -0.25, REST_Z)
    camera.add(this.#model)
  }

  /** Returns the object that was hit, if any. */
  fire(targets: THREE.Object3D[]): THREE.Object3D | undefined {
    this.#raycaster.setFromCamera(CENTRE, this.#camera)
    const hit = this.#raycaster.intersectObjects(targets).at(0)
    this.#showBeam(hit?.point ?? this.#raycaster.ray.at(RANGE, new THREE.Vector3()))
    gsap.fromTo(this.#model.position, { z: REST_Z + 0.08 }, { z: REST_Z, duration: 0.25, overwrite: true })
    return hit?.object
  }

  #addPart(name: string, material: THREE.Material, size: number[], position: number[]): THREE.Mesh {
    const part = new THREE.Mesh(new THREE.BoxGeometry(...size), material)
    part.name = name
    part.position.fromArray(position)
    this.#model.add(part)
    return part
  }

  #showBeam(end: THREE.Vector3): void {
    const material = new THREE.MeshBasicMaterial({ color: 0xbffff8, transparent: true })
    const beam = new THREE.Mesh(BEAM, material)
    beam.name = 'beam'
    this.#muzzle.getWorldPosition(beam.position)
    beam.lookAt(end)
    beam.scale.z = beam.position.distanceTo(end)
    this.#scene.add(beam)
    gsap.to(material, {
      opacity: 0,
      duration: 0.2,
      onComplete: () => {
        beam.removeFromParent()
        material.dispose()
      },
    })
  }
}
