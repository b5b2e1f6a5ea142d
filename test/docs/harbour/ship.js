// W sails ahead, A and D turn, and Space jumps.
import * as THREE from 'three'
import { paint, part } from './parts.js'
import { ISLAND } from './scenery.js'

const hull = new THREE.CylinderGeometry(0.8, 0.45, 0.6, 6).scale(0.8, 1, 1.7)
export const ship = part('ship', hull, paint(0xc8553d), [0, 0, 5])
ship.add(part('sail', new THREE.ConeGeometry(0.9, 2, 4).scale(0.15, 1, 1), paint(0xfff6e0), [0, 1.4, 0]))

const held = new Set()
addEventListener('keydown', ({ code }) => held.add(code))
addEventListener('keyup', ({ code }) => held.delete(code))
/** The upward speed in a jump. */
let rise = null

function land() {
  ship.position.y = 0
  rise = null
}

export function sail(seconds) {
  const before = ship.position.clone()
  if (held.has('KeyW')) ship.translateZ(-3 * seconds)
  if (ship.position.distanceTo(ISLAND.centre) < ISLAND.radius + 1) ship.position.copy(before)

  if (held.has('Space')) rise ??= 3
  if (rise !== null) {
    rise -= 9.8 * seconds
    ship.position.y += rise * seconds
  }
  const turn = held.has('KeyA') - held.has('KeyD')
  if (turn !== 0) ship.rotateY(turn * seconds)
  if (ship.position.y < 0) land()
}
