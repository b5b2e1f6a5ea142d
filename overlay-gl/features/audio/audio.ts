import { realNow } from '../../../engine/time/real-time.ts'
import type { AudioWatcher } from './audio-watcher.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const FLOOR_DB = -60
/** The meter holds about this much sound, so reading it more often shows nothing new. */
const METER_MS = 42
const STATES = { running: { color: theme.good }, other: { color: theme.warning } }
const LATENCY = { digits: 1, wallClock: true }
const isMetering = ({ metering }: AudioWatcher): boolean => metering
const decibels = (amplitude: number): number => 20 * Math.log10(amplitude)

function contextRows(ui: PanelUi, watcher: AudioWatcher): void {
  const { state, sampleRate, baseLatency, outputLatency } = watcher.context
  const { voices } = watcher
  ui.value('state', state, state === 'running' ? STATES.running : STATES.other)
  // The sample rate and the latency belong to the machine's sound card.
  ui.value('sample rate, kHz', sampleRate / 1000, LATENCY)
  ui.value('latency ms', baseLatency === undefined ? null : 1000 * (baseLatency + (outputLatency || 0)), LATENCY)
  ui.value('voices', voices)
  if (voices === null) ui.text('No source was seen to start.', theme.dim)

  const level = watcher.level()
  if (!level || state !== 'running') {
    ui.value('level dB', null)
    ui.text(level ? `The context is ${state}.` : 'No output seen: pass hud.audio the master node too.', theme.dim)
    return
  }
  if (level.peak === 0 && !ui.golden) {
    ui.value('level dB', 'silent')
    return
  }
  const rms = decibels(level.rms)
  const color = level.peak >= 1 ? theme.error : theme.good
  ui.bar('level dB', rms, -FLOOR_DB, {
    digits: 1,
    wallClock: true,
    color,
    fill: rms - FLOOR_DB,
    peak: decibels(level.peak) - FLOOR_DB,
  })
}

export function audioPanel(watchers: () => readonly AudioWatcher[]): (ui: PanelUi) => void {
  const paint = (ui: PanelUi): void => {
    const list = watchers()
    for (const watcher of list) contextRows(ui, watcher)
    if (list.length > 0) return
    ui.status('no context')
    for (const label of ['state', 'latency ms', 'voices', 'level dB']) ui.value(label, null)
    ui.text('Call hud.audio with the AudioContext or AudioListener.', theme.dim)
  }
  return (ui) => ui.still(paint, watchers().some(isMetering) ? Math.floor(realNow() / METER_MS) : -1)
}
