import type { Object3D } from 'three'
import type { DoctorSource } from '../../../console/verbs/doctor.ts'
import { store } from '../../../console/verbs/devtools/row-argument.ts'
import { countText, errorText, plural } from '../../../engine/base/text.ts'
import type { DoctorReport, Finding } from '../../../engine/profiling/findings.ts'
import type { Problem } from './checks/problem.ts'
import { Observation, type ObservationNeeds } from './evidence/observation.ts'
import { examine, labelOfObject, rowOf } from './examine.ts'

/** A reply lists the rows of this many of a finding's objects. */
const MAX_ROWS = 500
export const MAX_OUTLINES = 2000

/** A finding as the panel lists it. It does not keep the game's objects alive. */
export interface Entry {
  readonly finding: Finding
  readonly title: string
  readonly objects: readonly WeakRef<Object3D>[]
}

interface Selected {
  readonly text: string
  readonly data: { id: string | null }
}

function entryOf({ code, title, text, saves, objects: all }: Problem): Entry {
  const objects = all.filter(({ parent }) => parent)
  const rows = new Set(objects.slice(0, MAX_ROWS).flatMap((object) => rowOf(object)?.node.id ?? []))
  return {
    finding: { code, text, rows: [...rows], objects: objects.length, saves },
    title,
    objects: objects.map((object) => new WeakRef(object)),
  }
}

/** Makes reports, one at a time, and knows which finding and object of the latest are chosen. */
export class Doctor implements DoctorSource {
  report: DoctorReport | null = null
  entries: readonly Entry[] = []
  /** Why the last examination gave no report, or ''. */
  failure = ''
  /** The tick of the last examination, if the game was paused then. */
  pausedAt: number | null = null
  /** The outlined finding, and the selected one of its objects, or -1. */
  chosen = -1
  place = -1
  observation: Observation | null = null
  readonly #needs: ObservationNeeds
  #abort = new AbortController()
  #running: Promise<DoctorReport> | null = null
  #queued: Promise<DoctorReport> | null = null

  constructor(needs: ObservationNeeds) {
    this.#needs = needs
  }

  get examining(): boolean {
    return this.#running !== null
  }

  /** An examination that is under way may have begun before a change, so a new one is queued after it. */
  examine(): Promise<DoctorReport> {
    if (!this.#running) {
      this.#running = this.#examine().finally(() => {
        this.#running = null
        this.#needs.painter.request()
      })
      return this.#running
    }
    const again = (): Promise<DoctorReport> => {
      this.#queued = null
      return this.examine()
    }
    this.#queued ??= this.#running.then(again, again)
    return this.#queued
  }

  /** Ends an examination that is under way. */
  cancel(reason: string): void {
    this.observation?.stop()
    this.#abort.abort(new Error(reason))
    this.#abort = new AbortController()
  }

  outline(index: number): string {
    this.chosen = index
    this.place = -1
    if (index < 0) return 'nothing is outlined'
    const { length } = this.entries[index].objects
    const some = length > MAX_OUTLINES ? `the first ${countText(MAX_OUTLINES)} of ` : ''
    return `outlined ${some}${plural(length, 'object')} of finding ${index + 1}`
  }

  /** An object that has no row, such as scenery in a game on the engine, is only marked. */
  select(index: number, place: number): Selected {
    const { objects } = this.entries[index]
    const object = objects[place].deref()
    const which = `object ${countText(place + 1)} of ${countText(objects.length)}`
    if (!object?.parent) throw new Error(`${which} has left the game`)
    const state = store()
    const id = rowOf(object)?.node.id ?? null
    state.select(id)
    this.chosen = index
    this.place = place
    const label = labelOfObject(object)
    const done = id === null ? `marked ${label}, which has no row in the tree` : `selected ${label} (${id})`
    return { text: `${done}, ${which}`, data: { id } }
  }

  /** Selects the next or the previous object of the chosen finding. It wraps around, and passes over objects that have left the game. */
  step(by: 1 | -1): Selected {
    const index = Math.max(this.chosen, 0)
    const { objects } = this.entries[index]
    const from = this.place < 0 && by < 0 ? 0 : this.place
    for (let i = 1; i <= objects.length; i++) {
      const place = (from + by * i + objects.length) % objects.length
      if (objects[place].deref()?.parent) return this.select(index, place)
    }
    throw new Error(`finding ${index + 1} has no object in the game`)
  }

  async #examine(): Promise<DoctorReport> {
    const { backend, clock, frames } = this.#needs
    const { signal } = this.#abort
    this.pausedAt = clock.paused ? clock.tickCount : null
    try {
      await backend.resources.load()
      signal.throwIfAborted()
      if (backend.status !== 'ready')
        throw new Error('the GPU context is lost, an XR session runs, or the overlay was disposed')
      const observation = await this.#observe(signal)
      if (!observation.draws && !frames.views.main) throw new Error('the game has drawn no scene yet')
      store()
      const { problems, notChecked } = await examine(observation, this.#needs, signal)
      this.entries = problems.map(entryOf)
      this.report = { findings: this.entries.map(({ finding }) => finding), notChecked }
      this.failure = ''
      this.outline(-1)
      return structuredClone(this.report)
    } catch (error) {
      this.failure = errorText(error)
      throw error
    }
  }

  async #observe(signal: AbortSignal): Promise<Observation> {
    const observation = new Observation(this.#needs)
    this.observation = observation
    try {
      await observation.run(signal)
    } finally {
      observation.stop()
      this.observation = null
    }
    return observation
  }
}
