// The notes on what a replay cannot repeat, and the replay file in a browser.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { gzipSync } from 'node:zlib'
import { test as base, expect } from '@playwright/test'
import { readTape, writeTape } from '../../dist/console/replay/tape-file.js'
import { firstPersonTape, POINTERS } from '../console/replay/tapes.js'

const SOCKET_KEY = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11'

/** A server that sends "hunter2" over an event stream, and over a WebSocket in answer to each message. */
const test = base.extend({
  host: async ({ page }, provide) => {
    const sockets = []
    const server = createServer(({ url }, response) => {
      const isScript = url.startsWith('/level.js')
      const type = isScript ? 'text/javascript' : 'text/event-stream'
      response.writeHead(200, { 'content-type': type, 'access-control-allow-origin': '*' })
      response.end(isScript ? 'export default 1' : 'data: hunter2\n\n')
    })
    server.on('connection', (socket) => sockets.push(socket.on('error', () => {})))
    server.on('upgrade', ({ headers }, socket) => {
      const accept = createHash('sha1').update(`${headers['sec-websocket-key']}${SOCKET_KEY}`).digest('base64')
      const protocol = headers['sec-websocket-protocol']
      const lines = ['HTTP/1.1 101 OK', 'Upgrade: websocket', 'Connection: Upgrade', `Sec-WebSocket-Accept: ${accept}`]
      if (protocol) lines.push(`Sec-WebSocket-Protocol: ${protocol}`)
      socket.write(`${lines.join('\r\n')}\r\n\r\n`)
      socket.on('data', () => socket.write(Buffer.from('\x81\x07hunter2', 'latin1')))
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    await provide(`127.0.0.1:${server.address().port}`)
    await page.close()
    for (const socket of sockets) socket.destroy()
    server.close()
  },
})

async function open(page, query = '') {
  await page.goto(`/test/browser/outside.html${query}`)
  await page.waitForFunction(() => window.watch)
}

const notesOf = (page) => page.evaluate(() => [...new Set(notes)].sort((a, b) => a.localeCompare(b)))

for (const late of [false, true]) {
  test(`messages are noted with no content or query, watched ${late ? 'late' : 'early'} @long`, async ({
    page,
    host,
  }) => {
    await open(page)
    const received = await page.evaluate(
      async ([host, late]) => {
        if (!late) watch()
        const socket = new WebSocket(`ws://${host}/room?token=hunter2`)
        await next(socket, 'open')
        const worker = echoWorker()
        const channels = [socket, worker, new BroadcastChannel('a'), new EventSource(`http://${host}/feed?a=hunter2`)]
        const answers = channels.map((each) => new Promise((resolve) => (each.onmessage = ({ data }) => resolve(data))))
        if (late) watch()
        socket.send('hello')
        worker.postMessage('hunter2')
        new BroadcastChannel('a').postMessage('hunter2')
        return Promise.all(answers)
      },
      [host, late],
    )
    expect(received).toEqual(Array(4).fill('hunter2'))
    expect(await notesOf(page)).toEqual([
      'socket: a BroadcastChannel',
      `socket: the EventSource ${host}/feed`,
      `socket: the WebSocket ${host}/room`,
      'worker: a worker',
    ])
  })
}

test('an unread message is noted, but not a decoder, a scheduler, the dev server or our own storage @long', async ({
  page,
  host,
}) => {
  await open(page)
  await page.evaluate(async (host) => {
    orderLoads()
    watch()
    makeStorage()
    window.worker = echoWorker()
    worker.postMessage({ type: 'decode', id: 1 })
    await new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)))
    worker.onmessage = null
    const { port1, port2 } = new MessageChannel()
    port2.postMessage(null)
    await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)))
    const socket = new WebSocket(`ws://${host}/`, 'vite-hmr')
    await next(socket, 'open')
    socket.send('hello')
    await next(socket, 'message')
  }, host)
  expect(await notesOf(page)).toEqual([])
  await page.evaluate(async () => {
    const ticker = echoWorker()
    ticker.postMessage(0)
    await next(ticker, 'message')
  })
  expect(await notesOf(page)).toEqual(['worker: a worker'])
})

test('crypto, media, CSS, IndexedDB and import() are noted, and not too often @long', async ({ page, host }) => {
  await open(page)
  await page.evaluate(async (host) => {
    watch()
    for (let i = 0; i < 10_000; i++) crypto.getRandomValues(new Uint8Array(1))
    crypto.randomUUID()
    const context = new OfflineAudioContext(1, 4410, 44_100)
    const tone = context.createOscillator()
    const ended = new Promise((resolve) => (tone.onended = resolve))
    tone.start(context.currentTime + new Audio().currentTime)
    tone.stop(0.01)
    await Promise.all([context.startRendering(), ended])
    document.body.innerHTML = '<style>@keyframes a { to { opacity: 0 } }</style><p style="animation: a 1ms">a</p>'
    await next(document.body, 'animationend')
    const { target } = await next(indexedDB.open('saves'), 'success')
    target.result.close()
    await import(`http://${host}/level.js?key=hunter2`)
  }, host)
  await expect
    .poll(() => notesOf(page))
    .toEqual([
      'crypto: crypto.getRandomValues',
      'crypto: crypto.randomUUID',
      'css: a CSS animation',
      'database: IndexedDB',
      "media: a media element's currentTime",
      "media: an AudioContext's currentTime",
      'media: the end of a sound or a video',
      `script: ${host}/level.js`,
    ])
  expect(await page.evaluate(() => notes.length)).toBeLessThan(50)
})

test("watching keeps the browser's errors, and stopping puts everything back @long", async ({ page }) => {
  await open(page)
  const result = await page.evaluate(async () => {
    const kinds = [WebSocket, EventSource, RTCDataChannel, BroadcastChannel, Worker, MessageEvent, IDBRequest]
    const media = [BaseAudioContext, HTMLMediaElement, AudioScheduledSourceNode]
    const parts = () =>
      [crypto, ...[...kinds, ...media].map((kind) => kind.prototype)]
        .flatMap((owner) => Object.values(Object.getOwnPropertyDescriptors(owner)))
        .flatMap(Object.values)
    const before = parts()
    const stop = watch()
    const changed = parts().length !== before.length
    const error = await Promise.try(() => crypto.getRandomValues(new Float32Array(1))).catch(({ name }) => name)
    const worker = echoWorker()
    const answer = next(worker, 'message')
    stop()
    worker.postMessage(0)
    await answer
    crypto.randomUUID()
    const after = parts()
    return {
      changed,
      error,
      notes,
      same: after.length === before.length && after.every((part, i) => part === before[i]),
    }
  })
  expect(result).toEqual({ changed: true, error: 'TypeMismatchError', notes: [], same: true })
})

test("the setting follows the game's query and storage, and not ours @long", async ({ page }) => {
  const settingAt = async (query, stored = {}) => {
    await open(page, query)
    return page.evaluate((entries) => {
      localStorage.clear()
      Object.assign(localStorage, entries)
      return readSetting()
    }, stored)
  }
  const first = await settingAt('?level=2&key=hunter2', { best: '5' })
  expect(first.browser).toMatch(/^(Chrome|Firefox) \d+$/)
  expect(JSON.stringify(first)).not.toContain('hunter2')
  expect(await settingAt('?record=5&key=hunter2&hud.golden&level=2', { best: '5', 'wirehud.a': '1' })).toEqual(first)
  const other = await settingAt('?level=3&key=hunter2', { best: '6' })
  expect(Object.keys(first).filter((key) => other[key] !== first[key])).toEqual(['localStorage', 'query'])
})

test('a page and Node read the files of each other, and a page refuses a bomb @long', async ({ page }) => {
  const tape = firstPersonTape(600, POINTERS['any 32-bit float'])
  const text = await writeTape(tape)
  await open(page)
  expect(await readTape(await page.evaluate(async (file) => writeTape(await readTape(file)), text))).toEqual(tape)
  const refusal = (body) =>
    page.evaluate(
      (file) => readTape(file).catch(({ message }) => message),
      JSON.stringify({ ...JSON.parse(text), body }),
    )
  expect(await refusal(gzipSync(Buffer.alloc(200e6)).toString('base64'))).toContain('bytes when unpacked')
  expect(await refusal(JSON.parse(text).body.slice(0, 4000))).toContain('its "body" cannot be read')
})
