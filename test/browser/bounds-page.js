import './page.js'
import { kindsOf } from './bounds-kinds.js'

function seeded(seed) {
  let state = seed
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
}

/** A game with nothing in it, on black. */
async function emptyGame(options) {
  const game = await createGame(options)
  game.scene.clear()
  game.scene.background.set(0)
  return game
}

/** One object of each kind, each in a colour of its own, and turned at random. */
function oneOfEach(three, random) {
  return Object.keys(kindsOf(three, random, 0)).map((name, i) => {
    const color = 0x400080 + i * 0x060400
    const object = new three.Group().add(kindsOf(three, random, color)[name]())
    object.rotation.set(random() * 6, random() * 6, random() * 6)
    return Object.assign(object, { name: `${name}Kind` })
  })
}

/** How far each side of a rect lies outside the pixels: left, top, right and bottom. */
function margins({ x, y, width, height }, { left, top, right, bottom }) {
  return [left - x, top - y, x + width - right - 1, y + height - bottom - 1]
}

const rectOf = ({ left, top, right, bottom }) => ({
  x: left,
  y: top,
  width: right - left + 1,
  height: bottom - top + 1,
})

/** The box of the pixels that pass `test`, within one cell. */
function whereIn({ x, y, size }, test) {
  const found = { count: 0, left: Infinity, top: Infinity, right: -1, bottom: -1 }
  for (let row = y; row < y + size; row++) {
    for (let column = x; column < x + size; column++) {
      if (!test(column, row)) continue
      found.count++
      found.left = Math.min(found.left, column)
      found.top = Math.min(found.top, row)
      found.right = Math.max(found.right, column)
      found.bottom = Math.max(found.bottom, row)
    }
  }
  return found
}

async function described(hud, name) {
  const reply = await hud.run(`describe ${name}`)
  if (!reply.ok) throw new Error(JSON.stringify(reply))
  return { ...reply.data, text: reply.text }
}

Object.assign(window, { described, seeded, emptyGame, oneOfEach, margins, rectOf, whereIn })
