import type { PerspectiveCamera } from 'three'
import type { Hud } from 'wirehud'

/** The usual view holds the whole pond, so nothing is culled in it. */
export function addStare(hud: Hud, camera: PerspectiveCamera): void {
  hud.verb({
    name: 'lab stare',
    help: 'Move the camera up to a few pillars, for culling freeze and freecam',
    run: () => {
      camera.position.set(1.5, 2, 0.5)
      camera.lookAt(-4, 0.6, -1.5)
    },
  })
}
