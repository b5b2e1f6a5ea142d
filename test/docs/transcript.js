// The blocks of a guide in which a line after `>` or `$` is typed, and the lines under it quote the reply.

export function exchangesIn(block) {
  return block
    .split(/^[>$] /m)
    .slice(1)
    .map((exchange) => {
      const [line, ...quoted] = exchange.trim().split('\n')
      return { line, quoted }
    })
}

/**
 * The quoted lines that the reply does not have, in that order. Spacing and timings, which have a decimal point, may
 * differ, and `…` stands for any text within a line.
 */
export function missingLines(quoted, reply, { countsVary = false } = {}) {
  const varying = countsVary ? /\d[\d,.]*/g : /\d[\d,]*\.\d+/g
  const plain = (text) => text.replace(varying, '#').replace(/[^\S\n]+/g, ' ')
  let rest = plain(reply)
  return quoted.filter((line) => {
    const parts = plain(line).trim().split('…')
    const found = new RegExp(parts.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('.*')).exec(rest)
    if (found) rest = rest.slice(found.index + found[0].length)
    return !found
  })
}
