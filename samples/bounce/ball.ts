import * as THREE from 'three'

const GRAVITY = 9.8
const BOUNCINESS = 0.8

export class Ball {
  readonly mesh: THREE.Mesh
  readonly velocity = new THREE.Vector3()
  readonly radius: number
  bounces = 0

  constructor(name: string, color: number, radius: number) {
    this.radius = radius
    this.mesh = new THREE.Mesh(new THREE.SphereGeometry(radius), new THREE.MeshLambertMaterial({ color }))
    this.mesh.name = name
  }

  move(seconds: number): void {
    const { position } = this.mesh
    this.velocity.y -= GRAVITY * seconds
    position.addScaledVector(this.velocity, seconds)
    if (position.y < this.radius) this.bounce()
  }

  bounce(): void {
    const fall = this.velocity.y
    const rise = fall * BOUNCINESS
    this.mesh.position.y = this.radius
    this.velocity.y = rise
    this.bounces++
  }
}
