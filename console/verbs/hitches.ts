import { countText, plural } from '../../engine/base/text.ts'
import { largestPlace, type PlacedScript, placedScripts, whereText } from '../../engine/places/hitch-places.ts'
import { pagePlaces, placeText, withPlaces } from '../../engine/places/places.ts'
import type { FrameHistory } from '../../engine/profiling/frame-history.ts'
import { largestPart, stallsOf, stallsText } from '../../engine/profiling/frame-summary.ts'
import { type HitchScripts, scriptText } from '../../engine/profiling/hitch-scripts.ts'
import type { Hitch } from '../../engine/profiling/hitches.ts'
import { buildTrace } from '../../engine/profiling/trace.ts'
import { realNow } from '../../engine/time/real-time.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import { fileName, type SaveFile } from '../files.ts'

const MAX_TRACE_SECONDS = 30

function summary(hitch: Hitch, scripts: HitchScripts) {
  const { id, frame, ms, cpuMs, startMs } = hitch
  const places = pagePlaces()
  const found = scripts.of(hitch)
  const listed: PlacedScript[] = places
    ? placedScripts(places, found)
    : found.map(({ origin: _origin, ...script }) => script)
  return {
    id,
    frame,
    ms,
    cpuMs,
    secondsAgo: (realNow() - startMs) / 1000,
    largest: { ...largestPart(hitch), ...(places && { place: largestPlace(places, hitch) }) },
    stalls: stallsOf(hitch),
    scripts: listed,
  }
}

function row({ id, ms, secondsAgo, largest, stalls, scripts: [script] }: ReturnType<typeof summary>): string[] {
  const ran = script && `${script.ms.toFixed(1)} ms in ${scriptText({ ...script, file: whereText(script) })}`
  const part = `${largest.name}${largest.place ? ` (${placeText(largest.place)})` : ''}`
  const what = [`${largest.ms.toFixed(1)} ms ${part}`, ran, stallsText(stalls)].filter(Boolean).join('; ')
  return [String(id), `${ms.toFixed(1)} ms`, `${countText(secondsAgo)} s ago`, what]
}

export function addHitchVerbs(
  registry: Registry,
  { hitches, log }: FrameHistory,
  scripts: HitchScripts,
  showFlame: () => void,
  save: SaveFile,
): void {
  registry.add({
    name: 'hitches',
    help: 'List the frames that took too long, and what happened in them',
    run: () => {
      const list = [...hitches.list]
      const kept = hitches.total > list.length ? `, of which ${list.length} are kept` : ''
      const head = `${plural(hitches.total, 'frame')} over ${hitches.thresholdMs} ms${kept}`
      return withPlaces(() => {
        const data = list.map((hitch) => summary(hitch, scripts))
        return { text: [table(data.map(row)), head].filter(Boolean).join('\n'), data }
      })
    },
  })
  registry.add({
    name: 'hitch',
    help: 'Open a hitch in the flame chart, or go back to live frames',
    args: { n: { type: 'integer', min: 1, optional: true, complete: () => hitches.list.map(({ id }) => String(id)) } },
    run: ({ n }) => {
      const hitch = hitches.list.find(({ id }) => id === n) ?? null
      if (n !== undefined && !hitch) throw new Error(`hitch ${n} is not kept. Type hitches for the list.`)
      hitches.opened = hitch
      showFlame()
      if (!hitch) return 'the flame chart shows live frames'
      return withPlaces(() => {
        const data = summary(hitch, scripts)
        return { text: table([row(data)]), data: { ...data, scopes: hitch.scopes } }
      })
    },
  })
  registry.add({
    name: 'trace',
    help: 'Save the last seconds as a Chrome trace, for Perfetto',
    args: {
      seconds: { type: 'number', min: 0, max: MAX_TRACE_SECONDS, default: 5 },
      name: { type: 'string', default: 'wirehud-trace' },
    },
    run: ({ seconds, name }) => {
      const built = buildTrace(log, seconds)
      if (built.frames === 0) throw new Error('the game has not drawn a frame yet')
      const trace = { traceEvents: built.events, displayTimeUnit: 'ms' }
      const file = fileName(name, '.json')
      save(file, new Blob([JSON.stringify(trace)], { type: 'application/json' }))
      return {
        text: `saved ${file}: ${plural(built.frames, 'frame')}, ${built.seconds.toFixed(1)} s`,
        data: { file, frames: built.frames, trace },
      }
    },
  })
}
