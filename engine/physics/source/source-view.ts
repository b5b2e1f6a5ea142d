import { plural } from '../../base/text.ts'
import { Placement, type Vec3 } from '../../draw/placement.ts'
import type { ShapeLayer } from '../../draw/shape-layer.ts'
import { ContactBudget } from '../contact-budget.ts'
import { boundsNotes, localBounds } from '../outline.ts'
import type { PhysicsParts } from '../parts.ts'
import { type PhysicsColors, State, STATES } from '../states.ts'
import { WorldMarks } from '../world-marks.ts'
import type { WorldPicture, WorldView } from '../world-view.ts'
import { checkVector, collidersOf } from './check-source.ts'
import type { LibrarySource } from './library-source.ts'
import { SourceTable } from './source-table.ts'

const pose = new Placement()

/** Any `PhysicsSource` as wireframes. */
export class SourceView implements WorldView {
  readonly #source: LibrarySource
  readonly #table: SourceTable
  readonly #marks: WorldMarks
  readonly #budget = new ContactBudget()

  constructor(source: LibrarySource, colors: PhysicsColors) {
    this.#source = source
    this.#table = new SourceTable(STATES.map((state) => colors[state]))
    this.#marks = new WorldMarks(colors)
  }

  invalidate(): void {
    this.#source.invalidate?.()
  }

  drawAlone(colliders: ReadonlySet<unknown>, layer: ShapeLayer): void {
    this.#table.drawAlone(colliders as ReadonlySet<number>, layer)
  }

  update(parts: PhysicsParts, eye: Vec3): WorldPicture {
    const table = this.#table
    const { bounds, marks } = this.#marks
    const changed = table.read(collidersOf(this.#source))
    this.#marks.clear()
    if (parts.bounds || parts.axes) this.#addExtras(parts)
    return {
      layers: { bounds, colliders: table.layer, marks },
      counts: [...table.counts],
      joints: parts.joints ? { count: this.#addJoints() } : null,
      contacts: parts.contacts ? this.#addContacts(eye, changed) : null,
      notes: this.#notes(parts),
    }
  }

  #addExtras(parts: PhysicsParts): void {
    const table = this.#table
    for (let i = 0; i < table.entries.length; i++) {
      if (table.entries[i].state !== 'disabled' && table.place(i, pose).finite)
        this.#marks.addExtras(pose, localBounds(table.outline(i)), parts)
    }
  }

  #addJoints(): number | null {
    if (!this.#source.joints) return null
    let count = 0
    for (const joint of this.#source.joints()) {
      checkVector("a joint's anchorA", joint?.anchorA)
      checkVector("a joint's anchorB", joint.anchorB)
      this.#marks.addJoint(joint)
      count++
    }
    return count
  }

  #addContacts(eye: Vec3, changed: boolean): WorldPicture['contacts'] {
    if (!this.#source.contacts) return { count: null, complete: true }
    const table = this.#table
    const { chosen } = this.#budget
    const stale = changed || chosen.some((index) => index >= table.entries.length || !table.isAwake(index))
    const complete = this.#budget.choose(table, table.counts[State.awake], eye, stale)
    let count = 0
    for (const point of this.#source.contacts(chosen.map((index) => table.entries[index]))) {
      checkVector('a contact', point)
      this.#marks.addContact(point)
      count++
    }
    return { count, complete }
  }

  #notes(parts: PhysicsParts): string[] {
    const { asBoundsCount, lostCount } = this.#table
    const notes = [...boundsNotes(asBoundsCount), ...(this.#source.notes?.() ?? [])]
    if (lostCount > 0) notes.push(`${plural(lostCount, 'collider')} with a pose that is not finite, not drawn`)
    const unlisted = (['contacts', 'joints'] as const).filter((part) => parts[part] && !this.#source[part])
    // One of our own readers gives its own reason.
    if (unlisted.length > 0 && !this.#source.notes) notes.push(`The source has no ${unlisted.join('() or ')}() method.`)
    return notes
  }
}
