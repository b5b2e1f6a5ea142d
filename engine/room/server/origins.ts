import type { IncomingHttpHeaders } from 'node:http'
import { isIP } from 'node:net'
import { quote } from '../../base/text.ts'

const LOOPBACK = /^(localhost|.+\.localhost|127\.\d+\.\d+\.\d+|\[::1\])$/

const parse = (url: string): URL | null => (URL.canParse(url) ? new URL(url) : null)

function readOrigin(text: string): URL {
  const url = parse(text)
  if (url && /^https?:$/.test(url.protocol) && !url.hostname.includes('*')) return url
  throw new TypeError(`an origin is written as https://game.example, got ${quote(text)}`)
}

/**
 * Returns a function that says why a request is refused, or gives ''. `addresses` are the room's own. A foreign site
 * can point its name at this machine, so a name in the Host header must be a known one.
 */
export function originCheck(
  origins: readonly string[],
  addresses: readonly string[],
): (headers: IncomingHttpHeaders) => string {
  if (!Array.isArray(origins)) throw new TypeError(`origins takes a list, got ${quote(origins)}`)
  const allowed = origins.map(readOrigin)
  const names = [...allowed, ...addresses.map((address) => parse(`http://${address}`))].map((url) => url?.hostname)
  return ({ origin, host = '' }) => {
    const name = parse(`http://${host}`)?.hostname ?? ''
    if (!isIP(name.replace(/^\[|\]$/g, '')) && !LOOPBACK.test(name) && !names.includes(name))
      return `the room is not known as ${quote(host)}. Start it with that as its public address`
    if (origin === undefined || allowed.some((url) => url.origin === origin)) return ''
    if (LOOPBACK.test(parse(origin)?.hostname ?? '')) return ''
    return `the room takes no pages from ${quote(origin)}. Start it with that among its origins`
  }
}
