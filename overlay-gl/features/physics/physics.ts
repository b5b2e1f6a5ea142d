import { countText, plural } from '../../../engine/base/text.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { ShapeLayer } from '../../../engine/draw/shape-layer.ts'
import { PhysicsView } from '../../../engine/physics/rapier/physics-view.ts'
import type { PhysicsWorlds } from '../../../engine/physics/rapier/physics-worlds.ts'
import { MAX_TRIANGLES } from '../../../engine/physics/rapier/shape-outline.ts'
import { State, STATES } from '../../../engine/physics/rapier/tracked-collider.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const LEGEND = STATES.map((state) => ({ swatch: theme.physics[state] }))
const CONTACT = { swatch: theme.physics.contact }
const JOINT = { swatch: theme.physics.joint }

export function physicsPanel(
  worlds: PhysicsWorlds,
  eye: () => Vec3,
  show: (layer: ShapeLayer) => void,
): (ui: PanelUi) => void {
  const { parts } = worlds
  /** By a world's collider set, since a proxy can stand for one world after another. */
  const views = new WeakMap<object, { view: PhysicsView; revision: number }>()
  return (ui) => {
    if (worlds.list.length === 0) {
      ui.status('no world')
      ui.value('awake', null)
      ui.text('Call hud.physics(world) with the Rapier world.', theme.dim)
    }
    for (let n = 0; n < worlds.list.length; n++) {
      const { world, steps } = worlds.list[n]
      const status = world ? `step ${countText(steps)}` : 'the world was freed'
      if (n === 0) ui.status(status)
      else ui.value(`world ${n + 1}`, status)
      if (!world) {
        ui.value('awake', null)
        continue
      }
      let kept = views.get(world.colliders)
      if (!kept) {
        kept = { view: new PhysicsView(theme.physics), revision: worlds.revision }
        views.set(world.colliders, kept)
      }
      const { view, revision } = kept
      if (revision !== worlds.revision) view.invalidate()
      kept.revision = worlds.revision
      if (!worlds.stepping) view.update(world, parts, eye())
      show(view.bounds)
      if (parts.colliders) show(view.table.layer)
      show(view.marks)

      const { contacts } = view
      const { counts, asBoundsCount } = view.table
      for (let i = 0; i < STATES.length; i++) ui.value(STATES[i], counts[i], LEGEND[i])
      if (parts.contacts) ui.value(contacts.complete ? 'contacts' : 'contacts (nearest only)', contacts.count, CONTACT)
      if (parts.joints) ui.value('joints', view.jointCount, JOINT)
      if (counts[State.disabled] > 0) ui.value('disabled, not drawn', counts[State.disabled])
      if (asBoundsCount > 0) {
        ui.text(
          `${plural(asBoundsCount, 'collider')} over ${countText(MAX_TRIANGLES)} triangles drawn as bounds`,
          theme.dim,
        )
      }
    }
  }
}
