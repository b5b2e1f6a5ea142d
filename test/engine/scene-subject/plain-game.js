// A three.js game on `hud.clock`, linked to the store with no GL, and a console with the verbs of conditions.
import { Group, PerspectiveCamera, Scene } from 'three'
import { onTestFinished } from 'vitest'
import { addBreakVerbs } from '../../../console/verbs/devtools/breaks.ts'
import { addPlayVerbs } from '../../../console/verbs/devtools/play.ts'
import { addTimeVerbs } from '../../../console/verbs/time.ts'
import { Storage } from '../../../engine/base/storage.ts'
import { GameState } from '../../../engine/devtools/game-state.ts'
import { offerLink } from '../../../engine/devtools/rendezvous.ts'
import { PhysicsWorlds } from '../../../engine/physics/physics-worlds.ts'
import { Profiler } from '../../../engine/profiling/profiler.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import { GameClock } from '../../../engine/time/game-clock.ts'
import { openDesk } from '../../console/desk.js'

export const store = () => devtools.getState()
export const evaluate = (expression) => store().evaluate(expression)
export const named = (name, object = new Group()) => Object.assign(object, { name })

export function openGame(...objects) {
  const scene = new Scene()
  for (const object of objects) scene.add(object)
  const stage = { renderer: { domElement: {} }, scene, camera: new PerspectiveCamera() }
  const clock = new GameClock(60, { advanced() {}, tickStarted() {}, tickEnded() {}, badElapsed() {}, changed() {} })
  const worlds = new PhysicsWorlds(new Profiler())
  const gameState = new GameState(worlds)
  const link = {
    clock,
    gameState,
    history: { profiler: null },
    storage: new Storage(null, '', () => {}),
    panels: [],
    stage: () => stage,
    componentNames: () => null,
    addPanel: () => () => {},
    addPhysics: () => () => {},
    copyShapes: () => null,
    loadAll: () => null,
    changed() {},
  }
  const close = offerLink(link, () => {})
  onTestFinished(close)
  const { prompt, run } = openDesk()
  addPlayVerbs(prompt.verbs, () => {})
  addBreakVerbs(prompt.verbs)
  addTimeVerbs(prompt.verbs, clock, { problem: '', deciding: false, checked: async () => {} })
  const say = async (line) => (await run(line)).text
  const expose = (name, read) => gameState.expose(name, read)
  return { scene, link, clock, worlds, expose, run, say, close, verbs: prompt.verbs }
}
