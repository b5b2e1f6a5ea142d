import type { PhysicsSettings } from '../../../console/verbs/physics.ts'
import { countText, plural } from '../../../engine/base/text.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import { ShapeLayer } from '../../../engine/draw/shape-layer.ts'
import { type FilteredPicture, PictureFilter } from '../../../engine/physics/filter/picture-filter.ts'
import type { PhysicsWorlds } from '../../../engine/physics/physics-worlds.ts'
import { State, STATES } from '../../../engine/physics/states.ts'
import type { WorldPicture } from '../../../engine/physics/world-view.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { type Focus, focusOf } from './focus.ts'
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

function filterRows(ui: PanelUi, { leftOut, cut, marksDropped }: FilteredPicture): void {
  ui.value('colliders left out', leftOut)
  if (cut > 0) ui.text(`${plural(cut, 'large collider')} drawn in part`, theme.dim)
  if (marksDropped) ui.text('contacts and joints are not drawn for so large a selection', theme.dim)
}

interface PhysicsPanelNeeds {
  readonly worlds: PhysicsWorlds
  readonly settings: PhysicsSettings
  readonly eye: () => Vec3
  readonly withShownScene: (work: () => void) => void
  readonly show: (layer: ShapeLayer) => void
  /** Is told on each run why a world cannot be read, or ''. */
  readonly report: (problem: string) => void
}

export function physicsPanel(needs: PhysicsPanelNeeds): (ui: PanelUi) => void {
  const { worlds, settings, eye, withShownScene, show, report } = needs
  const reader = WorldReader.of(worlds)
  /** One for each world, since a paint holds the layers of them all. */
  const filters: PictureFilter[] = []

  const filtered = (picture: WorldPicture, index: number, { range, bodies }: Focus): FilteredPicture => {
    const colliders = bodies && new ShapeLayer()
    const alone = colliders && { colliders, origins: reader.drawAlone(index, bodies, colliders) }
    filters[index] ??= new PictureFilter(theme.physics)
    return filters[index].apply(picture, worlds.parts, { depth: settings.depth, range, alone })
  }

  return (ui) => {
    const focus = focusOf(settings, { eye: eye(), recorded: reader.past !== null, withShownScene })
    reader.focus = focus.selection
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
      const shown = filtered(picture, n, focus)
      const { layers } = shown
      show(layers.bounds)
      if (worlds.parts.colliders) show(layers.colliders)
      show(layers.marks)
      countRows(ui, picture)
      if (focus.range ?? focus.bodies) filterRows(ui, shown)
    }
    for (const note of focus.notes) ui.text(note, theme.dim)
    if (settings.depth !== 'top') ui.value('depth', settings.depth)
    report(readings.find(({ problem }) => problem)?.problem ?? '')
  }
}
