import type { Object3D } from 'three'
import type { SoloControl } from '../../../console/verbs/devtools/viewmode.ts'
import { store } from '../../../console/verbs/devtools/row-argument.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import type { Subject } from '../../../engine/devtools/subject.ts'
import { forEachItem } from '../../../engine/devtools/hierarchy.ts'
import { hierarchy, labelOf, ownerRow } from '../../../engine/devtools/tree-rows.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import { real } from '../../../engine/time/real-time.ts'
import type { ViewModes } from '../../backends/view-modes.ts'
import { type LensNeeds, LensSwitch } from './lens-switch.ts'

const NOTICE = 'wirehud.solo'
const ENDED_NOTICE_MS = 8000

interface SoloRow {
  readonly id: string
  readonly label: string
  readonly subject: Subject
}

/** The objects that draw a row and the rows under it. */
function objectsOf({ id, subject }: SoloRow): Set<Object3D> {
  const objects = new Set<Object3D>()
  const addRow = (rowId: string): void => {
    const object = subject.objectOf(rowId)
    if (object) objects.add(object)
  }
  addRow(id)
  // On the engine, the entities under a row need not be drawn under its object.
  const tree = subject.entities && hierarchy()
  const item = tree?.find(id)
  if (tree && item) forEachItem(item.children, (child) => addRow(tree.headOf(child).id))
  // The set grows as it is walked.
  for (const object of objects) for (const child of object.children) objects.add(child)
  return objects
}

/** Shows one row alone, by leaving the draw calls of everything else out of a replay. */
export class Solo implements SoloControl {
  readonly #lens: LensSwitch<SoloRow>
  readonly #notices: Notices
  #objects: ReadonlySet<Object3D> = new Set()
  #noticeTimer: unknown

  constructor(needs: LensNeeds, modes: ViewModes, notices: Notices) {
    this.#notices = notices
    this.#lens = new LensSwitch(needs, {
      draw: (row, frame, play) => {
        this.#objects = objectsOf(row)
        modes.drawOnly(this.#objects, frame, play)
      },
      // The mesh of `scene.background` has no parent.
      hides: (object) => object.parent !== null && !this.#objects.has(object),
      switched: () => this.#switched(),
    })
  }

  get row(): SoloRow | null {
    return this.#lens.setting
  }

  async show(name: string): Promise<void> {
    store()
    const { node } = ownerRow(name)
    const row = { id: node.id, label: labelOf(node), subject: subjectIfAny()! }
    if (objectsOf(row).size === 0) throw new Error(`no object draws ${row.label}`)
    await this.#lens.show(row)
  }

  end(): void {
    this.#lens.set(null)
    this.#notices.clear(NOTICE)
  }

  endIfGone(): void {
    const { row } = this
    if (!row || (row.subject === subjectIfAny() && row.subject.has(row.id))) return
    this.end()
    const removeNotice = this.#notices.set(NOTICE, `solo has ended: ${row.label} is gone`)
    real.clearTimeout(this.#noticeTimer as never)
    this.#noticeTimer = real.setTimeout(removeNotice, ENDED_NOTICE_MS)
  }

  dispose(): void {
    real.clearTimeout(this.#noticeTimer as never)
    this.#lens.dispose()
  }

  #switched(): void {
    this.#objects = this.row ? objectsOf(this.row) : new Set()
    if (this.row) this.#notices.set(NOTICE, `solo: ${this.row.label}`, 'info')
    else this.#notices.clear(NOTICE)
  }
}
