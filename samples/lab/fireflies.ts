import { InstancedMesh, Matrix4, MeshBasicMaterial, OctahedronGeometry, Vector3 } from 'three'

const COUNT = 48
const matrix = new Matrix4()
const away = new Vector3()

/** A swarm that circles the pond. Each fly looks at every other, which gives the flame chart something to show. */
export class Fireflies {
  readonly mesh = new InstancedMesh(new OctahedronGeometry(0.06), new MeshBasicMaterial({ color: 0xffe27a }), COUNT)
  readonly #flies = Array.from({ length: COUNT }, (_, i) => ({
    position: new Vector3(2.4 * Math.cos(i), 0.6 + (i % 7) * 0.35, 2.4 * Math.sin(i)),
    velocity: new Vector3(),
  }))

  constructor() {
    this.mesh.name = 'fireflies'
    this.mesh.frustumCulled = false
  }

  steer(dt: number): void {
    for (const { position, velocity } of this.#flies) {
      const { x, y, z } = position
      const pull = 2.4 - Math.hypot(x, z)
      velocity.lerp(away.set(-z * 0.4 + x * pull, (1.7 - y) * 0.2, x * 0.4 + z * pull), dt * 2)
      for (const other of this.#flies) {
        const squared = away.subVectors(position, other.position).lengthSq()
        if (squared > 0 && squared < 1) velocity.addScaledVector(away, (0.5 * dt) / squared)
      }
    }
  }

  move(dt: number): void {
    for (const { position, velocity } of this.#flies) position.addScaledVector(velocity, dt)
  }

  pose(): void {
    this.#flies.forEach(({ position }, i) => this.mesh.setMatrixAt(i, matrix.setPosition(position)))
    this.mesh.instanceMatrix.needsUpdate = true
  }
}
