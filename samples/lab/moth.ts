import { Mesh, MeshBasicMaterial, OctahedronGeometry, type Scene } from 'three'
import type { Hud } from 'wirehud'

const LAMP_X = 0
/** In metres a tick. It divides the way evenly, so the moth lands exactly on the lamp. */
const STRIDE = 0.125

/** A moth with a planted fault: at the lamp it divides by a distance of 0. */
export function addMoth(hud: Hud, scene: Scene): void {
  let moth: Mesh | null = null
  let flaps = 0
  hud.expose('flaps', () => flaps)
  hud.verb({
    name: 'lab moth',
    help: 'Send a moth to the lamp, where its position turns NaN, for break nonfinite',
    run: () => {
      moth ??= new Mesh(new OctahedronGeometry(0.25), new MeshBasicMaterial({ color: 0xf4f1de }))
      moth.name = 'moth'
      moth.position.set(5, 3, 2)
      scene.add(moth)
      flaps = 0
    },
  })
  hud.clock.onTick(() => {
    if (!moth) return
    const way = LAMP_X - moth.position.x
    moth.position.x += (STRIDE * way) / Math.abs(way)
    flaps++
  })
}
