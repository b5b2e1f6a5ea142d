import { PhysicsWorlds } from '../../../engine/physics/physics-worlds.ts'
import { Profiler } from '../../../engine/profiling/profiler.ts'
import { PhysicsCounts, worldsIn } from '../../../engine/scene-subject/physics-counts.ts'
import { WorldReader } from '../../../overlay-gl/features/physics/world-reader.ts'
import { shapesIn } from '../draw/drawn.js'

export const v = (x, y, z) => ({ x, y, z })

/** Gives a world to an overlay's physics, and reads it as the panel and the expressions do. */
export function watch(world, jolt) {
  const profiler = new Profiler()
  const worlds = new PhysicsWorlds(profiler)
  const undo = worlds.add(world, jolt)
  const read = (eye = v(0, 0, 0)) => WorldReader.of(worlds).shown(eye)[0]
  const picture = (eye) => {
    const reading = read(eye)
    if (reading.problem) throw new Error(reading.problem)
    return reading.picture
  }
  return {
    profiler,
    worlds,
    undo,
    read,
    picture,
    /** The shapes in one layer: `colliders`, `bounds` or `marks`. */
    drawn: (layer = 'colliders', eye) => shapesIn([picture(eye).layers[layer]]),
    counts: () => new PhysicsCounts(worldsIn(worlds)),
  }
}
