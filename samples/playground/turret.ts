import RAPIER from '@dimforge/rapier3d-compat'
import { CylinderGeometry, Mesh, type Scene, SphereGeometry, Vector3 } from 'three'
import { draw } from 'wirehud'
import { materials } from '../shared/look.ts'

const RANGE = 9
const beam = draw.pen({ channel: 'turret' })
const marks = beam.pen({ seconds: 1, opacity: 0.7, width: 1.5 })

/** A turret that sweeps the yard with a ray. Returns its tick, which is gameplay code that draws as it goes. */
export function createTurret(scene: Scene, world: RAPIER.World): (seconds: number, tick: number) => void {
  const eye = new Mesh(new SphereGeometry(0.14, 16, 12), materials.eye)
  const stand = new Mesh(new CylinderGeometry(0.1, 0.3, 0.7, 12), materials.steel)
  eye.position.set(-2.4, 0.8, 4.6)
  stand.position.set(-2.4, 0.35, 4.6)
  stand.castShadow = true
  scene.add(eye, stand)

  const direction = new Vector3()
  const end = new Vector3()
  return (seconds, tick) => {
    const angle = 0.6 + Math.cos(seconds * 0.9) * 1
    direction.set(Math.sin(angle), 0, -Math.cos(angle))
    const hit = world.castRay(
      new RAPIER.Ray(eye.position, direction),
      RANGE,
      true,
      RAPIER.QueryFilterFlags.EXCLUDE_SENSORS,
    )
    end.copy(eye.position).addScaledVector(direction, hit?.timeOfImpact ?? RANGE)
    beam.line(eye.position, end, hit ? 0xff6b6b : 0x8b98a5)
    if (!hit) return
    if (tick % 15 === 0) marks.sphere(end, 0.07, 0xff6b6b)
    beam.point(end, 0xffffff)
    beam.text(end.lerp(eye.position, 0.5).setY(1.1), `hit at ${hit.timeOfImpact.toFixed(1)} m`)
  }
}
