import { RedisDriver } from '@colyseus/redis-driver'
import { RedisPresence } from '@colyseus/redis-presence'
import { errorText } from '../../base/text.ts'
import type { Directory } from './listen.ts'

const CONNECT_MS = 5000

function readUrl(text: string): URL {
  if (URL.canParse(text) && /^rediss?:\/\/[^/]+(\/\d*)?$/.test(text)) return new URL(text)
  // The text may hold a password, so it is not repeated.
  throw new TypeError('redis takes a URL such as redis://127.0.0.1:6379')
}

/** Colyseus's presence and driver on one Redis. Rejects unless that answers. */
export async function connectRedis(text: string): Promise<Directory> {
  const url = readUrl(text)
  const presence = new RedisPresence({
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || 6379),
    username: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    db: Number(url.pathname.slice(1)),
    ...(url.protocol === 'rediss:' && { tls: {} }),
    lazyConnect: true,
    // Colyseus does not catch every command, so one that gave up in an outage would end the process.
    maxRetriesPerRequest: null,
  })
  const links = [presence['pub'], presence['sub']]
  const disconnect = (): void => links.forEach((link) => link.disconnect())
  try {
    await new Promise((resolve, reject) => {
      for (const link of links) link.removeAllListeners('error').on('error', reject)
      setTimeout(() => reject(new Error(`no answer in ${CONNECT_MS / 1000} s`)), CONNECT_MS).unref()
      Promise.all(links.map((link) => link.connect())).then(resolve, reject)
    })
  } catch (cause) {
    disconnect()
    throw new Error(`Redis at ${url.host} cannot be used: ${errorText(cause)}. Start it, or correct its URL`, { cause })
  }
  return {
    presence,
    driver: new RedisDriver(links[0]),
    get problem() {
      return links.every(({ status }) => status === 'ready') ? '' : 'the room has lost its Redis. Try again later'
    },
    disconnect,
  }
}
