/**
 * Delta debugging. It yields shorter lists, and is told for each whether that still fails. It returns a list that fails,
 * and from which no single item can be taken. The caller does the trying, so that can be asynchronous.
 */
export function* cutDown<T>(all: readonly T[]): Generator<T[], T[], boolean> {
  let items = [...all]
  for (let size = Math.ceil(items.length / 2); size >= 1;) {
    const count = items.length
    for (let from = 0; from < items.length;) {
      const rest = items.toSpliced(from, size)
      const stillFails = yield rest
      if (stillFails) items = rest
      else from += size
    }
    // Removing one item can make an earlier one unnecessary, so single items are tried until none can be removed.
    size = size > 1 ? Math.ceil(size / 2) : Number(items.length < count)
  }
  return items
}
