import fontUrl from '@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf?url'
import { Color, Scene } from 'three'
import { attach } from 'wirehud'
import { createStage } from '../shared/stage.ts'
import { addPanels, OWN_FONT_TEXT } from './panels.ts'
import { createShapes } from './shapes.ts'

const { renderer, camera, loop } = createStage({ x: 0.6, y: 3, z: 22 }, { x: 0, y: 0, z: 0 }, true)
const scene = new Scene()
scene.background = new Color(0x232b3b)

const hud = attach(renderer)
const drawShapes = createShapes(scene, hud)
addPanels(hud)
hud.verb({
  name: 'font',
  help: "Draw the Greek and Cyrillic of the text tab from the sample's own font",
  run: () => hud.font(fontUrl, OWN_FONT_TEXT).then(() => 'loaded'),
})

loop((elapsedSeconds) => {
  hud.clock.advance(elapsedSeconds)
  drawShapes(hud.clock.time)
  renderer.render(scene, camera)
})
