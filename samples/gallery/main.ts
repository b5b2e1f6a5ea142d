import { Color, Scene } from 'three'
import { attach } from 'wirehud'
import { createStage } from '../shared/stage.ts'
import { createShapes } from './shapes.ts'

const { renderer, camera, loop } = createStage({ x: 1, y: 2.5, z: 16 }, { x: -1.6, y: 0, z: 0 }, true)
const scene = new Scene()
scene.background = new Color(0x232b3b)
const drawShapes = createShapes(scene)

const hud = attach(renderer)
const wave: number[] = []
hud.clock.onTick((dt, tick) => {
  if (wave.push(1 + Math.sin(tick * dt * 4)) > 120) wave.shift()
})
hud.panel(
  'rows',
  (ui) => {
    ui.status(`tick ${hud.clock.tickCount}`)
    ui.text('Text wraps at the width of its panel, and takes a colour.', 0x8b98a5)
    ui.value('value', 12480)
    ui.value('not measured', null)
    ui.value('with a swatch', 'on', { swatch: 0x57d98a })
    ui.pair('pair', 0.25, 3.5)
    ui.bar('bar', wave.at(-1) ?? 0, 2, { digits: 2 })
    ui.graph(wave, { max: 2, span: 120 })
  },
  { on: true, help: 'Each kind of row' },
)

loop((elapsedSeconds) => {
  hud.clock.advance(elapsedSeconds)
  drawShapes(hud.clock.time)
  renderer.render(scene, camera)
})
