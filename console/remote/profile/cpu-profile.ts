// Adds up V8's samples by function.

/** Lines and columns count from 0. */
export interface CallFrame {
  readonly functionName: string
  readonly scriptId: string
  readonly url: string
  readonly lineNumber: number
  readonly columnNumber: number
}

/** Times are in microseconds. */
export interface CpuProfile {
  readonly nodes: readonly { readonly id: number; readonly callFrame: CallFrame; readonly children?: number[] }[]
  readonly startTime: number
  readonly endTime: number
  readonly samples?: readonly number[]
  /** From each sample's predecessor to it. */
  readonly timeDeltas?: readonly number[]
}

export interface FunctionTime {
  readonly frame: CallFrame
  selfMs: number
  /** With the functions that it called. */
  totalMs: number
}

/** All of the overlay that the driver has injected counts as one function. */
const INJECTED: CallFrame = {
  functionName: '(wirehud)',
  scriptId: '',
  url: 'wirehud.js',
  lineNumber: 0,
  columnNumber: 0,
}

/** Every function that ran, by its own time, the longest first. */
export function hottest(profile: CpuProfile): { ms: number; busyMs: number; functions: FunctionTime[] } {
  const { nodes, samples = [], timeDeltas = [] } = profile
  const parents = new Map(nodes.flatMap(({ id, children = [] }) => children.map((child) => [child, id] as const)))
  const byPlace = new Map<string, FunctionTime>()
  const byNode = new Map<number, FunctionTime>()
  for (const { id, callFrame } of nodes) {
    const frame = callFrame.url === INJECTED.url ? INJECTED : callFrame
    if (frame.functionName === '(root)' || frame.functionName === '(idle)') continue
    const key = [frame.scriptId, frame.lineNumber, frame.columnNumber, frame.functionName].join()
    if (!byPlace.has(key)) byPlace.set(key, { frame, selfMs: 0, totalMs: 0 })
    byNode.set(id, byPlace.get(key)!)
  }

  // A sample stands for the time until the next. So the wait for the first, while the profiler starts, is nobody's.
  const nodeMs = new Map<number, number>()
  samples.forEach((id, i) => nodeMs.set(id, (nodeMs.get(id) ?? 0) + (timeDeltas[i + 1] ?? 0) / 1000))
  let ms = 0
  let busyMs = 0
  for (const [id, ownMs] of nodeMs) {
    ms += ownMs
    const own = byNode.get(id)
    if (!own) continue
    busyMs += ownMs
    own.selfMs += ownMs
    // A function that is on the stack twice counts once.
    const stack = new Set<FunctionTime | undefined>()
    for (let up: number | undefined = id; up !== undefined; up = parents.get(up)) stack.add(byNode.get(up))
    for (const caller of stack) if (caller) caller.totalMs += ownMs
  }
  const functions = [...byPlace.values()].filter(({ selfMs }) => selfMs > 0).sort((a, b) => b.selfMs - a.selfMs)
  return { ms, busyMs, functions }
}
