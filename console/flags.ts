import { countText, errorText, quote } from '../engine/base/text.ts'
import { MAX_STEP_TICKS } from '../engine/time/game-clock.ts'
import { type ArgumentOptions, readValue } from './argument-types.ts'
import { MAX_LINE_LENGTH } from './limits.ts'
import { VIEW_MODES, type ViewMode } from './view-modes.ts'

/** What a URL asks for. A link is outside input, so its values are only ever data. */
export interface Flags {
  /** Panels to switch, in order. `none` is a name here too. */
  overlays: { name: string; on: boolean }[]
  hold: boolean
  step: number
  golden: boolean
  /** Whether the overlay takes over the page's time. */
  pageTime: boolean
  /** The seed of `?record`, true if it has none, and false without the flag. */
  record: number | boolean
  viewMode: ViewMode
  /** The map to preview, or ''. */
  map: string
  /** Whether that came as `?hud.map`, and so cannot be the game's own parameter. */
  mapPrefixed: boolean
  /** Values for variables, by lower-case name. */
  set: { name: string; value: string }[]
  /** A message for each value that could not be read. */
  problems: string[]
}

const MAX_NAMES = 64
const PREFIX = 'hud.'

interface Parameter {
  /** In lower case, and without the prefix. */
  key: string
  value: string
  prefixed: boolean
  /** Whether it is in the query of a hash route, as in `#/wizard?step=2`. */
  inRoute: boolean
}

function split(text: string, inRoute: boolean): Parameter[] {
  const pairs = text.split(/[?#]/).flatMap((part) => [...new URLSearchParams(part)])
  return pairs.map(([rawKey, value]) => {
    const key = rawKey.trim().toLowerCase()
    const prefixed = key.startsWith(PREFIX)
    return { key: prefixed ? key.slice(PREFIX.length) : key, value: value.trim(), prefixed, inRoute }
  })
}

/** The parameters after `?`, and those after `#`, where hash routers and careless pasting put them. */
function parameters(url: string): Parameter[] {
  const rest = /^[^?#=&]*[/:]/.test(url) ? url.replace(/^[^?#]*/, '') : url
  const [, query, hash] = /^([^#]*)#?(.*)$/s.exec(rest)!
  return [...split(query, false), ...split(hash, /^[/!]|^[^?=&]+\?/.test(hash))]
}

/** Leaves out the bare names that are the game's own. */
function ours(all: Parameter[], bare: boolean): Parameter[] {
  const prefixed = new Set(all.filter((each) => each.prefixed).map(({ key }) => key))
  // A route's `step`, `hold` or `record` is ours only beside a flag that no game would have.
  const routeHasFlags = all.some(
    ({ key, value, inRoute }) =>
      inRoute && (/^(golden|overlays|pagetime)$/.test(key) || (/^(hold|record)$/.test(key) && !value)),
  )
  return all.filter((each) => {
    if (each.prefixed) return true
    if (!bare || prefixed.has('only') || prefixed.has(each.key)) return false
    return !each.inRoute || routeHasFlags || !/^(step|hold|record)$/.test(each.key)
  })
}

/**
 * Reads a whole URL or its query. Parameters that are not flags belong to the game, and are left alone. So are all
 * without the prefix `hud.`, if `bare` is false or the URL has `hud.only`.
 */
export function readFlags(url: string, bare = true): Flags {
  const flags: Flags = {
    overlays: [],
    hold: false,
    step: 0,
    golden: false,
    pageTime: false,
    record: false,
    viewMode: 'lit',
    map: '',
    mapPrefixed: false,
    set: [],
    problems: [],
  }
  const given = ours(parameters(url), bare)
  const usesPrefix = given.some(({ prefixed }) => prefixed)
  for (const { key, value, prefixed, inRoute } of given) {
    const name = `?${prefixed ? PREFIX : ''}${key}`
    const read = <T>(options: ArgumentOptions): T => readValue(name, options, value) as T
    try {
      if (key === 'overlays') flags.overlays.push(...readNames(value, MAX_NAMES - flags.overlays.length))
      else if (key === 'set') flags.set.push(...readSets(value, MAX_NAMES - flags.set.length))
      else if (key === 'golden') flags.golden = value === '' || read({ type: 'boolean' })
      else if (key === 'pagetime') flags.pageTime = value === '' || read({ type: 'boolean' })
      else if (key === 'record') flags.record = value === '' || read({ type: 'integer', min: 0, max: 2 ** 32 - 1 })
      else if (key === 'viewmode') flags.viewMode = read({ type: 'enum', values: VIEW_MODES })
      else if (key === 'hold') flags.hold = value === '' || read({ type: 'boolean' })
      else if (key === 'step') {
        flags.step = read({ type: 'integer', min: 0, max: MAX_STEP_TICKS })
        flags.hold = true
      } else if (key === 'map') {
        flags.map = value.slice(0, MAX_LINE_LENGTH)
        flags.mapPrefixed = prefixed
      }
    } catch (error) {
      const isTheGames = !prefixed && (usesPrefix || inRoute)
      if (!isTheGames && flags.problems.length < 8) flags.problems.push(errorText(error))
    }
  }
  flags.hold ||= flags.step > 0
  return flags
}

/** Reads `gravity:3`, or several as `gravity:3,spawn:1,2,3`. */
function readSets(list: string, room: number): Flags['set'] {
  const parts = list.length > MAX_LINE_LENGTH ? null : list.split(/(?:,|%2c)(?=\s*[\p{L}_][\p{L}\p{N}_.-]*\s*[:=])/iu)
  if (!parts || parts.length > room) {
    throw new Error(
      `?set takes up to ${MAX_NAMES} values and ${countText(MAX_LINE_LENGTH)} characters, got ${quote(list)}.`,
    )
  }
  return parts.map((part) => {
    const at = part.search(/[:=]/)
    if (at < 1) throw new Error(`?set takes name:value, got ${quote(part)}.`)
    return { name: part.slice(0, at).trim().toLowerCase(), value: part.slice(at + 1).trim() }
  })
}

/** Reads a list such as `gpu, -stats`. */
export function readNames(list: string, room = MAX_NAMES): Flags['overlays'] {
  const names = list
    .slice(0, MAX_LINE_LENGTH)
    .split(/(?:[\s,]|%2c)+/i)
    .filter(Boolean)
  if (names.length > room || list.length > MAX_LINE_LENGTH) {
    throw new Error(`?overlays takes up to ${MAX_NAMES} names, got ${quote(list)}.`)
  }
  return names.map((name) => ({ name: name.replace(/^-/, '').toLowerCase(), on: !name.startsWith('-') }))
}
