import { savingText, summaryOf } from '../../../console/verbs/doctor.ts'
import { clip, countText, errorText } from '../../../engine/base/text.ts'
import { notCheckedText } from '../../../engine/profiling/findings.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import { type Doctor, type Entry, MAX_OUTLINES } from './doctor.ts'
import { labelOfObject } from './examine.ts'

const CODE_CELLS = 16
const TITLE_CELLS = 30
const SAVING_CELLS = 15

interface PanelNeeds {
  /** Whether the panel must examine the game by itself. */
  readonly due: () => boolean
  readonly examine: () => void
  readonly requestPaint: () => void
}

const lineOf = ({ finding, title }: Entry): string =>
  finding.code.padEnd(CODE_CELLS) +
  clip(title, TITLE_CELLS).padEnd(TITLE_CELLS) +
  savingText(finding.saves).padStart(SAVING_CELLS)

export function doctorPanel(doctor: Doctor, { due, examine, requestPaint }: PanelNeeds): (ui: PanelUi) => void {
  let refusal = ''
  /** A panel runs inside a paint, where the store must not change. */
  const later = (work: () => unknown): void =>
    queueMicrotask(() => {
      try {
        refusal = ''
        work()
      } catch (error) {
        refusal = errorText(error)
      }
      requestPaint()
    })

  const details = (ui: PanelUi, index: number): void => {
    const { finding, objects } = doctor.entries[index]
    ui.text(finding.text)
    if (objects.length > MAX_OUTLINES) ui.text(`The first ${countText(MAX_OUTLINES)} are outlined.`, theme.dim)
    const clicked = ui.buttons(objects.length > 0 ? ['previous', 'next', 'close'] : ['close'])
    if (clicked === 'close') later(() => doctor.outline(-1))
    else if (clicked) later(() => doctor.step(clicked === 'next' ? 1 : -1))
    if (objects.length === 0) return
    const at = (place: number): string => {
      const object = objects[place].deref()
      return object?.parent ? labelOfObject(object) : '(removed)'
    }
    const place = ui.list('objects', doctor.place, { length: objects.length, at }, { rows: 4 })
    if (place !== doctor.place && place >= 0) later(() => doctor.select(index, place))
  }

  return (ui) => {
    if (ui.button('check again') || due()) examine()
    const { report, entries, chosen, failure } = doctor
    ui.status(doctor.examining ? 'checking…' : report && summaryOf(report))
    if (entries.length > 0) {
      const index = ui.list('findings', chosen, entries.map(lineOf))
      if (index !== chosen) later(() => doctor.outline(index))
      if (chosen >= 0) details(ui, chosen)
      else ui.text('Click a finding for its fix and its objects.', theme.dim)
    } else if (report) ui.text('Nothing was found.', theme.good)
    for (const gap of report?.notChecked ?? []) ui.text(notCheckedText(gap), theme.dim)
    if (failure) ui.text(`The last check failed: ${failure}`, theme.error)
    if (refusal) ui.text(refusal, theme.error)
  }
}
