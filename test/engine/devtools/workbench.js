// The store's verbs and panels with no GL, over a plain scene or over whichever game is attached.
import { BoxGeometry, Mesh, MeshStandardMaterial, PerspectiveCamera, Scene } from 'three'
import { onTestFinished } from 'vitest'
import { addInputVerbs } from '../../../console/verbs/devtools/input.ts'
import { addPlayVerbs } from '../../../console/verbs/devtools/play.ts'
import { addPropVerbs } from '../../../console/verbs/devtools/props.ts'
import { addReplayVerbs } from '../../../console/verbs/devtools/replay.ts'
import { addRowVerbs } from '../../../console/verbs/devtools/rows.ts'
import { Storage } from '../../../engine/base/storage.ts'
import { offerLink } from '../../../engine/devtools/rendezvous.ts'
import { GameClock } from '../../../engine/time/game-clock.ts'
import { inspectorPanel } from '../../../overlay-gl/features/inspector/panels/inspector.ts'
import { treePanel } from '../../../overlay-gl/features/inspector/panels/tree.ts'
import { openDesk } from '../../console/desk.js'
import { setUp } from '../../overlay-gl/screen.js'
import { store } from '../games.js'

const geometry = new BoxGeometry()

export const mesh = (name, material = new MeshStandardMaterial()) =>
  Object.assign(new Mesh(geometry, material), { name })

/** `say` runs a line and returns its text. It throws if the line fails. */
export function openConsole() {
  const { prompt, run } = openDesk()
  addRowVerbs(prompt.verbs)
  addPropVerbs(prompt.verbs, async () => {})
  addInputVerbs(prompt.verbs, {})
  addPlayVerbs(prompt.verbs, () => {})
  addReplayVerbs(prompt.verbs, () => {}, prompt.dropped)
  const say = async (line) => {
    const { ok, text } = await run(line)
    if (!ok) throw new Error(text)
    return text
  }
  const screen = setUp()
  const { panels, read, paint, interaction } = screen
  paint()
  const act = (work) => queueMicrotask(() => work(store()))
  panels.add('tree', treePanel(act))
  panels.add(
    'inspector',
    inspectorPanel(act, interaction, () => null),
  )
  return { editor: prompt.editor, run, say, read, screen }
}

/** Offers the store an overlay over a scene of these objects. */
export function openScene(...objects) {
  const scene = new Scene()
  for (const object of objects) scene.add(object)
  const stage = { renderer: { domElement: {} }, scene, camera: new PerspectiveCamera() }
  const link = {
    clock: new GameClock(60, { advanced() {}, tickStarted() {}, tickEnded() {}, badElapsed() {}, changed() {} }),
    history: { profiler: null },
    storage: new Storage(null, '', () => {}),
    panels: [],
    stage: () => stage,
    componentNames: () => null,
    changed() {},
  }
  const withdraw = offerLink(link, () => {})
  onTestFinished(() => {
    store().setSearch('')
    withdraw()
  })
  return { scene, stage, withdraw, ...openConsole() }
}
