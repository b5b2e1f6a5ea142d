import { countText } from '../../../engine/base/text.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { ShapeLayer } from '../../../engine/draw/shape-layer.ts'
import type { PhysicsWorlds } from '../../../engine/physics/physics-worlds.ts'
import { State, STATES } from '../../../engine/physics/states.ts'
import type { WorldPicture } from '../../../engine/physics/world-view.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { WorldReader, type WorldReading } from './world-reader.ts'

const IN_ROOM = 'The room runs the physics. What its systems draw shows here: see net shapes.'
const LEGEND = STATES.map((state) => ({ swatch: theme.physics[state] }))
const CONTACT = { swatch: theme.physics.contact }
const JOINT = { swatch: theme.physics.joint }

function countRows(ui: PanelUi, { counts, contacts, joints, notes }: WorldPicture): void {
  for (let i = 0; i < STATES.length; i++) ui.value(STATES[i], counts[i], LEGEND[i])
  if (contacts) ui.value(contacts.complete ? 'contacts' : 'contacts (nearest only)', contacts.count, CONTACT)
  if (joints) ui.value('joints', joints.count, JOINT)
  if (counts[State.disabled] > 0) ui.value('disabled, not drawn', counts[State.disabled])
  for (const note of notes) ui.text(note, theme.dim)
}

function statusOf({ steps, freed }: WorldReading): string {
  if (freed) return 'the world was freed'
  return steps === null ? 'steps not counted' : `step ${countText(steps)}`
}

/** `report` is told on each run why a world cannot be read, or ''. */
export function physicsPanel(
  worlds: PhysicsWorlds,
  eye: () => Vec3,
  show: (layer: ShapeLayer) => void,
  report: (problem: string) => void,
): (ui: PanelUi) => void {
  const reader = WorldReader.of(worlds)
  return (ui) => {
    const readings = reader.shown(eye())
    if (readings.length === 0) {
      ui.status('no world')
      ui.value('awake', null)
      ui.text(subjectIfAny()?.room ? IN_ROOM : 'Call hud.physics(world) with your physics world.', theme.dim)
    }
    for (const [n, reading] of readings.entries()) {
      const { problem, picture } = reading
      const status = statusOf(reading)
      if (n === 0) ui.status(status)
      else ui.value(`world ${n + 1}`, status)
      if (!picture) {
        ui.value('awake', null)
        if (problem) ui.text(problem, theme.error)
        continue
      }
      const { layers } = picture
      show(layers.bounds)
      if (worlds.parts.colliders) show(layers.colliders)
      show(layers.marks)
      countRows(ui, picture)
    }
    report(readings.find(({ problem }) => problem)?.problem ?? '')
  }
}
