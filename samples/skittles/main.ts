import { attach } from 'wirehud'
import { createScene } from '../shared/look.ts'
import { createStage } from '../shared/stage.ts'
import { createAlley } from './alley.ts'
import { createCourse } from './course.ts'

const { renderer, camera, loop } = createStage({ x: 7, y: 8, z: 16 }, { x: 0, y: 1.2, z: 0 }, true)
const scene = createScene()
const hud = attach(renderer)

const game = new URLSearchParams(location.search).has('octree') ? createCourse(scene) : createAlley(scene)
hud.physics(game.physics)
hud.clock.onTick(game.tick)

loop((elapsedSeconds) => {
  hud.clock.advance(elapsedSeconds)
  renderer.render(scene, camera)
})
