import { bytesText, countText } from '../../../engine/base/text.ts'
import type { StreamerFigures, Streaming } from '../../../engine/profiling/streaming.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const BAD = { color: theme.error }

function streamerRows(ui: PanelUi, { unit = 'bytes', resident, budget, refused }: StreamerFigures): void {
  const amount = (value: number | undefined): string | null => {
    if (typeof value !== 'number') return null
    return unit === 'bytes' ? bytesText(value) : `${countText(value)} ${unit}`
  }
  ui.value('resident', amount(resident))
  ui.value('budget', amount(budget))
  if (typeof resident === 'number' && budget) {
    ui.bar('% used', (100 * resident) / budget, 100, {
      digits: 0,
      color: resident >= budget ? theme.warning : theme.accent,
    })
  }
  ui.value('refused', refused, refused ? BAD : undefined)
}

export function streamingPanel(streaming: Streaming): (ui: PanelUi) => void {
  const paint = (ui: PanelUi): void => {
    const { pending, done, failed, lastFailed, streamers } = streaming
    ui.status(pending > 0 ? 'loading' : 'idle')
    ui.value('loads pending', pending)
    ui.value('loads done', done)
    ui.value('loads failed', failed, failed > 0 ? BAD : undefined)
    if (failed > 0) ui.value('  the last', lastFailed, BAD)
    for (const { source } of streamers) {
      const figures = typeof source === 'function' ? source() : source
      ui.text(figures.name ?? 'streamer', theme.accent)
      streamerRows(ui, figures)
    }
    if (streamers.length > 0) return
    streamerRows(ui, {})
    ui.text('No streamer: see hud.streamer.', theme.dim)
  }
  return (ui) => ui.still(paint)
}
