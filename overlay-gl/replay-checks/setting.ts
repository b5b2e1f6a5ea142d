import { hashText } from './hashes.ts'

/** `set` and `map` are not among these, since they change the game. */
const OUR_FLAG = /^(hud\.(?!set$|map$).*|overlays|golden|pagetime|viewmode|hold|step|record)$/

/** Eight digits that do not depend on the order of the keys, or `none`. */
function digest(entries: [string, string][]): string {
  if (entries.length === 0) return 'none'
  const sum = entries.reduce((total, [key, value]) => (total + hashText(hashText(0, key), value)) >>> 0, 0)
  return sum.toString(16).padStart(8, '0')
}

function storageDigest(): string {
  try {
    const keys = Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i)!)
    return digest(keys.filter((key) => !key.startsWith('wirehud')).map((key) => [key, localStorage.getItem(key)!]))
  } catch {
    return 'blocked'
  }
}

/** Browsers with one engine compute alike, so Edge and headless Chromium count as Chrome. */
function browserName(agent: string): string {
  const [, name, version] = /(Firefox|Chrome)\/(\d+)/.exec(agent) ?? /(Version)\/(\d+)/.exec(agent) ?? []
  if (!name) return 'unknown'
  return `${name === 'Version' ? 'Safari' : name} ${version}`
}

/** What else a game can depend on. Read it before the game's first line, since a game writes to its storage. */
export function readSetting(): Record<string, string> {
  const query = [...new URLSearchParams(location.search)].filter(([key]) => !OUR_FLAG.test(key.trim().toLowerCase()))
  return {
    browser: browserName(navigator.userAgent),
    language: navigator.language,
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'unknown',
    localStorage: storageDigest(),
    query: digest(query),
  }
}
