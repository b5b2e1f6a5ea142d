// A replay repeats render calls, but not the composer steps and `hud.pass` calls that named them. So its parts are
// matched with the passes of the game's own frame, which come in the same order.

interface Counted {
  readonly name: string
  readonly calls: number
}

export interface Part extends Counted {
  /** Whether it is one of several render calls that usually make a pass, as those of a cube camera or a bloom do. */
  readonly joins: boolean
}

/** What counts against giving a run of parts to a pass. */
const Cost = { otherCount: 0.5, countApart: 0.25, otherName: 0.2, noParts: 1, mixesNames: 1, splitsNamesakes: 0.6 }
const SHADOWS = 'shadows'

/** The parts from `from` up to `to`. */
interface Run {
  from: number
  readonly to: number
  calls: number
  nameChanges: number
}

function misfit(pass: Counted, parts: readonly Counted[], { from, to, calls, nameChanges }: Run): number {
  let cost = nameChanges * Cost.mixesNames
  const apart = Math.abs(calls - pass.calls)
  if (apart > 0) cost += Cost.otherCount + (Cost.countApart * apart) / (calls + pass.calls)
  if (from === to) return cost + Cost.noParts
  if (!pass.name.startsWith(parts[from].name)) cost += Cost.otherName
  if (parts[from - 1]?.name === parts[from].name) cost += Cost.splitsNamesakes
  return cost
}

/** Cuts the parts into one run for each pass, at the least misfit. Null if there is no way to. */
function namesInOrder(parts: readonly Part[], passes: readonly Counted[], sameCounts: boolean): string[] | null {
  /** The least misfit of the passes so far, by how many parts they take. */
  let costs = [0, ...parts.map(() => Infinity)]
  const starts = passes.map((pass) => {
    const best = costs.map((_, to) => {
      let found = { from: to, cost: Infinity }
      for (const run = { from: to, to, calls: 0, nameChanges: 0 }; run.from >= 0; run.from--) {
        const { from } = run
        if (from < to) run.calls += parts[from].calls
        if (from < to - 1 && parts[from].name !== parts[from + 1].name) run.nameChanges++
        // Without the counts, there is no telling which scenes shared a pass.
        if (!sameCounts && from < to - 1 && !(parts[from].joins && parts[from + 1].joins)) break
        if (sameCounts && run.calls !== pass.calls) continue
        const cost = costs[from] + misfit(pass, parts, run)
        if (cost < found.cost) found = { from, cost }
      }
      return found
    })
    costs = best.map(({ cost }) => cost)
    return best.map(({ from }) => from)
  })
  let to = parts.length
  if (costs[to] === Infinity) return null
  const names = parts.map(({ name }) => name)
  for (let i = passes.length - 1; i >= 0; i--) {
    names.fill(passes[i].name, starts[i][to], to)
    to = starts[i][to]
  }
  return names
}

function namesAgree(parts: readonly Counted[], passes: readonly Counted[]): boolean {
  const left = new Map(passes.map(({ name, calls }) => [name, calls]))
  for (const { name, calls } of parts) left.set(name, (left.get(name) ?? NaN) - calls)
  return [...left.values()].every((calls) => calls === 0)
}

/** The name of the game's pass for each part. Where an edit has made that uncertain, the parts keep their own names. */
export function matchPasses(parts: readonly Part[], passes: readonly Counted[]): string[] {
  // The order would mislead where one effect runs in the middle of another.
  if (namesAgree(parts, passes)) return parts.map(({ name }) => name)
  const isOther = ({ name }: Counted): boolean => name !== SHADOWS
  const [otherParts, otherPasses] = [parts.filter(isOther), passes.filter(isOther)]
  const matched = namesInOrder(otherParts, otherPasses, true) ?? namesInOrder(otherParts, otherPasses, false)
  return parts.map((part) => matched?.[otherParts.indexOf(part)] ?? part.name)
}
