import { largestPlace, placedScripts } from '../../../engine/places/hitch-places.ts'
import { largestPart } from '../../../engine/profiling/frame-summary.ts'
import type { HitchScripts } from '../../../engine/profiling/hitch-scripts.ts'
import type { Hitch } from '../../../engine/profiling/hitches.ts'
import type { SourcePlace } from '../../../engine/debugger/plugin-link.ts'
import type { Places } from '../../../engine/places/places.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import type { LinksIfAny } from './source-links.ts'

type Row = [label: string, place: SourcePlace | null]

function rowsOf(places: Places, scripts: HitchScripts, hitch: Hitch): Row[] {
  const rows = placedScripts(places, scripts.of(hitch)).map((script): Row => {
    const { ms, invoker, place, scheduledAt } = script
    const label = `${ms.toFixed(1)} ms in ${script.function || 'an unnamed function'} (${invoker})`
    return !place && scheduledAt ? [`${label}, scheduled at`, scheduledAt] : [label, place ?? null]
  })
  const system = largestPlace(places, hitch)
  if (!system) return rows
  const { ms, name } = largestPart(hitch)
  return [[`${ms.toFixed(1)} ms in ${name} (system)`, system], ...rows]
}

/** The scripts that took a hitch's time, for the flame chart. */
export function hitchRows(linksIfAny: LinksIfAny, scripts: HitchScripts): (ui: PanelUi, hitch: Hitch) => void {
  let rows: Row[] | null = null
  return (ui, hitch) => {
    const links = linksIfAny()
    if (!links) return
    if (ui.refresh || !rows) rows = rowsOf(links.places, scripts, hitch)
    for (const [label, place] of rows) links.row(ui, label, place)
  }
}
