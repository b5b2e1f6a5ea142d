import type { Registry } from '../../../console/registry.ts'
import { addPhysicsVerbs, type PhysicsSettings } from '../../../console/verbs/physics.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { ShapeLayer } from '../../../engine/draw/shape-layer.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { PhysicsWorlds } from '../../../engine/physics/physics-worlds.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import type { Feature } from '../feature.ts'
import { physicsPanel } from './physics.ts'
import { WorldReader } from './world-reader.ts'

const ORIGIN = { x: 0, y: 0, z: 0 }

interface PhysicsNeeds {
  readonly worlds: PhysicsWorlds
  readonly views: ViewPicker
  readonly verbs: Registry
  readonly notices: Notices
  /** Adds a layer of shapes to the paint under way. */
  readonly show: (layer: ShapeLayer) => void
  /** Runs work while the scene is as the canvas shows it, which may be a past frame. */
  readonly withShownScene: (work: () => void) => void
}

export function addPhysics({ worlds, views, verbs, notices, show, withShownScene }: PhysicsNeeds): Feature {
  const settings: PhysicsSettings = { depth: 'top', within: null, solo: false }
  addPhysicsVerbs(verbs, worlds.parts, settings)
  const eye = (): Vec3 => views.main?.eye ?? ORIGIN
  const shown = (): boolean => verbs.panels?.shows('physics') ?? false
  const report = (problem: string): void => notices.keep('wirehud.physics', shown() ? problem : '', 'error')
  return {
    panels: { physics: physicsPanel({ worlds, settings, eye, withShownScene, show, report }) },
    drawShapes() {
      if (shown()) return
      report('')
      WorldReader.of(worlds).focus = null
    },
  }
}
