// Serves loading-game.js. A path such as /after/140/texture/map.png is answered after that many milliseconds.
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { setTimeout as delay } from 'node:timers/promises'
import { test as base } from './command.js'

const PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<script type="importmap">{ "imports": { "three": "/three/build/three.module.js" } }</script>
<script type="module" src="/game.js"></script>`

function silentWav(samples) {
  const wav = Buffer.alloc(44 + samples * 2)
  wav.write('RIFF....WAVEfmt ')
  wav.write('data', 36)
  const fields = { 4: wav.length - 8, 16: 16, 20: 0x10001, 24: 8000, 28: 16_000, 32: 0x100002, 40: samples * 2 }
  for (const [at, value] of Object.entries(fields)) wav.writeUInt32LE(value, Number(at))
  return wav
}

const FILES = {
  'model.gltf': JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'map.png' }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [0, 0, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'large.bin', byteLength: 36 }],
  }),
  'triangle.drc': Buffer.from(
    'RFJBQ08CAgEAAAABAwEAAQIBAQAJAwAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAA==',
    'base64',
  ),
  'beep.wav': silentWav(80_000),
  'map.png': readFileSync('golden/images/map.png'),
  'large.bin': Buffer.alloc(2_000_000),
  'module.js': 'export default Math.random()',
}

function answer(file, response) {
  if (file === 'silent') return
  if (file === 'cut') {
    response.writeHead(200, { 'content-length': 100 }).write('a', () => response.destroy())
  } else if (file === 'events' || file === 'endless') {
    response.writeHead(200, { 'content-type': file === 'events' ? 'text/event-stream' : 'application/octet-stream' })
    const timer = setInterval(() => response.write('data: more\n\n'), 50)
    response.on('close', () => clearInterval(timer))
  } else response.writeHead(file in FILES ? 200 : 404).end(FILES[file])
}

export const test = base.extend({
  /** `answered` has the kind of each load, in the order in which the server first answered it. */
  // oxlint-disable-next-line no-empty-pattern
  server: async ({}, use) => {
    const answered = new Set()
    const server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url, 'http://127.0.0.1')
      const [, first, ms, kind, file] = pathname.split('/')
      if (pathname.endsWith('.js')) response.setHeader('content-type', 'text/javascript')
      if (first === 'after') {
        await delay(Number(ms))
        answered.add(kind)
        answer(file, response)
      } else if (first === 'three' && existsSync(`node_modules${pathname}`)) {
        response.end(readFileSync(`node_modules${pathname}`))
      } else if (first === 'game.js') response.end(readFileSync('test/remote/loading-game.js'))
      else response.setHeader('content-type', 'text/html').end(PAGE)
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    await use({ url: `http://127.0.0.1:${server.address().port}/`, answered })
    server.closeAllConnections()
    server.close()
  },
})
