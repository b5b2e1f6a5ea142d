// Tapes for the tests and the benchmark.
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'

export const tapeWith = (parts = {}) => ({
  seed: 7,
  dateMs: 1_735_732_800_000,
  startMs: 12.5,
  late: false,
  path: '/game/#/level',
  size: { width: 1280, height: 720, pixelRatio: 1 },
  setting: { browser: 'Chrome 140' },
  frames: Array(600).fill(16.7),
  events: [],
  checks: { words: new Uint16Array(0), names: {} },
  ...parts,
})

export const input = (frame, type, fields = {}) => ({ kind: 'input', input: { type, ...fields }, frame, turn: 0 })

/** How a pointer's position reaches the page. */
export const POINTERS = {
  locked: null,
  'whole pixels': Math.round,
  'a pixel ratio of 1.25': (x) => Math.fround(Math.round(x * 1.25) / 1.25),
  'a trackpad, in 256ths of a pixel': (x) => Math.round(x * 256) / 256,
  'any 32-bit float': Math.fround,
}

/** A mouse that never rests, four key events a second, jittered frames, and checks that never repeat. */
export function firstPersonTape(frameCount, position) {
  const generator = xoroshiro128plus(1)
  const random = () => (generator.next() >>> 0) / 2 ** 32
  const events = []
  const down = new Set()
  const pointer = { x: 640, y: 360, dx: 0, dy: 0 }
  for (let frame = 0; frame < frameCount; frame++) {
    pointer.dx = 0.9 * pointer.dx + 16 * (random() - 0.5) + (640 - pointer.x) / 400
    pointer.dy = 0.9 * pointer.dy + 8 * (random() - 0.5) + (360 - pointer.y) / 400
    pointer.x += pointer.dx
    pointer.y += pointer.dy
    const [x, y] = position ? [position(pointer.x), position(pointer.y)] : [640, 360]
    const buttons = (frame >> 5) % 7 === 0 ? 1 : 0
    const moved = { target: 'canvas', x, y, dx: Math.round(pointer.dx), dy: Math.round(pointer.dy), sx: 10, sy: 87 }
    const state = { mods: Number(down.has('ShiftLeft')), buttons, pressure: buttons / 2, pointerType: 'mouse' }
    events.push(input(frame, 'pointermove', { ...moved, ...state }))
    if (random() > 1 / 15) continue
    const code = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'Space', 'ShiftLeft'][Math.floor(6 * random())]
    const released = down.delete(code)
    if (!released) down.add(code)
    events.push(input(frame, released ? 'keyup' : 'keydown', { target: 'body', code, key: code.at(-1), repeat: false }))
  }
  const frames = Array.from({ length: frameCount }, () => Math.round(167 + 30 * (random() - random())) / 10)
  const words = Uint16Array.from({ length: 5 * frameCount }, () => 65_536 * random())
  const names = Array.from({ length: 500 }, (_, i) => [Math.floor(1e12 * random()).toString(36), `Scene/crate ${i}`])
  return tapeWith({ frames, events, checks: { words, names: Object.fromEntries(names) } })
}
