// Notices what reaches a game from outside the recording. The hooks are on prototypes, so they also see objects that
// were made earlier. console/replay/causes.ts has a sentence for each source.
import { realNow } from '../../engine/base/real-now.ts'
import { clip } from '../../engine/base/text.ts'
import { Spies } from './spies.ts'

type Note = (source: string, text: string) => void

/** The same note is given at most this often. */
const REPEAT_MS = 500
/** For each source. Further texts become `OTHERS`. */
const MAX_TEXTS = 8
const OTHERS = 'one of many'
const CHANNELS = ['WebSocket', 'EventSource', 'RTCDataChannel', 'BroadcastChannel', 'Worker']
/** The sockets over which Vite, Next and webpack announce changed code. */
const DEV_SERVER = /^vite-|\/_next\/(webpack-)?hmr|\/__webpack_hmr/
/** Vite serves our chunks under hashed names, and a library that the game imports under its own. */
const OUR_SCRIPT = /wirehud|\/overlay-gl\/|\/\.vite\/.*-[\w-]{8}\.js/

const prototypeOf = <T>(name: string): T | undefined => Reflect.get(globalThis, name)?.prototype
const isA = (value: unknown, name: string): boolean => {
  const prototype = prototypeOf<object>(name)
  return Boolean(prototype && Object.prototype.isPrototypeOf.call(prototype, value as object))
}

/** With no user name, password, query or hash. */
function placeOf(url: string): string {
  const { host, pathname } = new URL(url)
  return clip(host === location.host ? pathname : host + pathname, 80)
}

function limited(note: Note): Note {
  const sources = new Map<string, Map<string, number>>()
  return (source, given) => {
    if (!sources.has(source)) sources.set(source, new Map())
    const lastMs = sources.get(source)!
    const text = lastMs.has(given) || lastMs.size < MAX_TEXTS ? given : OTHERS
    const nowMs = realNow()
    if (nowMs - (lastMs.get(text) ?? -Infinity) < REPEAT_MS) return
    lastMs.set(text, nowMs)
    note(source, text)
  }
}

function noteMessage(note: Note, channel: unknown): void {
  const { url, protocol = '' } = channel as { url: string; protocol?: string }
  if (isA(channel, 'WebSocket') || isA(channel, 'EventSource')) {
    const kind = isA(channel, 'WebSocket') ? 'WebSocket' : 'EventSource'
    if (!DEV_SERVER.test(protocol) && !DEV_SERVER.test(url)) note('socket', `the ${kind} ${placeOf(url)}`)
  } else if (isA(channel, 'RTCDataChannel')) note('socket', 'a WebRTC data channel')
  else if (isA(channel, 'BroadcastChannel')) note('socket', 'a BroadcastChannel')
  else if (isA(channel, 'Worker')) note('worker', 'a worker')
  else if (isA(channel, 'MessagePort')) note('worker', 'a MessagePort')
}

function watchMessages(spies: Spies, note: Note, signal: AbortSignal): void {
  const hear = (event: Event): void => {
    // The ordering of loads stops a decoder's answer, and sends it again as an event of its own.
    if (event.isTrusted && !event.cancelBubble) noteMessage(note, event.target)
  }
  const listen = (channel: EventTarget): void =>
    EventTarget.prototype.addEventListener.call(channel, 'message', hear, { signal })
  for (const name of CHANNELS) {
    const prototype = prototypeOf<EventTarget>(name)
    spies.add(prototype, 'onmessage', 'set', listen)
    spies.add(prototype, 'addEventListener', 'value', listen)
  }
  // A listener that was added earlier shows itself by reading the message.
  let latest: Event | null = null
  spies.add(prototypeOf<MessageEvent>('MessageEvent'), 'data', 'get', (event, data) => {
    // Schedulers, React's and ours among them, post an empty message to a port just to get a task.
    if (event === latest || (!data && isA(event.target, 'MessagePort'))) return
    latest = event
    queueMicrotask(() => {
      latest = null
      if (!signal.aborted) hear(event)
    })
  })
}

function watchMedia(spies: Spies, note: Note, signal: AbortSignal): void {
  const ended = (): void => note('media', 'the end of a sound or a video')
  const listen = (player: EventTarget): void => player.addEventListener('ended', ended, { signal })
  const element = prototypeOf<EventTarget>('HTMLMediaElement')
  spies.add(prototypeOf('BaseAudioContext'), 'currentTime', 'get', () => note('media', "an AudioContext's currentTime"))
  spies.add(element, 'currentTime', 'get', () => note('media', "a media element's currentTime"))
  spies.add(element, 'play', 'value', listen)
  spies.add(prototypeOf<EventTarget>('AudioScheduledSourceNode'), 'onended', 'set', listen)
  window.addEventListener('ended', ended, { capture: true, signal })
}

function watchScripts(note: Note, signal: AbortSignal): void {
  const observer = new PerformanceObserver((list) => {
    for (const { name, initiatorType } of list.getEntries() as PerformanceResourceTiming[]) {
      const isScript = initiatorType === 'script' || (initiatorType === 'other' && /\.m?[jt]sx?($|\?)/.test(name))
      if (isScript && !OUR_SCRIPT.test(name)) note('script', placeOf(name))
    }
  })
  observer.observe({ type: 'resource' })
  signal.addEventListener('abort', () => observer.disconnect())
}

/** Reports what a replay cannot repeat, and never what a message holds. Returns a function that stops it. */
export function watchOutside(report: Note): () => void {
  const note = limited(report)
  const spies = new Spies()
  const stop = new AbortController()
  const { signal } = stop
  watchMessages(spies, note, signal)
  watchMedia(spies, note, signal)
  watchScripts(note, signal)
  for (const name of ['getRandomValues', 'randomUUID']) {
    spies.add(crypto, name, 'value', () => note('crypto', `crypto.${name}`))
  }
  spies.add(prototypeOf('IDBRequest'), 'result', 'get', () => note('database', 'IndexedDB'))
  window.addEventListener('animationend', () => note('css', 'a CSS animation'), { capture: true, signal })
  window.addEventListener('transitionend', () => note('css', 'a CSS transition'), { capture: true, signal })
  return () => {
    spies.remove()
    stop.abort()
  }
}
