import { Group, Mesh, MeshBasicMaterial, PlaneGeometry, type Scene } from 'three'
import type { Hud } from 'wirehud'

/** A verb that plants many faint layers, which cost far more than they show. */
export function addSmoke(hud: Hud, scene: Scene): void {
  let smoke: Group | undefined
  let puff: Mesh | undefined
  hud.verb({
    name: 'lab smoke',
    help: 'Stack up faint layers of smoke, for viewmode overdraw',
    args: { layers: { type: 'integer', min: 0, max: 200, default: 18 } },
    run: ({ layers }) => {
      smoke?.removeFromParent()
      smoke = new Group()
      smoke.name = 'smoke'
      puff ??= new Mesh(
        new PlaneGeometry(3, 3),
        new MeshBasicMaterial({ transparent: true, opacity: 0.03, depthWrite: false }),
      )
      for (let i = 0; i < layers; i++) {
        const layer = puff.clone()
        layer.position.set(4.5 + Math.cos(i * 2.4) * 0.9, 2 + Math.sin(i * 2.4) * 0.9, 2 + i * 0.02)
        layer.rotation.z = i
        smoke.add(layer)
      }
      if (layers > 0) scene.add(smoke)
    },
  })
}
