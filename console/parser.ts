export interface Token {
  /** Without its quotes and escapes. */
  readonly text: string
  /** Where it stands in the source. */
  readonly start: number
  readonly end: number
}

export interface Parsed {
  /** The tokens of each statement. Empty statements are left out. */
  readonly statements: Token[][]
  /** Where a quote opens that never closes, or -1. Its token runs to the end of the line. */
  readonly openQuoteAt: number
  /** Where the last statement begins, whether or not it has tokens yet. */
  readonly tailStart: number
}

/** What closes each opening quote. Editors turn straight quotes into the curly ones. */
const CLOSERS: Record<string, string | undefined> = {
  '"': '"',
  "'": "'",
  '“': '”“"',
  '”': '”“"',
  '„': '“”"',
  '‘': "’‘'",
  '’': "’‘'",
}

const isBreak = (char: string): boolean => char === '\n' || char === '\r'
const endsStatement = (char: string): boolean => char === ';' || isBreak(char)
/** `\s` takes in a byte order mark and a no-break space. */
const isSpace = (char: string): boolean => /\s/.test(char)

/** `#` before a digit or a letter is a colour or an id, so it begins a comment only first in a statement or alone. */
function commentAt(source: string, i: number, first: boolean): boolean {
  return source.startsWith('//', i) || (source[i] === '#' && (first || isSpace(source[i + 1] ?? ' ')))
}

/** Splits text into statements, at `;` and line breaks, and those into words. It never throws. */
export function parse(source: string): Parsed {
  const statements: Token[][] = []
  let tokens: Token[] = []
  let openQuoteAt = -1
  let tailStart = 0
  let i = 0
  while (i < source.length) {
    const start = i
    const closers = CLOSERS[source[i]]
    if (endsStatement(source[i])) {
      if (tokens.length > 0) statements.push(tokens)
      tokens = []
      i++
      tailStart = i
    } else if (isSpace(source[i])) i++
    else if (commentAt(source, i, tokens.length === 0)) {
      while (i < source.length && !isBreak(source[i])) i++
    } else if (closers) {
      let text = ''
      for (i++; i < source.length && !isBreak(source[i]) && !closers.includes(source[i]); i++) {
        const next = source[i + 1]
        if (source[i] === '\\' && next !== undefined && (next === '\\' || closers.includes(next))) i++
        text += source[i]
      }
      if (i < source.length && !isBreak(source[i])) i++
      else if (openQuoteAt < 0) openQuoteAt = start
      tokens.push({ text, start, end: i })
    } else {
      while (i < source.length && !isSpace(source[i]) && !endsStatement(source[i])) i++
      tokens.push({ text: source.slice(start, i), start, end: i })
    }
  }
  if (tokens.length > 0) statements.push(tokens)
  return { statements, openQuoteAt, tailStart }
}

export function lineNumberAt(source: string, offset: number): number {
  return source.slice(0, offset).split(/\r\n?|\n/).length
}

/** Pasted lines as one: comments and blank lines go, and `;` joins the rest. */
export function joinLines(source: string): string {
  return parse(source)
    .statements.map((tokens) => source.slice(tokens[0].start, tokens.at(-1)!.end))
    .join('; ')
}

/** Writes `text` so that `parse` reads it back as one token. A line break becomes a space. */
export function quoteWord(text: string): string {
  const bare = /^[^\s;]+$/.test(text) && !CLOSERS[text[0]] && !text.startsWith('//') && text !== '#'
  return bare ? text : `"${text.replace(/[\\"]/g, '\\$&').replace(/[\r\n]/g, ' ')}"`
}
