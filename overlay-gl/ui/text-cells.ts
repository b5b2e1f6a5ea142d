/** How many character cells `text` takes. */
export function cellsOf(text: string): number {
  return text.length
}

/** The longest start of `text` that fits in `cells`. */
export function fitCells(text: string, cells: number): string {
  return text.slice(0, cells)
}

/** Breaks text into lines of at most `cells`, at line breaks, then at spaces where there are any. */
export function wrapText(text: string, cells: number): string[] {
  const lines: string[] = []
  for (let rest of text.split(/\r?\n/)) {
    for (let head = fitCells(rest, cells); head.length < rest.length; head = fitCells(rest, cells)) {
      const space = rest[head.length] === ' ' ? head.length : head.lastIndexOf(' ')
      const end = space > 0 ? space : Math.max(1, head.length)
      lines.push(rest.slice(0, end))
      rest = rest.slice(space > 0 ? end + 1 : end)
    }
    lines.push(rest)
  }
  return lines
}
