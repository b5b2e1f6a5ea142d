/** A list this short is sorted directly. */
const FEW = 16

/**
 * Sorts by `compare`, which must order by `due` first. Items are dealt into as many spans of time as there are items, so
 * evenly spread ones take time in step with their number, where a plain sort takes n log n.
 */
export function sortByDueTime<T extends { readonly due: number }>(items: T[], compare: (a: T, b: T) => number): T[] {
  const count = items.length
  let first = Infinity
  let last = -Infinity
  for (let i = 0; i < count; i++) {
    first = Math.min(first, items[i].due)
    last = Math.max(last, items[i].due)
  }
  if (count <= FEW || first === last) return items.sort(compare)
  const spanOf = ({ due }: T): number => Math.floor(((due - first) / (last - first)) * (count - 1))
  const starts = new Int32Array(count + 1)
  for (let i = 0; i < count; i++) starts[spanOf(items[i]) + 1]++
  for (let i = 0; i < count; i++) starts[i + 1] += starts[i]
  const dealt = items.slice()
  for (let i = 0; i < count; i++) dealt[starts[spanOf(items[i])]++] = items[i]
  // The built-in sort takes a list that is nearly in order in one pass.
  return dealt.sort(compare)
}
