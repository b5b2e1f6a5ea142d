import type { Mark, Reversal } from '../../devtools/subject.ts'

/** Names one piece of the game's state, however it was reached: a material is the same through each of its meshes. */
export interface Address {
  readonly holder: object
  readonly key: string
}

/** One value of the game's state. */
export interface Cell extends Address {
  /** It is worked out from other cells, so it is put back after them. */
  readonly derived?: boolean
  read(): unknown
  write(value: unknown): void
}

/** Ties a card's field to the game's state. */
export interface Binding extends Address {
  /** All that writing this value changes. */
  cells(value: unknown): Cell[]
  write(value: unknown): void
  /** Called before the cells are put back. It returns what to do afterwards. */
  reverting?(): () => void
  /** Why it can no longer be written, or ''. */
  problem?(): string
}

/** A field of a card, as it is bound now. */
export interface BoundField {
  readonly cardId: string
  readonly field: string
  readonly binding: Binding
}

interface Entry extends BoundField {
  readonly value: unknown
  readonly cells: readonly Cell[]
}

interface Saved {
  readonly cell: Cell
  readonly was: unknown
}

const same = (a: Address, b: Address): boolean => a.holder === b.holder && a.key === b.key

export function cellOf(holder: object, key: string): Cell {
  const fields = holder as Record<string, unknown>
  return {
    holder,
    key,
    read: () => fields[key],
    write(value) {
      fields[key] = value
    },
  }
}

/** Ties a field to one cell. */
export const bindCell = (cell: Cell): Binding => ({
  holder: cell.holder,
  key: cell.key,
  cells: () => [cell],
  write: (value) => cell.write(value),
})

function putBack(bindings: readonly Binding[], saved: readonly Saved[]): void {
  const afterwards = bindings.map((binding) => binding.reverting?.())
  for (const { cell, was } of saved) if (!cell.derived) cell.write(was)
  for (const { cell, was } of saved) if (cell.derived) cell.write(was)
  for (const finish of afterwards) finish?.()
}

/** The edits of a scene, and what each value held before the first of them. */
export class EditLedger {
  /** Oldest first. Replaced on each change. */
  entries: readonly Entry[] = []
  #originals: readonly Saved[] = []

  write(target: BoundField, value: unknown): Reversal {
    const { cardId, field, binding } = target
    const cells = binding.cells(value)
    const fresh = cells.filter((cell) => !this.#originals.some((original) => same(original.cell, cell)))
    const originals = fresh.map((cell) => ({ cell, was: cell.read() }))
    const reversal = this.#reversalOf([binding], cells)
    binding.write(value)
    this.#originals = [...this.#originals, ...originals]
    const earlier = this.entries.find(
      (entry) => entry.cardId === cardId && entry.field === field && same(entry.binding, binding),
    )
    const entry = { ...(earlier ?? target), value, cells: [...(earlier?.cells ?? [])] }
    // A cell that another edit has saved must stay as it is until this edit is reverted too.
    entry.cells.push(...cells.filter((cell) => !entry.cells.some((other) => same(other, cell))))
    this.entries = [...this.entries.filter((other) => other !== earlier), entry]
    return { ...reversal, target: [binding.holder, binding.key] }
  }

  /** The edits that show in `fields`, whichever node they were made through, and the others that were made through this one. */
  marksOf(nodeId: string, fields: readonly BoundField[]): Mark[] {
    const shown = fields.flatMap(({ cardId, field, binding }) => {
      const entry = this.entries.findLast((each) => same(each.binding, binding))
      return entry ? [{ cardId, field, value: entry.value }] : []
    })
    const gone = this.entries
      .filter(({ cardId }) => cardId.startsWith(`${nodeId}/`))
      .filter((entry) => !fields.some(({ cardId, binding }) => cardId === entry.cardId && same(binding, entry.binding)))
    return [...shown, ...gone.map(({ cardId, field, value }) => ({ cardId, field, value, replaced: true }))]
  }

  /** Reverts the edits that show in a card's `fields`, and those that were made through the card. */
  revert(cardId: string, fields: readonly BoundField[]): Reversal {
    const bindings = [...fields, ...this.entries.filter((entry) => entry.cardId === cardId)].map(
      ({ binding }) => binding,
    )
    const dropped = this.entries.filter((entry) => bindings.some((binding) => same(binding, entry.binding)))
    const kept = this.entries.filter((entry) => !dropped.includes(entry))
    const stillEdited = kept.flatMap(({ cells }) => cells)
    const freed = this.#originals.filter(({ cell }) => !stillEdited.some((other) => same(other, cell)))
    const reverted = dropped.map(({ binding }) => binding)
    const reversal = this.#reversalOf(
      reverted,
      freed.map(({ cell }) => cell),
    )
    this.entries = kept
    this.#originals = this.#originals.filter((original) => !freed.includes(original))
    putBack(reverted, freed)
    return reversal
  }

  /** Call before a change. It puts these cells and the ledger back as they are now. */
  #reversalOf(bindings: readonly Binding[], cells: readonly Cell[]): Reversal {
    const { entries } = this
    const originals = this.#originals
    const saved = cells.map((cell) => ({ cell, was: cell.read() }))
    return {
      problem: () => bindings.map((binding) => binding.problem?.()).find(Boolean) ?? '',
      apply: () => {
        const opposite = this.#reversalOf(bindings, cells)
        this.entries = entries
        this.#originals = originals
        putBack(bindings, saved)
        return opposite
      },
    }
  }
}
