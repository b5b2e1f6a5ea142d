/** Cuts `text` to at most `most` characters, ending in an ellipsis where something was cut. */
export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1)}…`
}

/** The message of whatever was thrown, even if reading it throws too. */
export function errorText(error: unknown): string {
  try {
    return clip(String(error instanceof Error ? error.message : error), 1000)
  } catch {
    return 'an error that cannot be printed'
  }
}

/** Writes each line break as `\n` or `\r`, so that a name stays on its line. */
export function oneLine(text: string): string {
  return /[\n\r]/.test(text) ? text.replaceAll('\n', '\\n').replaceAll('\r', '\\r') : text
}

/** A value as an error message quotes it. */
export function quote(value: unknown): string {
  return typeof value === 'string' ? `"${oneLine(clip(value, 40))}"` : clip(errorText(value), 40)
}

/** A whole number with thousands separators, the same in every locale. */
export function countText(count: number): string {
  const digits = String(Math.round(count))
  return digits.length < 4 ? digits : digits.replace(/\B(?=(\d{3})+$)/g, ',')
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${countText(count)} ${count === 1 ? noun : nouns}`
}

/** In decimal units: a megabyte is 1,000,000 bytes. */
export function bytesText(bytes: number): string {
  if (bytes < 1000) return `${bytes.toFixed(0)} B`
  if (bytes < 999_950) return `${(bytes / 1e3).toFixed(1)} kB`
  if (bytes < 999_950_000) return `${(bytes / 1e6).toFixed(1)} MB`
  return `${(bytes / 1e9).toFixed(1)} GB`
}

/** The name that a game gave to an object, a material or a texture, or ''. Games also put numbers and null there. */
export function givenName(thing: { readonly name?: unknown } | null | undefined): string {
  const name = thing?.name
  if (typeof name === 'string') return name
  return typeof name === 'number' ? String(name) : ''
}
