// What the panel and the verb `net` both show.
import { bytesText, countText } from '../../../engine/base/text.ts'
import type { Status } from '../../../engine/room/messages.ts'
import type { LinkStats, RoomLink } from '../../../engine/room/room-link.ts'
import type { WatchedRoom } from './watched-room.ts'

const COSTLIEST = 4

export interface NetReport
  extends LinkStats, Omit<Status, 'kind'>, Pick<RoomLink, 'url' | 'state' | 'problem' | 'lagMs'> {
  readonly player: number
  readonly allowEdits: boolean
  readonly shapes: { readonly shown: boolean; readonly count: number; readonly dropped: number }
}

export interface NetRow {
  readonly label: string
  /** Null was not measured, and `why` then has the reason. */
  readonly value: string | null
  readonly why?: string
  /** It differs from run to run. */
  readonly varies?: boolean
  readonly bad?: boolean
}

export function reportOf(link: RoomLink, { shapes, showsShapes }: WatchedRoom): NetReport {
  const { url, state, problem, lagMs, welcome } = link
  const { kind: _, ...status } = link.status
  return {
    url,
    state,
    problem,
    lagMs,
    player: welcome.player,
    allowEdits: welcome.allowEdits,
    ...status,
    ...link.stats(),
    shapes: { shown: showsShapes, count: shapes.marks.length, dropped: shapes.dropped },
  }
}

const msText = (ms: number | null | undefined, digits: number): string | null =>
  typeof ms === 'number' ? `${ms.toFixed(digits)} ms` : null

const rateText = (bytes: number): string => `${bytesText(bytes)}/s`

function clockText({ paused, speed, hold }: NetReport): string {
  if (paused) return 'paused'
  return hold ? 'held' : `running at ${speed}×`
}

export function linkRows(report: NetReport): NetRow[] {
  const { state, player, players, allowEdits, roundTripMs, lagMs, updateAgeMs, updatesPerSecond } = report
  const down = state !== 'joined'
  return [
    { label: 'player', value: down ? String(player) : `${player}, with ${countText(players)} in the room` },
    { label: 'edits', value: allowEdits ? 'taken' : 'refused' },
    {
      label: 'round trip',
      value: down ? null : msText(roundTripMs, 1),
      why: down ? 'the link is down' : 'no answer yet',
      varies: true,
    },
    { label: '  added lag', value: msText(lagMs, 0), bad: lagMs > 0 },
    { label: 'last update, age', value: msText(updateAgeMs, 0), why: 'none yet', varies: true, bad: down },
    { label: 'updates', value: `${countText(updatesPerSecond)}/s`, varies: true },
    { label: 'out', value: rateText(report.bytesOutPerSecond), varies: true },
    { label: 'in', value: rateText(report.bytesInPerSecond), varies: true },
  ]
}

/** Always as many, so that the rows under them hold still. */
export function traitRows({ traits }: NetReport): (NetRow | null)[] {
  return Array.from({ length: COSTLIEST }, (_, i) =>
    traits[i] ? { label: `  ${traits[i].name}`, value: rateText(traits[i].bytesPerSecond) } : null,
  )
}

/** With the link down, the room's last word may no longer be true. */
export function roomRows(report: NetReport): NetRow[] {
  const { state, tick, tickMs, errorCount } = report
  const rows: NetRow[] = [
    { label: 'room', value: clockText(report) },
    { label: 'tick', value: countText(tick), varies: true },
    { label: 'tick time, mean', value: msText(tickMs?.mean, 2), why: 'no tick has run', varies: true },
    { label: 'tick time, worst', value: msText(tickMs?.worst, 2), why: 'no tick has run', varies: true },
    { label: 'errors', value: countText(errorCount), bad: errorCount > 0 },
  ]
  return state === 'joined' ? rows : rows.map(({ label }) => ({ label, value: null, why: 'the link is down' }))
}

export function errorLines({ errorCount, errors, allowEdits }: NetReport): readonly string[] {
  return errorCount > 0 && !allowEdits ? ['Only a development room tells what its errors say.'] : errors
}
