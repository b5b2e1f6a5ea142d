import { gsap } from 'gsap'
import * as THREE from 'three'

const RADIUS = 20
const WALLS = 12
const HAZE = 0xf0684e
const TRIM = new THREE.MeshBasicMaterial({ color: 0x10e0d0 })
const STONE = new THREE.MeshLambertMaterial({ color: 0x6d64a8, flatShading: true })

/** What stands on the floor, as x, z and radius. */
const PILLARS = [
  [-7, 3, 0.9],
  [7, 3, 0.9],
  [-10, -8, 0.9],
  [10, -8, 0.9],
] as const
const CRATES = [
  [-3.6, 7, 0.9],
  [4.6, -1, 1],
  [-5, -4, 1],
  [13, 8, 1.1],
  [-13, 10, 1.1],
] as const
const ALTAR = [0, -5, 1.8] as const
const OBSTACLES = [...PILLARS, ...CRATES, ALTAR]

function mesh(name: string, geometry: THREE.BufferGeometry, material: THREE.Material, y = 0): THREE.Mesh {
  const made = new THREE.Mesh(geometry, material)
  made.name = name
  made.position.y = y
  return made
}

/** A dome that fades from the haze at the horizon to night overhead. */
function sky(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(120, 16, 24, 0, 2 * Math.PI, 0, 0.55 * Math.PI)
  const { position } = geometry.attributes
  const night = new THREE.Color(0x1b1550)
  const colors: number[] = []
  for (let i = 0; i < position.count; i++) {
    const height = THREE.MathUtils.clamp(position.getY(i) / 70, 0, 1)
    colors.push(...new THREE.Color(HAZE).lerp(night, Math.sqrt(height)).toArray())
  }
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3))
  return mesh('sky', geometry, new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide }))
}

function floor(): THREE.Mesh {
  const material = new THREE.MeshBasicMaterial({ color: 0x3d3670 })
  const disc = mesh('floor', new THREE.CircleGeometry(RADIUS + 2, WALLS).rotateX(-Math.PI / 2), material)
  const paint = new THREE.MeshBasicMaterial({ color: 0x5c53a3 })
  for (const radius of [4, 8, 12, 16]) {
    const ring = new THREE.RingGeometry(radius, radius + 0.25, WALLS).rotateX(-Math.PI / 2)
    disc.add(mesh(`ring ${radius / 4}`, ring, paint, 0.01))
  }
  return disc
}

function wall(index: number): THREE.Mesh {
  const width = 2 * (RADIUS + 1) * Math.tan(Math.PI / WALLS)
  const height = index % 2 === 0 ? 3 : 4.4
  const slab = mesh(`wall ${index + 1}`, new THREE.BoxGeometry(width, height, 1), STONE, height / 2)
  slab.add(mesh('strip', new THREE.BoxGeometry(width - 2, 0.14, 1.1), TRIM, height / 2 - 0.6))
  return slab.rotateY((2 * Math.PI * index) / WALLS).translateZ(-RADIUS - 0.5)
}

function pillar([x, z, radius]: readonly number[], index: number): THREE.Mesh {
  const column = mesh(`pillar ${index + 1}`, new THREE.CylinderGeometry(0.7 * radius, radius, 6, 6), STONE, 3)
  column.add(mesh('band', new THREE.CylinderGeometry(0.8 * radius, 0.82 * radius, 0.2, 6), TRIM, 1.8))
  return column.translateX(x).translateZ(z)
}

function crate([x, z, radius]: readonly number[], index: number): THREE.Mesh {
  const size = 1.4 * radius
  const material = new THREE.MeshLambertMaterial({ color: 0xe09a52 })
  const box = mesh(`crate ${index + 1}`, new THREE.BoxGeometry(size, size, size), material, size / 2)
  box.add(mesh('strap', new THREE.BoxGeometry(size + 0.04, 0.3 * size, size + 0.04), STONE))
  return box
    .translateX(x)
    .translateZ(z)
    .rotateY(0.4 + index)
}

function altar([x, z, radius]: readonly number[]): THREE.Mesh {
  const base = mesh('altar', new THREE.CylinderGeometry(0.7 * radius, radius, 1, 6), STONE, 0.5)
  const material = new THREE.MeshLambertMaterial({ color: 0x4ff0e0, emissive: 0x0f7f80, flatShading: true })
  const crystal = mesh('crystal', new THREE.OctahedronGeometry(0.9).scale(1, 1.7, 1), material, 2.3)
  gsap.to(crystal.position, { y: 2.9, duration: 1.6, ease: 'sine.inOut', repeat: -1, yoyo: true })
  gsap.to(crystal.rotation, { y: 2 * Math.PI, duration: 7, ease: 'none', repeat: -1 })
  return base.add(crystal).translateX(x).translateZ(z)
}

/** Adds the level and its lights to the scene, and returns the part that stops a shot. */
export function buildLevel(scene: THREE.Scene): THREE.Group {
  const level = new THREE.Group()
  level.name = 'level'
  level.add(floor(), altar(ALTAR), ...PILLARS.map(pillar), ...CRATES.map(crate))
  for (let i = 0; i < WALLS; i++) level.add(wall(i))

  const sun = new THREE.DirectionalLight(0xffc9a0, 2.6)
  sun.name = 'sun'
  sun.position.set(-12, 9, 5)
  const skylight = new THREE.HemisphereLight(0xb0a4ff, 0x70558c, 2)
  skylight.name = 'skylight'
  scene.add(level, sky(), sun, skylight)
  return level
}

/** Moves a body of this radius out of the obstacles, and keeps it within the walls. */
export function keepClear(position: THREE.Vector3, radius: number): void {
  for (const [x, z, size] of OBSTACLES) {
    const distance = Math.hypot(position.x - x, position.z - z)
    if (distance === 0 || distance >= size + radius) continue
    position.x = x + ((position.x - x) * (size + radius)) / distance
    position.z = z + ((position.z - z) * (size + radius)) / distance
  }
  const share = Math.min(1, (RADIUS - radius) / Math.hypot(position.x, position.z))
  position.x *= share
  position.z *= share
}
