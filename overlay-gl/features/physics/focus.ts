// Works out what `physics within` and `physics solo` mean for the present selection.
import type { PhysicsSettings } from '../../../console/verbs/physics.ts'
import { errorText } from '../../../engine/base/text.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import { get } from '../../../engine/devtools/state.ts'
import { labelOf, ownerRow } from '../../../engine/devtools/tree-rows.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { FoundBody } from '../../../engine/physics/bodies/body-finder.ts'
import type { Range } from '../../../engine/physics/filter/picture-filter.ts'

export interface Focus {
  readonly range: Range | null
  /** The bodies to show alone, or null for all. */
  readonly bodies: readonly FoundBody[] | null
  /** Where the selection is, if a filter follows it. */
  readonly selection: Vec3 | null
  /** What the panel says about it. */
  readonly notes: readonly string[]
}

interface Sight {
  readonly eye: Vec3
  /** Whether the worlds are shown from a recording, which has no bodies. */
  readonly recorded: boolean
  /** Runs work while the scene is as the canvas shows it. */
  withShownScene(work: () => void): void
}

const NO_FOCUS: Focus = { range: null, bodies: null, selection: null, notes: [] }

function selected(): { id: string; label: string } | null {
  const { selectedId } = get()
  if (selectedId === null || !subjectIfAny()?.has(selectedId)) return null
  const { node } = ownerRow(selectedId)
  return { id: node.id, label: labelOf(node) }
}

function solo(row: ReturnType<typeof selected>, recorded: boolean): [bodies: FoundBody[] | null, note: string] {
  if (!row) return [null, 'solo is waiting for a selection']
  if (recorded) return [null, 'solo does not apply to past frames']
  try {
    const bodies = subjectIfAny()?.bodies?.of(row.id) ?? []
    return [bodies, bodies.length > 0 ? `only ${row.label}` : `solo found no body for ${row.label}`]
  } catch (error) {
    return [null, `solo cannot list the bodies: ${errorText(error)}`]
  }
}

export function focusOf(settings: PhysicsSettings, sight: Sight): Focus {
  const { within } = settings
  if (within === null && !settings.solo) return NO_FOCUS
  const row = selected()
  let selection: Vec3 | null = null
  if (row) {
    sight.withShownScene(() => {
      selection = subjectIfAny()?.bodies?.positionOf(row.id) ?? null
    })
  }
  const [bodies, soloNote] = settings.solo ? solo(row, sight.recorded) : [null, '']
  const rangeNote = within === null ? '' : `within ${within} m of ${selection ? row!.label : 'the camera'}`
  return {
    range: within === null ? null : { centre: selection ?? sight.eye, metres: within },
    bodies,
    selection,
    notes: [soloNote, rangeNote].filter(Boolean),
  }
}
