// The same game on the overlay's clock, with a verb and a variable of its own.
import { attach } from 'wirehud'
import { start } from './game.js'

start((renderer, { ship }) => {
  const hud = attach(renderer)
  const lift = hud.variable({ name: 'lift', type: 'number', default: 0 })
  hud.verb({ name: 'warp', args: { x: 'number' }, run: ({ x }) => void (ship.position.z = x) })
  hud.clock.onTick((dt) => (ship.position.y += (lift.value + 0.1) * dt))
  return (seconds) => hud.clock.advance(seconds)
})
