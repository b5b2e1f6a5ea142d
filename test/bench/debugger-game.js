// The page of the debugger's rows. The dev server instruments it and the coin game, or neither.
import { mountHeadlessScene } from 'wirehud/game'
import { Meadow } from './coins/meadow.tsx'

function numericLoop(count) {
  let sum = 0
  for (let i = 0; i < count; i++) sum += Math.sqrt(i) * 0.5
  return sum
}

const lerp = (a, b, t) => a + (b - a) * t
const clamp = (n, low, high) => Math.min(Math.max(n, low), high)

function tinyCalls(count) {
  let sum = 0
  for (let i = 0; i < count; i++) sum += clamp(lerp(i, count, 0.25), 0, 1e6)
  return sum
}

window.game = { mount: () => mountHeadlessScene(Meadow), numericLoop, tinyCalls }
