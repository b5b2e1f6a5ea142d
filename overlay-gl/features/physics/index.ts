import type { Registry } from '../../../console/registry.ts'
import { addPhysicsVerbs } from '../../../console/verbs/physics.ts'
import type { ShapeLayer } from '../../../engine/draw/shape-layer.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { PhysicsWorlds } from '../../../engine/physics/physics-worlds.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import type { Feature } from '../feature.ts'
import { physicsPanel } from './physics.ts'

const ORIGIN = { x: 0, y: 0, z: 0 }

export interface PhysicsNeeds {
  readonly worlds: PhysicsWorlds
  readonly views: ViewPicker
  readonly verbs: Registry
  readonly notices: Notices
  /** Adds a layer of shapes to the paint under way. */
  readonly show: (layer: ShapeLayer) => void
}

export function addPhysics({ worlds, views, verbs, notices, show }: PhysicsNeeds): Feature {
  addPhysicsVerbs(verbs, worlds.parts)
  const shown = (): boolean => verbs.panels?.shows('physics') ?? false
  const report = (problem: string): void => notices.keep('wirehud.physics', shown() ? problem : '', 'error')
  return {
    panels: { physics: physicsPanel(worlds, () => views.main?.eye ?? ORIGIN, show, report) },
    drawShapes() {
      if (!shown()) report('')
    },
  }
}
