import initJolt from 'jolt-physics'
import { joltGame, joltShapes } from '../jolt-game.js'

const J = await initJolt()
let latest

/** Jolt's heap holds only a few worlds, so each frees the one before. */
function create() {
  latest?.free()
  latest = joltGame(J)
  return latest
}

const { floor: _, ...drawn } = joltShapes(J)
const shapes = {
  ...Object.fromEntries(Object.keys(drawn).map((name) => [name, {}])),
  plane: { noBounds: true },
  // Its bounds take in the solid space behind it.
  smallPlane: { noBounds: true },
}
export default [{ name: 'jolt-physics', shapes, create }]
