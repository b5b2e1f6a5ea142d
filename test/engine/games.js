// Games for the engine's tests. Each is attached to the store, and disposed of when its test ends.
import { trait } from 'koota'
import { onTestFinished } from 'vitest'
import { attachDevtools, createHeadlessGame, devtools, registerTrait } from 'wirehud/engine'
import { mountHeadlessScene } from 'wirehud/game'

export const store = () => devtools.getState()

export const Score = trait({ points: 0 })
registerTrait('score', Score)

export function scoring(world, { random }) {
  world.query(Score).updateEach(([score]) => (score.points += random.int(1, 6)))
}

function attached(game, options) {
  attachDevtools(game, options)
  onTestFinished(() => (game.unmount ? game.unmount() : game.dispose()))
  return game
}

export const start = async (options) => attached(await createHeadlessGame(options), options)
export const startScoring = (options) => start({ scene: (world) => world.spawn(Score), systems: [scoring], ...options })
export const mount = async (Scene, options) => attached(await mountHeadlessScene(Scene, options), options)

export const rows = (nodes = store().tree) => nodes.flatMap((node) => [node, ...rows(node.children)])
export const named = (name) => rows().filter((node) => node.name === name)
/** The tree as indented labels. */
export const outline = (nodes = store().tree, indent = '') =>
  nodes.flatMap(({ name, entityId, children }) => [
    indent + name + (entityId ? ` #${entityId}` : ''),
    ...outline(children, `${indent}  `),
  ])
