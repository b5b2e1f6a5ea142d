import { attach, registerPhysics } from 'wirehud'
import { createScene } from '../shared/look.ts'
import { createStage } from '../shared/stage.ts'
import { createAlley } from './alley.ts'
import { createCourse } from './course.ts'

const flags = new URLSearchParams(location.search)
// Jolt is large, so only its own variant loads it.
const onJolt = flags.has('jolt') ? await import('./jolt-alley.ts') : undefined

const { renderer, camera, loop } = createStage({ x: 7, y: 8, z: 16 }, { x: 0, y: 1.2, z: 0 }, true)
const scene = createScene()
const game = onJolt?.createAlley(scene) ?? (flags.has('octree') ? createCourse(scene) : createAlley(scene))
// This needs no overlay yet, so a game can call it wherever it makes its world.
registerPhysics(game.physics, onJolt?.Jolt)

const hud = attach(renderer)
hud.clock.onTick(game.tick)

loop((elapsedSeconds) => {
  hud.clock.advance(elapsedSeconds)
  renderer.render(scene, camera)
})
