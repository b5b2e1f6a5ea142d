import { plural } from '../../engine/base/text.ts'
import { logLineText } from '../../engine/log/line-text.ts'
import { LOG_LEVELS, type LogLine, type LogRing, MAX_LOG_LINES } from '../../engine/log/log-ring.ts'
import { type LogPlace, logPlace } from '../../engine/places/log-places.ts'
import { frameText, pagePlaces, placeText } from '../../engine/places/places.ts'
import type { Registry } from '../registry.ts'

function linesOf(line: LogLine & Partial<LogPlace>): string[] {
  const { place, stack = [] } = line
  return [logLineText(line, place ? placeText(place) : ''), ...stack.map((frame) => `    ${frameText(frame)}`)]
}

export function addLogVerbs(registry: Registry, captured: LogRing | null): void {
  const log = (): LogRing => {
    if (!captured) throw new Error('nothing is captured: the overlay was attached with { log: false }')
    return captured
  }
  const passing = (): string => `${log().shown().length} of ${log().lines.length} lines pass the filter`
  registry.add({
    name: 'log',
    help: "Print the newest lines of the page's console that pass the filter",
    args: { lines: { type: 'integer', min: 1, max: MAX_LOG_LINES, default: MAX_LOG_LINES } },
    run: ({ lines }) => {
      const shown = log().shown().slice(-lines)
      const copies = structuredClone(shown)
      const reply = (data: LogLine[]): unknown => ({ text: data.flatMap(linesOf).join('\n') || passing(), data })
      const places = pagePlaces()
      if (!places) return reply(copies)
      const origins = shown.map((line) => log().origins.get(line))
      return places.answered(() => reply(copies.map((line, i) => ({ ...line, ...logPlace(places, origins[i]) }))))
    },
  })
  registry.add({
    name: 'log level',
    help: 'Show only lines of this level and above',
    args: { level: { type: 'enum', values: LOG_LEVELS, default: 'debug' } },
    run: ({ level }) => {
      log().setFilter({ level })
      return passing()
    },
  })
  registry.add({
    name: 'log filter',
    help: 'Show only lines whose text or file holds this. Left out, any',
    args: { text: { type: 'rest', default: '' } },
    run: ({ text }) => {
      log().setFilter({ text })
      return passing()
    },
  })
  registry.add({
    name: 'log clear',
    help: 'Empty the log',
    run: () => {
      const count = log().lines.length
      log().clear()
      return `cleared ${plural(count, 'line')}`
    },
  })
}
