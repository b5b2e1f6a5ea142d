import { cellsOf } from './text-cells.ts'

/** Lines up rows of cells for a reply. The last cell of a row is left unpadded. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = []
  for (const row of rows)
    row.forEach((cell, i) => {
      widths[i] = Math.max(widths[i] ?? 0, cellsOf(cell))
    })
  const line = (row: readonly string[]): string =>
    row
      .map((cell, i) => cell + ' '.repeat(widths[i] - cellsOf(cell)))
      .join('  ')
      .trimEnd()
  return rows.map(line).join('\n')
}
