// How the cost of the tree's verbs grows with a plain three.js scene. It runs in Node, on the built package.
import { Group, PerspectiveCamera, Scene } from 'three'
import { complete } from '../../dist/console/completion.js'
import { Registry } from '../../dist/console/registry.js'
import { addRowVerbs } from '../../dist/console/verbs/devtools/rows.js'
import { offerLink } from '../../dist/engine/devtools/rendezvous.js'
import { median } from './timing.mjs'

const SIZES = [5000, 50_000]
const ROUNDS = 15

function sceneOf(count) {
  const scene = new Scene()
  for (let i = 0; i < count; i++) scene.add(Object.assign(new Group(), { name: `rock${i}` }))
  return scene
}

const stage = { camera: new PerspectiveCamera() }
offerLink(
  { clock: {}, history: {}, panels: [], stage: () => stage, componentNames: () => null, changed() {} },
  () => {},
)
const verbs = new Registry()
addRowVerbs(verbs)

let hints = 0
const WORK = {
  tree: () => verbs.get('tree').run({}),
  'select by name': () => verbs.get('select').run({ row: 'rock4000' }),
  search: () => verbs.get('search').run({ text: 'rock4' }),
  'a hint that finds nothing': () => complete(verbs, `select none${hints++}`, true),
}
// Ten small scenes take turns, so that they are as far from the processor's cache as the large one is.
const sides = SIZES.map((size) => Array.from({ length: SIZES.at(-1) / size }, () => sceneOf(size)))

function meanMs(scenes, work) {
  const start = performance.now()
  for (const scene of scenes) {
    stage.scene = scene
    work()
  }
  return (performance.now() - start) / scenes.length
}

const table = {}
for (const [name, work] of Object.entries(WORK)) {
  const rounds = Array.from({ length: ROUNDS }, () => sides.map((scenes) => meanMs(scenes, work)))
  const [small, large] = sides.map((_, i) => median(rounds.map((round) => round[i])))
  table[`${name}, 5,000 and 50,000 objects`] = {
    measured: `${small.toFixed(2)} ms, ${large.toFixed(1)} ms: ${(large / small).toFixed(1)}×`,
    goal: '11×',
  }
}
console.log(`The tree: Node ${process.versions.node}`)
console.table(table)
