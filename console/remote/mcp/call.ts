import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js'
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js'

const PROGRESS_MS = 500

export type RequestExtra = RequestHandlerExtra<ServerRequest, ServerNotification>

/** One call of a tool, while it runs. */
export interface Call {
  /** Aborted when the client cancels the call. */
  readonly signal: AbortSignal
  /** What it is doing now. */
  status: string
}

/** Runs a call, and sends its status to a client that has asked for progress. */
export async function withProgress<T>(extra: RequestExtra, work: (call: Call) => Promise<T> | T): Promise<T> {
  const call: Call = { signal: extra.signal, status: 'working' }
  const progressToken = extra._meta?.progressToken
  // Progress has to rise, and a line can hold several steps, so it counts seconds. The message has the ticks.
  let progress = 0
  const timer = setInterval(() => {
    if (progressToken === undefined || call.signal.aborted) return
    progress += PROGRESS_MS / 1000
    const params = { progressToken, progress, message: call.status }
    extra.sendNotification({ method: 'notifications/progress', params }).catch(() => {})
  }, PROGRESS_MS)
  try {
    return await work(call)
  } finally {
    clearInterval(timer)
  }
}
