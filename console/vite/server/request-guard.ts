// Lets in only a page that this dev server has served to this machine.
import type { IncomingMessage } from 'node:http'
import { bytesText } from '../../../engine/base/text.ts'

/** Room for the largest file, with JSON's escapes. */
export const MAX_BODY_BYTES = 8_000_000

const LOOPBACK_PEER = /^(::1|(::ffff:)?127(\.\d+){3})$/
/** A name that someone else's DNS answers for could be pointed at this machine. */
const LOOPBACK_HOST = /^(([\w-]+\.)*localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/
/** A tunnel or a proxy connects from this machine on behalf of others. */
const FORWARDED = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip']

export class Refusal extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

/** Throws a `Refusal`. */
export function checkRequest({ method, headers, socket }: IncomingMessage): void {
  const host = String(headers[':authority'] ?? headers.host)
  const local = LOOPBACK_PEER.test(socket.remoteAddress ?? '') && LOOPBACK_HOST.test(host)
  if (!local || FORWARDED.some((name) => name in headers))
    throw new Refusal(403, "source files are only for the dev server's own machine. Open the game there, at localhost")
  if (method !== 'POST') throw new Refusal(405, 'requests for source files must be POSTs')
  if (headers.origin !== `${'encrypted' in socket ? 'https' : 'http'}://${host}`)
    throw new Refusal(403, "source files are only for the dev server's own pages. Open the game from the dev server")
  if (!/^application\/json(;|$)/.test(headers['content-type'] ?? ''))
    throw new Refusal(415, 'requests for source files must be JSON')
}

/** Throws a `Refusal`. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const tooLarge = new Refusal(
    413,
    `the request is over ${bytesText(MAX_BODY_BYTES)}. Use your own editor for this file`,
  )
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length
    if (bytes > MAX_BODY_BYTES) throw tooLarge
    chunks.push(chunk)
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString())
  } catch {
    throw new Refusal(400, 'the request is not valid JSON')
  }
}
