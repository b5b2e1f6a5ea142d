import type { Label, Resource } from '../../../engine/profiling/memory-ledger.ts'

/** Adds allocations up into the resources of a census. */
export class ResourceList {
  readonly #byId = new Map<object, Resource>()

  get all(): Iterable<Resource> {
    return this.#byId.values()
  }

  /** `bytes` is NaN where it is not known. */
  add(id: object, label: () => Label, bytes: number, isUsed: boolean): Resource {
    const resource = this.#byId.get(id) ?? { ...label(), id, bytes: 0, estimatedBytes: 0, unusedBytes: 0 }
    this.#byId.set(id, resource)
    resource.bytes = Number.isNaN(bytes) ? resource.bytes || null : (resource.bytes ?? 0) + bytes
    if (!isUsed) resource.unusedBytes += bytes || 0
    return resource
  }

  /** No graphics API tells the size of a program. */
  addProgram(id: object, name: string): void {
    this.add(id, () => ({ kind: 'programs', noun: 'program', name: name || 'unnamed' }), NaN, true)
  }
}
