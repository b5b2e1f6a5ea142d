import { Box3, type Mesh, Vector3 } from 'three'
import type { Registry } from '../../../console/registry.ts'
import { addDoctorVerbs } from '../../../console/verbs/doctor.ts'
import { meshBounds } from '../../../engine/bounds/object-bounds.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { Viewpoint } from '../../../engine/bounds/viewpoint.ts'
import { theme } from '../../ui/theme.ts'
import type { Feature } from '../feature.ts'
import { Doctor, MAX_OUTLINES } from './doctor.ts'
import type { ObservationNeeds } from './evidence/observation.ts'
import { labelOfObject } from './examine.ts'
import { doctorPanel } from './panel.ts'

/** The vertices that are placed one by one for a frame's outlines. */
const BUDGET = 25_000

export interface DoctorNeeds extends ObservationNeeds {
  readonly verbs: Registry
  readonly draw: Pen
  readonly viewpoint: () => Viewpoint | null
  /** Holds back `hud.ready`. */
  readonly waitFor: (work: PromiseLike<unknown>) => void
}

const box = new Box3()
const top = new Vector3()

function drawOutlines({ entries, chosen, place }: Doctor, { draw, viewpoint }: DoctorNeeds): void {
  if (chosen < 0) return
  const { objects } = entries[chosen]
  const survey = { view: viewpoint(), asRendered: true, budget: BUDGET }
  const outline = (at: number, color: number): Mesh | null => {
    const mesh = objects[at].deref() as Mesh | undefined
    if (!mesh?.parent || !mesh.geometry || meshBounds(mesh, mesh.matrixWorld, box, survey).isEmpty()) return null
    draw.bounds(box, color)
    return mesh
  }
  for (let i = 0; i < Math.min(objects.length, MAX_OUTLINES); i++) if (i !== place) outline(i, theme.warning)
  const selected = place >= 0 && outline(place, theme.accent)
  if (selected) draw.text(box.getCenter(top).setY(box.max.y), labelOfObject(selected), theme.accent)
}

/** The verb and the panel `doctor`. Between examinations it has no hook on the renderer. */
export function addDoctor(needs: DoctorNeeds): Feature {
  const { verbs, clock, painter, waitFor } = needs
  const doctor = new Doctor(needs)
  addDoctorVerbs(verbs, doctor)
  /** Whether the last report is from before the game had loaded. */
  let early = false
  // A report stays as it is while the game runs, so that its list does not change under the pointer.
  const due = (): boolean => {
    const stepped = clock.paused && doctor.pausedAt !== null && doctor.pausedAt !== clock.tickCount
    return !doctor.examining && (early || stepped || !(doctor.report || doctor.failure))
  }
  const examine = (): void => {
    early = false
    // The panel shows a failure.
    waitFor(doctor.examine().catch(() => {}))
  }

  return {
    panels: { doctor: doctorPanel(doctor, { due, examine, requestPaint: painter.request }) },
    get busy() {
      return doctor.examining
    },
    frameStarted: () => doctor.observation?.frameStarted(),
    frameEnded: () => doctor.observation?.frameEnded(),
    drawShapes: () => drawOutlines(doctor, needs),
    gameLoaded() {
      early = doctor.report !== null || doctor.failure !== ''
      return early
    },
    contextLost: () => doctor.cancel('the GPU context was lost'),
    dispose: () => doctor.cancel('this overlay was disposed'),
  }
}
