import type { FrameLog, FrameRecord } from './frame-log.ts'
import { isStall } from './scope-ring.ts'

/** One event of the Chrome trace format. Times are microseconds since the page began to load. */
export interface TraceEvent {
  name: string
  ph: 'X' | 'C' | 'M'
  pid: number
  tid: number
  cat?: string
  ts?: number
  dur?: number
  args?: Record<string, number | string>
}

const FRAMES = 1
const SCOPES = 2
const micros = (ms: number): number => Math.round(ms * 1000)

/** Both ends are rounded, and not the length, so that a child never sticks out of its parent. */
function slice(tid: number, name: string, cat: string, startMs: number, ms: number): TraceEvent {
  return { name, cat, ph: 'X', pid: 1, tid, ts: micros(startMs), dur: micros(startMs + ms) - micros(startMs) }
}

function frameEvents(log: FrameLog, record: FrameRecord): TraceEvent[] {
  const { number, startMs, ms, cpuMs, gpuMs, calls, triangles } = record
  const counters = Object.entries({ 'draw calls': calls, triangles, 'gpu ms': gpuMs })
  return [
    { ...slice(FRAMES, 'frame', 'frame', startMs, ms), args: { frame: number } },
    slice(FRAMES, 'cpu', 'frame', startMs, cpuMs),
    ...log.copy(record).scopes.map((scope) => ({
      ...slice(SCOPES, scope.name, scope.kind, startMs + scope.startMs, scope.ms),
      ...(isStall(scope) && { args: { count: scope.count, bytes: scope.bytes } }),
    })),
    ...counters
      .filter(([, value]) => !Number.isNaN(value))
      .map(([name, value]): TraceEvent => ({
        name,
        ph: 'C',
        pid: 1,
        tid: FRAMES,
        ts: micros(startMs),
        args: { value },
      })),
  ]
}

/** The frames of the last `seconds` before the newest, as far as the rings still hold them. */
export function buildTrace(log: FrameLog, seconds: number): { frames: number; seconds: number; events: TraceEvent[] } {
  const newest = log.back(0)
  const endMs = newest ? newest.startMs + newest.cpuMs : 0
  const records: FrameRecord[] = []
  let record = newest
  while (record && record.startMs + record.ms >= endMs - seconds * 1000) {
    records.push(record)
    record = log.back(records.length)
  }
  const label = (name: string, tid: number, text: string): TraceEvent => ({
    name,
    ph: 'M',
    pid: 1,
    tid,
    args: { name: text },
  })
  return {
    frames: records.length,
    seconds: (endMs - (records.at(-1)?.startMs ?? 0)) / 1000,
    events: [
      label('process_name', FRAMES, 'wirehud'),
      label('thread_name', FRAMES, 'frames'),
      label('thread_name', SCOPES, 'scopes'),
      ...records.toReversed().flatMap((record) => frameEvents(log, record)),
    ],
  }
}
