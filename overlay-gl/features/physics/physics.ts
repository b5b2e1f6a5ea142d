import type { World } from '@dimforge/rapier3d-compat'
import { countText, errorText, plural } from '../../../engine/base/text.ts'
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

interface Kept {
  readonly view: PhysicsView
  revision: number
  /** Why the world could not be read, or ''. The view is then half updated, and is not shown. */
  problem: string
}

/** `report` is told on each run why a world cannot be read, or ''. */
export function physicsPanel(
  worlds: PhysicsWorlds,
  eye: () => Vec3,
  show: (layer: ShapeLayer) => void,
  report: (problem: string) => void,
): (ui: PanelUi) => void {
  const { parts } = worlds
  /** By a world's collider set, since a proxy can stand for one world after another. */
  const views = new WeakMap<object, Kept>()

  function read(world: World): Kept {
    let kept = views.get(world.colliders)
    // After a failure the world is left alone until a command, so that a call that fails is not made on every frame.
    if (!kept || (kept.problem && kept.revision !== worlds.revision)) {
      kept = { view: new PhysicsView(theme.physics), revision: worlds.revision, problem: '' }
      views.set(world.colliders, kept)
    }
    if (kept.revision !== worlds.revision) kept.view.invalidate()
    kept.revision = worlds.revision
    try {
      if (!worlds.stepping && !kept.problem) kept.view.update(world, parts, eye())
    } catch (error) {
      kept.problem = `physics cannot be shown: ${errorText(error)}`
    }
    return kept
  }

  return (ui) => {
    let firstProblem = ''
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
      const { view, problem } = read(world)
      if (problem) {
        firstProblem ||= problem
        ui.value('awake', null)
        ui.text(problem, theme.error)
        continue
      }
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
      if (steps === 0 && view.table.entries[0]?.followsBody === false) {
        ui.text('Rapier before 0.18 moves colliders to their bodies only in a step.', theme.dim)
      }
    }
    report(firstProblem)
  }
}
