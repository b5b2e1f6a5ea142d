// A field's checks as text: two digits a check, and `(n)` after one that comes again n more times.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'
const REPEATS = /\((\d{1,6})\)/y
/** A column packs its checks this many at a time. */
const CHUNK = 4096
const VALUES = /* @__PURE__ */ Int8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)))

export function packChecks(checks: ArrayLike<number>): string {
  const runs: string[] = []
  for (let i = 0, end = 0; i < checks.length; i = end) {
    while (end < checks.length && checks[end] === checks[i]) end++
    runs.push(DIGITS[checks[i] >> 6] + DIGITS[checks[i] & 63] + (end - i > 1 ? `(${end - i - 1})` : ''))
  }
  return runs.join('')
}

/** One field's checks while a game runs. It takes little more memory than their text. */
export class CheckColumn {
  /** All but the latest checks. */
  packed: string
  readonly #latest = new Uint16Array(CHUNK)
  #count = 0

  /** It starts with `zeros` checks of 0. */
  constructor(zeros: number) {
    this.packed = packChecks(new Uint8Array(zeros))
  }

  add(check: number): void {
    if (this.#count === CHUNK) {
      this.packed = this.text()
      this.#count = 0
    }
    this.#latest[this.#count] = check
    this.#count++
  }

  text(): string {
    return this.packed + packChecks(this.#latest.subarray(0, this.#count))
  }
}

/** Gives one check after another, and -1 at the end of the text or at a fault in it. */
class CheckCursor {
  at = 0
  /** How many more times the latest check comes. */
  left = 0
  readonly #text: string
  #check = 0

  constructor(text: string) {
    this.#text = text
  }

  next(): number {
    if (this.left > 0) {
      this.left--
      return this.#check
    }
    const text = this.#text
    const high = VALUES[text.charCodeAt(this.at)] ?? -1
    const low = VALUES[text.charCodeAt(this.at + 1)] ?? -1
    if (high < 0 || low < 0) return -1
    this.#check = high * 64 + low
    this.at += 2
    if (text[this.at] === '(') this.#readRepeats()
    return this.#check
  }

  #readRepeats(): void {
    REPEATS.lastIndex = this.at
    const found = REPEATS.exec(this.#text)
    if (!found) return
    this.left = Number(found[1])
    this.at = REPEATS.lastIndex
  }
}

/** Whether the text holds exactly `count` checks. It reads no further than that. */
function holdsChecks(text: string, count: number): boolean {
  const cursor = new CheckCursor(text)
  let total = 0
  while (total < count && cursor.next() >= 0) {
    total += 1 + cursor.left
    cursor.left = 0
  }
  return total === count && cursor.at === text.length
}

/** Returns a function that gives one check after another, or null unless the text holds exactly `count`. */
export function checkReader(text: string, count: number): (() => number) | null {
  const cursor = new CheckCursor(text)
  return holdsChecks(text, count) ? () => cursor.next() : null
}
